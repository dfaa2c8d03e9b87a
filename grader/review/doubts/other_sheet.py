"""Doubts about scripts that fit another sheet better: a slipped row, or the wrong version.

Answers are compared label by label, since a shuffled sheet's are typed under its own labels.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from grader.answers.paper_points import is_points
from grader.marking.marks import Mark
from grader.review.doubts.contributions import Contribution
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release
from grader.statistics.right_answers import AnswerIndex, RightAnswer, convolve, fitting_at_least
from grader.students.register import Register
from grader.typed import FormulaError, read_number
from problems.sheet import Verdict

_LEVEL = 0.001  # the chance, at most, that honest wrong answers fit some sheet as well
_NUMBER_CHANCE = 0.01  # the least chance that a given sheet takes a given wrong number

_LONGEST_NUMBER = 100  # characters; trying to read an essay as one is slow
_RIGHT = (Verdict.CORRECT, Verdict.IMPRECISE)


def other_sheet_doubts(
    counting: Sequence[Contribution], sheets: Sequence[Sequence[RightAnswer]], register: Register
) -> Iterator[Doubt]:
    """A doubt for each mostly wrong hand-in that fits one other sheet better than chance would."""
    suspects = [each for each in counting if 2 * each.correct < len(each.filed.hand_in.given)]
    index = AnswerIndex(sheets if suspects else (), attrgetter("label"))
    for each in suspects:
        # A scanned page shows which sheet it is.
        if (own := each.filed.match.sheet) is None or len(sheets) < 2 or each.filed.submission.page:
            continue
        answers = list(_wrong_answers(each, index))
        others = (1 << len(sheets)) - 1 - (1 << own)
        levels = [level for level in fitting_at_least((f for f, _ in answers), others) if level]
        earned = sum(mark.verdict in _RIGHT for mark in each.marks)
        if len(levels) > max(earned, 1) and _chance(answers, len(levels), others) <= _LEVEL:
            yield _doubt(each, levels[-1].bit_length() - 1, len(levels), earned, register)


def _wrong_answers(each: Contribution, index: AnswerIndex) -> Iterator[tuple[int, float]]:
    """For each wrong answer: the sheets on which it is right, and a nominal chance of that."""
    marks = {mark.label: mark for mark in each.marks}
    for label, typed in each.filed.hand_in.given.items():
        mark = marks.get(label)
        if mark is None and label in each.graded.points:  # a later answer replaced it
            continue
        if is_points(label) or len(typed) > _LONGEST_NUMBER:
            continue
        letters = "".join(filter(str.isalnum, typed)).upper()
        if mark and (mark.verdict in _RIGHT or (mark.mistake and not letters.isalpha())):
            continue
        if letters.isalpha() and label in index.options:
            yield index.sheets_with_letters(label, letters), 1 / index.options[label]
        elif (value := _value(mark, typed)) is not None:
            yield index.sheets_with_number(label, value), _NUMBER_CHANCE


def _value(mark: Mark | None, typed: str) -> float | None:
    if mark and mark.value is not None:
        return mark.value
    try:
        return float(read_number(typed)[0].value)
    except (FormulaError, OverflowError):
        return None


def _chance(answers: Sequence[tuple[int, float]], fitting: int, others: int) -> float:
    """The chance that any other sheet fits so many. An answer that many fit weighs less."""
    count, total = others.bit_count(), [1.0]
    for sheets, nominal in answers:
        chance = max(nominal, ((sheets & others).bit_count() - 1) / count)
        total = convolve(total, (1 - chance, chance))
    return count * sum(total[fitting:])


def _doubt(each: Contribution, sheet: int, fitting: int, earned: int, register: Register) -> Doubt:
    entry, ref, student = register.entries[sheet], each.filed.shown.ref, each.student
    if register.versions:
        name = f"version {entry.student.id}"
        options = [option("To mark it on that", "place", ref, student, entry.student.id)]
    else:
        name = f"{entry.student.id}'s sheet, {entry.code}"
        options = [
            option("If it is their work", "place", ref, entry.student.id),
            option("If this student sat that sheet", "place", ref, student, entry.code),
        ]
    evidence = f"Right on this sheet: {earned}. But {fitting} other answers are right on {name}."
    kind = Kind.OTHER_SHEET
    return doubt_on(each.filed, kind, evidence, *options, release(student), student=student)
