"""Doubts about hand-ins that hold points, or the answers to another exam."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from grader.review.doubts.contributions import Contribution
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release, withdraw
from grader.students.headings import Role
from problems.sheet import Verdict

_FEWEST_POINTS = 3  # cells, before they can be told from small answers
_SHARE_LIKE_POINTS = 0.9
_POINTS_STEP = 0.25
_FEWEST_FOREIGN = 12  # numbers, before a table can be said to fit nobody
_SHARE_RECOGNISED = 0.15  # of a table's numbers, under which it is not this exam's
_EVIDENCE = {
    Kind.POINTS: "These look like points, not answers. Type points into instructor/points.xlsx.",
    Kind.OTHER_EXAM: "Hardly any of these answers fits its sheet. They may be another exam's.",
}


def table_doubts(
    counting: Sequence[Contribution], misfiled: Container[str | None]
) -> Iterator[Doubt]:
    """Files of points, and numbers that fit none of this exam's sheets.

    `misfiled` has the students whose answers were found to fit another of them.
    """
    files: dict[int, list[Contribution]] = defaultdict(list)
    for each in counting:
        if not (
            each.filed.submission.quiz or each.filed.submission.page or each.student in misfiled
        ):
            files[each.filed.hand_in.arrival].append(each)
    uncoded: dict[int, list[Contribution]] = defaultdict(list)  # by run
    for rows in files.values():
        if _are_points(rows):
            yield from (_doubt(row, Kind.POINTS, whole_file=True) for row in rows)
        elif pointed := [row for row in rows if _are_points([row], 2)]:
            yield from (_doubt(row, Kind.POINTS) for row in pointed)
        elif len(rows) > 1 and _fit_no_sheet(rows):
            yield from (_doubt(row, Kind.OTHER_EXAM, whole_file=True) for row in rows)
        else:
            for row in (row for row in rows if Role.SHEET not in dict(row.filed.submission.clues)):
                uncoded[row.filed.hand_in.since].append(row)
    # One student may get everything wrong, but hardly a whole download, or over earlier work.
    for rows in uncoded.values():
        all_unfit = len(rows) > 1 and _fit_no_sheet(rows)
        for row in rows:
            if all_unfit or (_fit_no_sheet([row]) and _replaces_work(row)):
                yield _doubt(row, Kind.OTHER_EXAM)


def _doubt(row: Contribution, kind: Kind, *, whole_file: bool = False) -> Doubt:
    undo = withdraw(row.filed)
    if whole_file:
        undo = option("To take the whole file back", "withdraw", row.filed.shown.file)
    return doubt_on(
        row.filed, kind, _EVIDENCE[kind], undo, release(row.student), student=row.student
    )


def _replaces_work(row: Contribution) -> bool:
    """Whether it answers parts that the student answered in an earlier run, and mostly anew."""
    new = row.filed.hand_in
    olds = (each.hand_in for each in row.work if each.hand_in.since < new.since)
    return any(old.given.keys() & new.given.keys() and not new.repeats(old) for old in olds)


def _are_points(rows: Sequence[Contribution], times_fewest: int = 1) -> bool:
    """Whether nearly all are quarters of a point up to the part's maximum, and most are wrong."""
    count = sum(len(row.marks) for row in rows)
    if count < times_fewest * _FEWEST_POINTS or 2 * sum(row.correct for row in rows) >= count:
        return False
    alike = sum(_is_points(m.typed, row.points[m.label]) for row in rows for m in row.marks)
    return alike >= _SHARE_LIKE_POINTS * count


def _is_points(typed: str, most: float) -> bool:
    try:
        value = float(typed.replace(",", "."))
    except ValueError:
        return False
    return 0 <= value <= most and (value % _POINTS_STEP == 0 or round(most, 2) == value)


def _fit_no_sheet(rows: Sequence[Contribution]) -> bool:
    """Whether their numbers vary as real work does, yet the key knows almost none of them."""
    numbers = [
        m for row in rows for m in row.marks if m.value is not None and not m.typed.isalpha()
    ]
    known = sum(m.verdict in (Verdict.CORRECT, Verdict.IMPRECISE, Verdict.MISTAKE) for m in numbers)
    varied = 2 * len({mark.value for mark in numbers}) >= len(numbers) >= _FEWEST_FOREIGN
    return varied and known < _SHARE_RECOGNISED * len(numbers)
