"""Doubts about hand-ins that are not answers to this exam: points, or another exam's answers."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from grader.answers.paper_points import is_points
from grader.marking.marks import Mark
from grader.review.doubts.contributions import Contribution
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release, withdraw
from grader.students.headings import Role
from problems.exam.codes import normal_code
from problems.sheet import Verdict

_FEWEST_POINTS = 3  # cells, before they can be told from small answers
_SHARE_LIKE_POINTS = 0.9
_POINTS_STEP = 0.25

# What a number's verdict counts for, as a sign that it was worked out from this sheet. Another
# exam's numbers show a few by chance, and the wide range of a near miss takes them most easily.
_SIGNS = {Verdict.CORRECT: 1, Verdict.IMPRECISE: 0.5, Verdict.MISTAKE: 0.5}
_FEWEST_NUMBERS = 5  # with fewer, an honest weak student too often shows no sign
_MANY_NUMBERS = 12  # with fewer, one whole sign is enough
_SIGNS_PER_NUMBER = 0.15  # what is enough among many
# One student may guess every letter, but hardly several students on many questions each.
_MANY_LETTERS, _LETTERS_EACH, _SHARE_ABOVE_GUESSING = 60, 8, 0.1

_EVIDENCE = {
    Kind.POINTS: "These look like points, not answers. Type points into instructor/points.xlsx.",
    Kind.OTHER_EXAM: "Hardly any of these answers fits its sheet. They may be another exam's.",
}

_Rows = Sequence[Contribution]


def other_exam_doubts(counting: _Rows, misfiled: Container[str | None]) -> Iterator[Doubt]:
    """Test each file, then each run's hand-ins with no sheet code, then each of those alone.

    `misfiled` has the students whose answers were found to fit another of this exam's sheets.
    Quizzes and scanned pages carry their own codes, and are not tested.
    """
    files: dict[int, list[Contribution]] = defaultdict(list)
    for each in counting:
        submission = each.filed.submission
        if not (submission.quiz or submission.page or each.student in misfiled):
            files[each.filed.hand_in.arrival].append(each)
    uncoded: dict[int, list[Contribution]] = defaultdict(list)  # by run
    for rows in files.values():
        if _are_points(rows, _FEWEST_POINTS):
            yield from (_doubt(row, Kind.POINTS, whole_file=True) for row in rows)
            continue
        like_points = [row for row in rows if _are_points([row], 2 * _FEWEST_POINTS)]
        yield from (_doubt(row, Kind.POINTS) for row in like_points)
        if not like_points and _fit_badly_together(rows):
            yield from (_doubt(row, Kind.OTHER_EXAM, whole_file=True) for row in rows)
            continue
        # In a table that is mostly this exam's, a row that fits badly is a weak student's.
        fitting = sum(not _are_unrecognised(_numbers([row])) for row in rows)
        mostly_fits = 2 * fitting >= len(rows)
        for row in rows:
            is_for_this_exam = _has_sheet_code(row) or (mostly_fits and not _replaces_work(row))
            if row not in like_points and not is_for_this_exam:
                uncoded[row.filed.hand_in.since].append(row)
    for rows in uncoded.values():
        unfit = rows if _fit_badly_together(rows) else filter(_fits_badly_alone, rows)
        yield from (_doubt(row, Kind.OTHER_EXAM) for row in unfit)


def _doubt(row: Contribution, kind: Kind, *, whole_file: bool = False) -> Doubt:
    undo = withdraw(row.filed)
    if whole_file:
        undo = option("To take the whole file back", "withdraw", row.filed.shown.file)
    return doubt_on(
        row.filed, kind, _EVIDENCE[kind], undo, release(row.student), student=row.student
    )


def _has_sheet_code(row: Contribution) -> bool:
    """Whether the hand-in names its sheet by a code. A version's letter fits any exam."""
    return any(
        role is Role.SHEET and normal_code(text) for role, text in row.filed.submission.clues
    )


def _replaces_work(row: Contribution) -> bool:
    """Whether the hand-in answers parts that the student has answered before, and mostly anew."""
    new = row.filed.hand_in
    others = (each.hand_in for each in row.all_work)
    return any(old.given.keys() & new.given.keys() and not new.repeats(old) for old in others)


def _are_points(rows: _Rows, fewest: int) -> bool:
    """Whether nearly all are quarters of a point up to the part's maximum, and most are wrong."""
    count = sum(len(row.marks) for row in rows)
    if count < fewest or 2 * sum(row.correct for row in rows) >= count:
        return False
    cells = ((mark.typed, row.graded.points[mark.label]) for row in rows for mark in row.marks)
    alike = sum(_looks_like_points(*cell) for cell in cells)
    return alike >= _SHARE_LIKE_POINTS * count


def _looks_like_points(typed: str, most: float) -> bool:
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        return False
    return 0 <= value <= most and (value % _POINTS_STEP == 0 or round(most, 2) == value)


def _fit_badly_together(rows: _Rows) -> bool:
    """Whether several students' numbers, or else their letters, do no better than chance."""
    if len(rows) < 2:
        return False
    if len(numbers := _numbers(rows)) >= _MANY_NUMBERS:
        return _are_unrecognised(numbers)
    return _are_like_guesses(rows)


def _fits_badly_alone(row: Contribution) -> bool:
    """Whether the key recognises too few of the numbers, and the other answers are no better.

    A few numbers are enough where the hand-in has more answers than the sheet has parts.
    """
    numbers = _numbers([row])
    answers = sum(not is_points(name) for name in row.filed.hand_in.given)
    is_enough = len(numbers) >= _FEWEST_NUMBERS or answers > len(row.graded.points)
    return is_enough and 2 * row.correct < len(row.marks) and _are_unrecognised(numbers)


def _numbers(rows: _Rows) -> list[Mark]:
    """The marks of answers that were typed as numbers. A chosen letter may have a value too."""
    return [m for row in rows for m in row.marks if m.value is not None and not m.typed.isalpha()]


def _are_unrecognised(numbers: Sequence[Mark]) -> bool:
    """Whether they vary as real work does, yet hardly any is right, near or a named mistake."""
    signs = sum(_SIGNS.get(mark.verdict, 0) for mark in numbers)
    enough = _SIGNS_PER_NUMBER * len(numbers) if len(numbers) >= _MANY_NUMBERS else 1
    is_varied = 2 * len({mark.value for mark in numbers}) >= len(numbers)
    return is_varied and signs < enough


def _are_like_guesses(rows: _Rows) -> bool:
    """Whether many chosen letters are right about as seldom as guesses would be."""
    count, lead = 0, 0.0  # the lead is over the number that guessing would get right
    for row in rows:
        options = {each.label: each.options for each in row.graded.right_answers}
        for mark in (mark for mark in row.marks if options.get(mark.label)):
            count += 1
            lead += (mark.verdict is Verdict.CORRECT) - 1 / options[mark.label]
    is_enough = count >= max(_MANY_LETTERS, _LETTERS_EACH * len(rows))
    return is_enough and lead < _SHARE_ABOVE_GUESSING * count
