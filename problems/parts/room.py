"""How many lines of room to work a part gets on paper, where its author does not say."""

from collections.abc import Iterable, Mapping
from math import ceil

from problems.file.definitions import Definitions
from problems.formula.tree import Call, Name, Value, walk

MAX_ROOM = 30  # lines, which is most of a page
_MOST_ESTIMATED = 12
_OPERATIONS_ON_A_LINE = 5


class Working:
    """The calculation that a number part adds to the parts before it."""

    def __init__(self, part: str, earlier: Iterable[str], definitions: Definitions) -> None:
        done = definitions.drawn.union(*(definitions.reach(Name(name)) for name in earlier))
        self._names = definitions.reach(Name(part)) - done
        nodes = (node for name in self._names for node in walk(definitions.formulas[name].tree))
        self._operations = sum(isinstance(node, Call) for node in nodes)

    def lines(self, values: Mapping[str, Value]) -> int:
        """A line for every few operations, or for each row of a table of values, and a spare."""
        lists = [value for value in map(values.get, self._names) if isinstance(value, tuple)]
        rows = max(map(len, lists), default=0)
        return min(1 + max(rows, ceil(self._operations / _OPERATIONS_ON_A_LINE)), _MOST_ESTIMATED)
