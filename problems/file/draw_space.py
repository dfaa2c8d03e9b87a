"""The `[draw]` table: every set of values that a problem can start from."""

import math
import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product

from problems.file.header import Table
from problems.file.location import Location
from problems.formula.arithmetic import simplest
from problems.formula.functions import MAX_LIST
from problems.formula.tree import Value
from problems.seeded_random import Stream

MAX_VALUES = 100_000  # in all of a problem's draws together
MAX_TEXT_LENGTH = 2000  # characters of drawn text
_NUMBER = r"[-−+]?(?:\d{1,15}/0*[1-9]\d{0,14}|\d{0,15}\.?\d{1,15})"
_RANGE = re.compile(rf"({_NUMBER}) *\.\.(?!\.) *({_NUMBER})(?: +step +({_NUMBER}))?")
SEED, SEEDS = "#seed", 2**48  # the drawn name from which samples follow, and its values
Row = dict[str, Value]


@dataclass(frozen=True)
class DrawSpace:
    """All possible draws. Each axis is drawn independently, and its row sets one or more names."""

    axes: tuple[list[Row], ...]
    seeded: bool = False  # a draw also has a SEED, which makes the space too large to list

    @property
    def names(self) -> list[str]:
        return [name for axis in self.axes for name in axis[0]]

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes)) * (SEEDS if self.seeded else 1)

    def draw(self, stream: Stream) -> Row:
        drawn: Row = {}
        for axis in self.axes:
            drawn |= stream.choice(axis)
        if self.seeded:
            drawn[SEED] = stream.below(SEEDS)
        return drawn

    def only(self, names: Set[str]) -> "DrawSpace":
        """The axes that set any of these names."""
        axes = tuple(axis for axis in self.axes if not names.isdisjoint(axis[0]))
        return DrawSpace(axes, self.seeded and SEED in names)

    def __iter__(self) -> Iterator[Row]:
        return map(joined, product(*self.axes))


def joined(rows: Iterable[Row]) -> Row:
    """One draw, from a row of each axis."""
    return {name: value for row in rows for name, value in row.items()}


def read_space(table: Table, location: Location, *, seeded: bool = False) -> DrawSpace:
    axes: list[list[Row]] = []
    remaining = MAX_VALUES
    for name, written in table.items():
        here = location.at(name)
        axis = list(islice(_rows(name, written, here), remaining + 1))
        remaining -= len(axis)
        if remaining < 0:
            raise here.error(f"the draws may hold {MAX_VALUES:,} values in all. Use a larger step.")
        if not axis:
            raise here.error("there is nothing to draw from. List at least one value.")
        if odd := {key for row in axis for key in row.keys() ^ axis[0].keys()}:
            raise here.error(f"every row needs the same keys, but only some have '{min(odd)}'.")
        if twice := axis[0].keys() & DrawSpace(tuple(axes)).names:
            raise here.error(f"'{min(twice)}' is drawn twice. Rename one of them.")
        axes.append(axis)
    return DrawSpace(tuple(axes), seeded)


def _rows(name: str, written: object, location: Location) -> Iterator[Row]:
    if isinstance(written, str) and not re.fullmatch(_NUMBER, written):
        written = [written] if _RANGE.fullmatch(written.strip()) else None
        if written is None:
            raise location.error('write a range such as "20..200 step 5", or a list: [2, 3, 5].')
    for item in written if isinstance(written, list) else [written]:
        if isinstance(item, dict):
            yield {key: _value(value, location) for key, value in item.items()}
        elif isinstance(item, str) and (span := _RANGE.fullmatch(item.strip())):
            yield from ({name: value} for value in _steps(span, location))
        else:
            yield {name: _value(item, location)}


def _steps(span: re.Match[str], location: Location) -> Iterator[Value]:
    first, last, step = map(_exact, span.groups("1"))
    if step <= 0 or last < first:
        raise location.error("a range runs from its low end to its high end, by a positive step.")
    return (simplest(Fraction(first + i * step)) for i in range((last - first) // step + 1))


def _exact(text: str) -> int | Fraction:
    return simplest(Fraction(text.replace("−", "-")))


def _value(item: object, location: Location, *, inside: bool = False) -> Value:
    match item:
        case str() if len(item) <= MAX_TEXT_LENGTH:
            return _exact(item) if re.fullmatch(_NUMBER, item) else item
        case int() | float() if abs(item) < 1e15:
            return _exact(repr(item + 0))  # + 0 makes True a 1
        case list() if not inside and len(item) <= MAX_LIST:
            return tuple(_value(each, location, inside=True) for each in item)
    raise location.error(
        f"a drawn value is a number below 10^15, text of up to {MAX_TEXT_LENGTH:,} characters, "
        f"or a list of up to {MAX_LIST:,} of those."
    )
