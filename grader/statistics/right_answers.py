"""The right answers of every sheet, looked up by the answer.

A set of sheets is an int with a bit for each, so one operation compares a script with them all.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from sys import intern
from typing import assert_never

from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    Record,
    RubricPart,
    TextPart,
    Variant,
)

# A part's problem and name, which are the same on every sheet even where its label is not.
PartId = tuple[int, str]


class RightAnswer(Record, frozen=True):
    """One part's right answer on one sheet."""

    part: PartId
    label: str
    span: tuple[float, float] | None = None  # of a number
    letters: str = ""
    options: int = 0  # how many choices there are


def right_answers(variants: Iterable[Variant]) -> list[RightAnswer]:
    return [_right(variant, part) for variant in variants for part in variant.parts]


def _right(variant: Variant, part: Part) -> RightAnswer:
    which = (variant.slot, intern(part.name))
    match part:
        case NumberPart():
            return RightAnswer(which, part.label, (float(part.accept.low), float(part.accept.high)))
        case ChoicePart():
            return RightAnswer(which, part.label, letters=part.answer, options=len(part.choices))
        case FormulaPart() | TextPart() | RubricPart():
            return RightAnswer(which, part.label)
        case _:
            assert_never(part)


class AnswerIndex:
    """Finds the sheets on which an answer is right. `by` gives the key that names a part."""

    def __init__(
        self, sheets: Iterable[Sequence[RightAnswer]], by: Callable[[RightAnswer], Hashable]
    ) -> None:
        self._ranges: dict[Hashable, list[tuple[float, float, int]]] = defaultdict(list)
        self._letters: dict[tuple[Hashable, str], int] = defaultdict(int)
        self.options: dict[Hashable, int] = {}
        for index, sheet in enumerate(sheets):
            for right in sheet:
                if right.span:
                    self._ranges[by(right)].append((*right.span, index))
                elif right.options:
                    self._letters[by(right), right.letters] |= 1 << index
                    self.options[by(right)] = right.options
        for ranges in self._ranges.values():
            ranges.sort()
        self._widest = {
            part: max(high - low for low, high, _ in ranges)
            for part, ranges in self._ranges.items()
        }
        self.sheets_with_number = lru_cache(maxsize=8192)(self._sheets_with_number)

    def sheets_with_letters(self, part: Hashable, letters: str) -> int:
        return self._letters.get((part, letters), 0)

    def _sheets_with_number(self, part: Hashable, value: float) -> int:
        if not (ranges := self._ranges.get(part)):
            return 0
        first = bisect_left(ranges, (value - 2 * self._widest[part],))
        last = bisect_right(ranges, value, key=lambda each: each[0])
        return sum(1 << sheet for _, high, sheet in ranges[first:last] if value <= high)


def fitting_at_least(fits: Iterable[int], among: int) -> list[int]:
    """From the sheets that each answer fits: those that fit at least one, two, and so on."""
    fits = list(fits)
    levels = [among] + [0] * len(fits)
    for done, sheets in enumerate(filter(None, fits)):
        for count in range(done + 1, 0, -1):
            levels[count] |= levels[count - 1] & sheets
    return levels[1:]


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """The distribution of a sum of two independent counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for i, p in enumerate(first):
        for j, q in enumerate(second):
            total[i + j] += p * q
    return total
