"""Scripts whose wrong answers are another sheet's right ones, more often than chance explains.

Each problem is drawn on its own, so an honest student's wrong answers to one problem say nothing
about which sheet fits their wrong answers to the next. docs/reports.md gives the test in full.

A set of sheets is an int with a bit for each, so a script meets the whole class in one operation.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb, prod
from sys import intern
from typing import assert_never

from grader.marking.marks import Mark
from grader.results import Script
from grader.statistics.analysis import PartId
from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    Record,
    RubricPart,
    Sheet,
    Student,
    Variant,
    Verdict,
)

LEVEL = 0.01  # the chance, at most, that an honest class has anybody listed
# Where a class has too few sheets to show how rare a fit is: the chance that another sheet takes
# one wrong number, and the least chance that it takes any set of answers to one problem.
NUMBER_CHANCE = 1 / 20
PROBLEM_CHANCE = 1 / 1000

_RIGHT = (Verdict.CORRECT, Verdict.IMPRECISE)


class Lookalike(Record, frozen=True):
    student: Student
    sheet: int  # the index of the sheet on which the answers are right
    labels: tuple[str, ...]  # of those answers, on the student's own sheet
    wrong: int  # how many of the student's answers were compared
    chance: float  # of so close a fit anywhere in an honest class


class Right(Record, frozen=True):
    """All that the check needs of one part of a sheet."""

    part: PartId
    label: str
    span: tuple[float, float] | None = None  # of a number
    letters: str = ""
    options: int = 0  # how many choices there are


def rights(variants: Iterable[Variant]) -> list[Right]:
    return [_right(variant, part) for variant in variants for part in variant.parts]


def _right(variant: Variant, part: Part) -> Right:
    which = (variant.slot, intern(part.name))
    match part:
        case NumberPart():
            return Right(which, part.label, (float(part.accept.low), float(part.accept.high)))
        case ChoicePart():
            return Right(which, part.label, letters=part.answer, options=len(part.choices))
        case FormulaPart() | RubricPart():
            return Right(which, part.label)
        case _:
            assert_never(part)


class _Wrong(Record, frozen=True):
    label: str
    slot: int
    fits: int  # the sheets on which it is right
    chance: float  # that it fits a sheet drawn afresh, going by its kind alone


class _RightAnswers:
    """The right answers of every sheet, looked up by the answer."""

    def __init__(self, sheets: Iterable[Sequence[Right]]) -> None:
        self._ranges: dict[PartId, list[tuple[float, float, int]]] = defaultdict(list)
        self._letters: dict[tuple[PartId, str], int] = defaultdict(int)
        self._options: dict[PartId, int] = {}
        self._parts: list[dict[str, PartId]] = []
        for index, sheet in enumerate(sheets):
            self._parts.append({right.label: right.part for right in sheet})
            for right in sheet:
                if right.span:
                    self._ranges[right.part].append((*right.span, index))
                elif right.options:
                    self._letters[right.part, right.letters] |= 1 << index
                    self._options[right.part] = right.options
        for ranges in self._ranges.values():
            ranges.sort()
        self._widest = {
            part_id: max(high - low for low, high, _ in ranges)
            for part_id, ranges in self._ranges.items()
        }
        self._taking = lru_cache(maxsize=8192)(self._find_taking)

    def wrong(self, sheet: int, marks: Iterable[Mark]) -> Iterator[_Wrong]:
        """A named mistake explains a number. It does not explain which letter was chosen."""
        for mark in marks:
            if mark.verdict in (*_RIGHT, Verdict.BLANK, Verdict.UNREADABLE):
                continue
            part_id = self._parts[sheet][mark.label]
            if part_id in self._options:
                fits = self._letters.get((part_id, mark.read_as.replace(", ", "")), 0)
                yield _Wrong(mark.label, part_id[0], fits, 1 / self._options[part_id])
            elif part_id in self._ranges and mark.value is not None and not mark.mistake:
                fits = self._taking(part_id, mark.value)
                yield _Wrong(mark.label, part_id[0], fits, NUMBER_CHANCE)

    def _find_taking(self, part_id: PartId, value: float) -> int:
        ranges = self._ranges[part_id]
        first = bisect_left(ranges, (value - 2 * self._widest[part_id],))
        last = bisect_right(ranges, value, key=lambda each: each[0])
        return sum(1 << sheet for _, high, sheet in ranges[first:last] if value <= high)


def lookalikes(
    sheets: Sequence[Sheet], scripts: Iterable[Script], known: Mapping[int, Sequence[Right]] = {}
) -> tuple[Lookalike, ...]:
    """The least likely first. An LMS quiz has no sheet, and so is left out.

    `known` has the `rights` of some sheets, by index, which spares reading those again.
    """
    right = _RightAnswers(known.get(i) or rights(sheets[i].problems) for i in range(len(sheets)))
    closest: list[Lookalike] = []
    pairs = 0
    for script in scripts:
        if script.sheet is not None and (wrong := list(right.wrong(script.sheet, script.marks))):
            pairs += len(sheets) - 1
            others = (1 << len(sheets)) - 1 - (1 << script.sheet)
            if found := _closest(script.student, wrong, others):
                closest.append(found)
    # Bonferroni's correction, for every pair of script and sheet that was compared.
    corrected = (
        Lookalike(each.student, each.sheet, each.labels, each.wrong, each.chance * pairs)
        for each in closest
        if each.chance * pairs <= LEVEL
    )
    return tuple(sorted(corrected, key=lambda each: each.chance))


def _closest(student: Student, wrong: Sequence[_Wrong], others: int) -> Lookalike | None:
    """The sheet that most of the answers fit, with the chance that a given sheet fits as many."""
    fitting = [sheets for sheets in _fitting_at_least(wrong, others) if sheets]
    if len(fitting) < 2:
        return None
    sheet = fitting[-1].bit_length() - 1
    by_problem: dict[int, list[_Wrong]] = defaultdict(list)
    for answer in wrong:
        by_problem[answer.slot].append(answer)
    total = [1.0]
    for answers in by_problem.values():
        total = _convolve(total, _fit_chances(answers, others))
    labels = tuple(answer.label for answer in wrong if answer.fits >> sheet & 1)
    return Lookalike(student, sheet, labels, len(wrong), sum(total[len(labels) :]))


def _fitting_at_least(answers: Sequence[_Wrong], others: int) -> list[int]:
    """The sheets that at least one of the answers fits, at least two, and so on."""
    levels = [others] + [0] * len(answers)
    for done, answer in enumerate(each for each in answers if each.fits):
        for count in range(done + 1, 0, -1):
            levels[count] |= levels[count - 1] & answer.fits
    return levels[1:]


def _fit_chances(answers: Sequence[_Wrong], others: int) -> list[float]:
    """The chances that a sheet fits none of one problem's wrong answers, just one, and so on."""
    chances = sorted((answer.chance for answer in answers), reverse=True)
    size = others.bit_count()
    tails = [1.0]
    for count, sheets in enumerate(_fitting_at_least(answers, others), 1):
        seen = sheets.bit_count()
        nominal = max(comb(len(answers), count) * prod(chances[:count]), PROBLEM_CHANCE)
        tails.append(seen / size if seen > 1 else min(nominal, 1 / size))
    return [more - fewer for more, fewer in pairwise([*accumulate(tails, min), 0])]


def _convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    total = [0.0] * (len(first) + len(second) - 1)
    for i, p in enumerate(first):
        for j, q in enumerate(second):
            total[i + j] += p * q
    return total
