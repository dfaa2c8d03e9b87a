"""The doubts that show only across a table or the class: work that is not what it seems."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.answers.submission import quoted
from grader.ledger.collation import Work
from grader.marking.marks import Mark
from grader.review.doubts import Doubt, Kind, doubt_on, option
from grader.review.script_doubts import release, withdraw
from grader.review.scripts import GradedScript
from grader.students.filing import Filed, Filing
from grader.students.headings import Role
from problems.sheet import Verdict

_FEWEST_POINTS = 3  # cells, before they can be told from small answers
_SHARE_LIKE_POINTS = 0.9
_POINTS_STEP = 0.25
_FEWEST_FOREIGN = 12  # numbers, before a table can be said to fit nobody
_SHARE_RECOGNISED = 0.15  # of a table's numbers, under which it is not this exam's
_DISTINCTIVE = 3  # different numbers that two students would not share by chance
_EVIDENCE = {
    Kind.POINTS: "These look like points, not answers. Type points into instructor/points.xlsx.",
    Kind.OTHER_EXAM: "Hardly any of these answers fits its sheet. They may be another exam's.",
}


@dataclass(frozen=True, eq=False)
class Contribution:
    """A hand-in, and the marks of those of its answers that count."""

    filed: Filed
    marks: Sequence[Mark]
    points: Mapping[str, float]
    work: Work  # all of the student's hand-ins

    @property
    def student(self) -> str:
        return self.filed.match.student.id

    @cached_property
    def correct(self) -> int:
        return sum(mark.verdict is Verdict.CORRECT for mark in self.marks)


def contributions(graded: Sequence[GradedScript], filing: Filing) -> list[Contribution]:
    found = []
    for each in graded:
        work = filing.by_student.get(each.script.student.id, ())
        filed = {own.work: own for own in work}
        marks: dict[str, list[Mark]] = defaultdict(
            list, {work: [] for work in sorted(each.on_paper)}
        )
        for mark in each.script.marks:
            if mark.label in each.origins:
                marks[each.origins[mark.label]].append(mark)
        found += [Contribution(filed[name], own, each.points, work) for name, own in marks.items()]
    return found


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


def correction_doubts(counting: Sequence[Contribution], filing: Filing) -> Iterator[Doubt]:
    """Work that still counts, though a corrected file gives it to another student or omits it."""
    versions = _Versions(filing)
    alike: dict[frozenset[tuple[str, str]], list[Contribution]] = defaultdict(list)
    for each in counting:
        if not (each.filed.submission.sender or each.filed.submission.page):
            alike[frozenset(each.filed.hand_in.given.items())].append(each)
    for group in alike.values():
        for each in group:
            # A correction is among the latest, and a bound keeps many copies quick.
            heirs = (other for other in group[-50:] if _is_reassigned(each, other, versions))
            if heir := next(heirs, None):
                kind, where = Kind.REASSIGNED, heir.filed.shown.ref
                evidence = f"{where} gives the same answers to {quoted(heir.student)}."
            elif versions.omits(each.filed):
                kind = Kind.EMPTIED
                evidence = "The corrected file no longer has this student's answers."
            else:
                continue
            options = (withdraw(each.filed), release(each.student))
            evidence += " They still count for this student."
            yield doubt_on(each.filed, kind, evidence, *options, student=each.student)


class _Versions:
    """What each version of a file holds, by its arrival."""

    def __init__(self, filing: Filing) -> None:
        self.work: dict[int, set[str]] = defaultdict(set)
        self._students: dict[int, set[str]] = defaultdict(set)
        self._next: dict[int | None, int] = {}
        for student, work in filing.by_student.items():
            for each in work:
                self.work[each.hand_in.arrival].add(each.work)
                self._students[each.hand_in.arrival].add(student)
                self._next[each.hand_in.follows] = each.hand_in.arrival

    def overlap(self, first: int, second: int) -> bool:
        return not self.work[first].isdisjoint(self.work[second])

    def omits(self, filed: Filed) -> bool:
        """Whether the table's next version keeps other rows, and has none for this student."""
        arrival = filed.hand_in.arrival
        if (later := self._next.get(arrival)) is None or filed.submission.timestamp:
            return False
        return filed.match.student.id not in self._students[later] and self.overlap(arrival, later)


def _is_reassigned(old: Contribution, new: Contribution, versions: _Versions) -> bool:
    before, after = old.filed.hand_in, new.filed.hand_in
    if (
        old.student == new.student
        or before.run > after.run
        or old.filed.work in versions.work[after.arrival]
        or new.filed.work in versions.work[before.arrival]
        or (before.run == after.run and old.correct > new.correct)
    ):
        return False
    numbers = {mark.value for mark in old.marks} - {None}
    # Students of one version share their right answers, and anybody may share a few letters.
    is_distinctive = bool(numbers) and old.filed.match.sheet != new.filed.match.sheet
    if after.follows == before.arrival:
        return is_distinctive or before.entry == after.entry
    is_table = bool(before.place and after.place)
    fits_better = is_distinctive and len(numbers) >= _DISTINCTIVE and new.correct > old.correct
    return is_table and (fits_better or versions.overlap(before.arrival, after.arrival))
