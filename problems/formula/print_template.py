"""A formula printed once, with gaps for the values that differ from one variant to the next."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

from problems.formula.evaluate import Values, compile_formula
from problems.formula.tree import Call, Name, Node, calls

GAP = "\ue000"  # private use, so that no formula holds it
T = TypeVar("T")
Filler = Callable[[T], str]


class PrintTemplate(Generic[T]):
    """`filler` says what prints a subtree that is to be a gap, and gives None for any other."""

    def __init__(
        self, node: Node, printer: Callable[[Node], str], filler: Callable[[Node], Filler[T] | None]
    ) -> None:
        self._node, self._printer, self._filler = node, printer, filler
        self._branches = "if" in calls(node)
        self._printed: dict[Node | None, tuple[str, list[Filler[T]]]] = {}

    def fill(self, values: Values, source: T) -> str:
        """`values` choose among branches, and the fillers read `source`."""
        taken = with_branches_taken(self._node, values) if self._branches else None
        if taken not in self._printed:
            self._printed[taken] = self._print(taken or self._node)
        form, fillers = self._printed[taken]
        return form.format(*[filler(source) for filler in fillers])

    def _print(self, node: Node) -> tuple[str, list[Filler[T]]]:
        fillers: list[Filler[T]] = []

        def with_gaps(node: Node) -> Node:
            if filler := self._filler(node):
                fillers.append(filler)
                return Name(f"{GAP}{len(fillers) - 1}{GAP}")
            if isinstance(node, Call):
                return Call(node.function, tuple(map(with_gaps, node.args)))
            return node

        pieces = self._printer(with_gaps(node)).replace("{", "{{").replace("}", "}}").split(GAP)
        pieces[1::2] = [f"{{{index}}}" for index in pieces[1::2]]
        return "".join(pieces), fillers


_compiled = lru_cache(maxsize=1024)(compile_formula)


def with_branches_taken(node: Node, values: Values) -> Node:
    """The tree with each `x if test else y` replaced by the branch that these values take."""
    if not isinstance(node, Call):
        return node
    if node.function == "if":
        outcome = _compiled(node.args[0])(values)
        if not isinstance(outcome, tuple):
            return with_branches_taken(node.args[1 if outcome else 2], values)
    return Call(node.function, tuple([with_branches_taken(arg, values) for arg in node.args]))
