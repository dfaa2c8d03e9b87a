"""Subformulas that are worked out once for a variant, however many of its formulas hold them."""

from collections.abc import Callable
from typing import Self

from problems.formula.evaluate import Values, compile_formula
from problems.formula.tree import Call, Name, Node, Value


class Subformula(str):
    """A name that carries the way to work out its value. Equal names must have equal values."""

    __slots__ = ("compute",)
    compute: Callable[[Values], Value]

    def __new__(cls, name: str, compute: Callable[[Values], Value]) -> Self:
        subformula = super().__new__(cls, name)
        subformula.compute = compute
        return subformula

    @classmethod
    def of(cls, node: Node) -> Self:
        return cls(repr(node), compile_formula(node))


class WithSubformulas(dict[str, Value]):
    """A variant's values, and those of the subformulas that have been needed so far."""

    def __init__(self, values: Values) -> None:
        self._values = values

    def __missing__(self, name: str) -> Value:
        value = name.compute(self) if isinstance(name, Subformula) else self._values[name]
        self[name] = value
        return value


def as_subformula(node: Node) -> Node:
    """A name in place of the tree, to be evaluated in a `WithSubformulas`."""
    return Name(Subformula.of(node)) if isinstance(node, Call) else node
