"""How many lines of room to work a part gets on paper, where its author does not say."""

from collections.abc import Iterable, Mapping
from math import ceil

from problems.file.definitions import Definitions
from problems.formula.tree import Call, Name, Value, walk

MAX_ROOM = 30  # lines, which is most of a page
_MOST_ESTIMATED = 12
_OPERATIONS_ON_A_LINE = 5
_ARITHMETIC = frozenset({"+", "-", "*", "/", "^"})


class Working:
    """The calculation that a number part adds to the question and to the parts before it."""

    def __init__(self, part: str, known: Iterable[str], definitions: Definitions) -> None:
        done = definitions.drawn.union(*(definitions.reach(Name(name)) for name in known))
        found = definitions.reach(Name(part)) - done
        nodes = (node for name in found for node in walk(definitions.formulas[name].tree))
        calls = [node for node in nodes if isinstance(node, Call)]
        self._operations = len(calls)
        # A table has a column for each new list, and for each that is worked on item by item.
        operands = (arg for call in calls if call.function in _ARITHMETIC for arg in call.args)
        self._columns = found | {arg.name for arg in operands if isinstance(arg, Name)}

    def lines(self, values: Mapping[str, Value]) -> int:
        """A line for every few operations, or for each row of a table of values, and a spare."""
        # `get` works nothing out, so a list in a branch that is not taken does not count.
        lists = [value for value in map(values.get, self._columns) if isinstance(value, tuple)]
        rows = max(map(len, lists), default=0)
        return min(1 + max(rows, ceil(self._operations / _OPERATIONS_ON_A_LINE)), _MOST_ESTIMATED)
