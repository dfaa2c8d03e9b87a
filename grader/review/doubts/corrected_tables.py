"""Doubts about work that a corrected table gives to another student, or leaves out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.answers.submission import quoted
from grader.review.doubts.contributions import Contribution
from grader.review.doubts.records import Doubt, Kind, doubt_on, release, withdraw
from grader.students.filing import Filed, Filing

_DISTINCTIVE = 3  # different numbers that two students would not share by chance
_MOST_COMPARED = 50  # copies of one row; a correction is among the latest


def correction_doubts(counting: Sequence[Contribution], filing: Filing) -> Iterator[Doubt]:
    """A doubt for each hand-in that still counts, though a correction moves or omits it."""
    versions = _Versions(filing)
    alike: dict[frozenset[tuple[str, str]], list[Contribution]] = defaultdict(list)
    for each in counting:
        if not (each.filed.submission.sender or each.filed.submission.page):
            alike[frozenset(each.filed.hand_in.given.items())].append(each)
    for group in alike.values():
        for each in group:
            moved = (new for new in group[-_MOST_COMPARED:] if _is_reassigned(each, new, versions))
            if new := next(moved, None):
                kind = Kind.REASSIGNED
                evidence = f"{new.filed.shown.ref} gives the same answers to {quoted(new.student)}."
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
        """Whether the two versions have a row in common."""
        return not self.work[first].isdisjoint(self.work[second])

    def omits(self, filed: Filed) -> bool:
        """Whether the table's next version keeps other rows, and has none for this student."""
        arrival = filed.hand_in.arrival
        if (later := self._next.get(arrival)) is None or filed.submission.timestamp:
            return False
        return filed.match.student.id not in self._students[later] and self.overlap(arrival, later)


def _is_reassigned(old: Contribution, new: Contribution, versions: _Versions) -> bool:
    """Whether `new`, which has the same answers, looks like `old` with its student corrected."""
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
