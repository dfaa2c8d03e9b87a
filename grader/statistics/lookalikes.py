"""Scripts whose wrong answers are another sheet's right ones, more often than chance explains.

Each problem is drawn on its own, so an honest student's wrong answers to one problem say nothing
about which sheet fits their wrong answers to the next. docs/reports.md gives the test in full.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import comb, prod
from operator import attrgetter

from grader.marking.marks import Mark
from grader.results import Lookalike, Script
from grader.statistics.right_answers import AnswerIndex, RightAnswer, convolve, fitting_at_least
from problems.sheet import Record, Student, Verdict

LEVEL = 0.01  # the chance, at most, that an honest class has anybody listed
# Where a class has too few sheets to show how rare a fit is: the chance that another sheet takes
# one wrong number, and the least chance that it takes any set of answers to one problem.
NUMBER_CHANCE = 1 / 20
PROBLEM_CHANCE = 1 / 1000

_RIGHT = (Verdict.CORRECT, Verdict.IMPRECISE)


class _Wrong(Record, frozen=True):
    label: str
    slot: int
    fits: int  # the sheets on which it is right
    chance: float  # that it fits a sheet drawn afresh, going by its kind alone


def _wrong(
    marks: Iterable[Mark], own: Sequence[RightAnswer], index: AnswerIndex
) -> Iterator[_Wrong]:
    """The wrong answers to compare, without numbers that a named mistake explains."""
    for mark, part in zip(marks, own, strict=True):
        if mark.verdict in (*_RIGHT, Verdict.BLANK, Verdict.UNREADABLE, Verdict.PENDING):
            continue
        if part.options:
            fits = index.sheets_with_letters(part.part, mark.read_as.replace(", ", ""))
            yield _Wrong(mark.label, part.part[0], fits, 1 / part.options)
        elif part.span and mark.value is not None and not mark.mistake:
            fits = index.sheets_with_number(part.part, mark.value)
            yield _Wrong(mark.label, part.part[0], fits, NUMBER_CHANCE)


def lookalikes(
    sheets: Sequence[Sequence[RightAnswer]], scripts: Iterable[Script]
) -> tuple[Lookalike, ...]:
    """The scripts that fit another sheet, the least likely first. LMS quizzes are left out."""
    index = AnswerIndex(sheets, attrgetter("part"))
    closest: list[Lookalike] = []
    pairs = 0
    for script in scripts:
        if script.sheet is None:
            continue
        if wrong := list(_wrong(script.marks, sheets[script.sheet], index)):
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
    fitting = [sheets for sheets in fitting_at_least((w.fits for w in wrong), others) if sheets]
    if len(fitting) < 2:
        return None
    sheet = fitting[-1].bit_length() - 1
    by_problem: dict[int, list[_Wrong]] = defaultdict(list)
    for answer in wrong:
        by_problem[answer.slot].append(answer)
    total = [1.0]
    for answers in by_problem.values():
        total = convolve(total, _fit_chances(answers, others))
    labels = tuple(answer.label for answer in wrong if answer.fits >> sheet & 1)
    return Lookalike(student, sheet, labels, len(wrong), sum(total[len(labels) :]))


def _fit_chances(answers: Sequence[_Wrong], others: int) -> list[float]:
    """The chances that a sheet fits none of one problem's wrong answers, just one, and so on."""
    chances = sorted((answer.chance for answer in answers), reverse=True)
    size = others.bit_count()
    tails = [1.0]
    for count, sheets in enumerate(fitting_at_least((a.fits for a in answers), others), 1):
        seen = sheets.bit_count()
        nominal = max(comb(len(answers), count) * prod(chances[:count]), PROBLEM_CHANCE)
        tails.append(seen / size if seen > 1 else min(nominal, 1 / size))
    return [more - fewer for more, fewer in pairwise([*accumulate(tails, min), 0])]
