"""The tree that authors' formulas and students' answers are both read into."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

Number = int | Fraction | float  # a float only once something irrational has entered
Value = Number | str | tuple["Value", ...]


class FormulaError(Exception):
    """A formula that cannot be read or has no value. The message is a reason, in lower case."""


class Const(Struct, frozen=True):
    value: Value


class Name(Struct, frozen=True):
    name: str


class Call(Struct, frozen=True):
    """An operator or function of `functions.py`. The constants are calls too: `Call("pi")`."""

    function: str
    args: "tuple[Node, ...]" = ()


Node = Const | Name | Call


def as_list(value: Value) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else (value,)


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Call):
        for arg in node.args:
            yield from walk(arg)


def names(node: Node) -> frozenset[str]:
    return frozenset(each.name for each in walk(node) if isinstance(each, Name))


def calls(node: Node) -> frozenset[str]:
    return frozenset(each.function for each in walk(node) if isinstance(each, Call))


def substitute(node: Node, trees: Mapping[str, Node]) -> Node:
    if isinstance(node, Name):
        return trees.get(node.name, node)
    if isinstance(node, Call) and node.args:
        return Call(node.function, tuple([substitute(arg, trees) for arg in node.args]))
    return node
