"""The review list and the notes, as they are gathered. What a decision has settled stays off."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.answers.submission import Source, quoted, sample
from grader.ledger.collation import Answer
from grader.marking.marks import Mark
from grader.results import Review
from grader.review.decisions import Decision, Decisions, suggested
from grader.review.traps import SHIFTED
from grader.students.filing import Filed, names_of
from grader.students.matching import Match, Unplaced
from grader.students.register import loosened


@dataclass
class Desk:
    decisions: Decisions
    review: list[Review] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    incomplete: set[str] = field(default_factory=set)  # files that leave out some part altogether
    applied: set[Decision] = field(default_factory=set)

    def add(self, other: "Desk") -> None:
        self.review += other.review
        self.notes += other.notes
        self.incomplete |= other.incomplete
        self.applied |= other.applied

    def flag(self, filed: Filed[Match | Unplaced], reason: str, label: str | None = None) -> None:
        if label or not self.decisions.about("noted", *names_of(filed.file, filed.place)):
            student = filed.match.student.id if isinstance(filed.match, Match) else None
            row = f"Row {filed.place}: " if filed.place else ""
            self.review.append(Review(filed.file, student, label, row + reason))

    def unplaced(self, filed: Filed[Match | Unplaced], why: Unplaced, *, versions: bool) -> None:
        place = suggested("place", filed.ref, why.likely or "STUDENT", "VERSION" * versions)
        self.flag(filed, f"Not marked. {why.reason} To place it: {place}.")

    def placed(self, filed: Filed[Match], graded: Container[str]) -> None:
        match = filed.match
        if match.doubt:
            self.flag(filed, match.doubt)
        if absent := sorted(twin for twin in match.twins if twin not in graded):
            self.flag(
                filed,
                f"Marked as theirs, but it is {sample(absent)}'s if the ID lost its leading zeros. "
                f"In that case: {suggested('place', filed.ref, absent[0])}.",
            )
        if filed.earlier:
            self.flag(
                filed,
                "The file no longer holds this student's work, which still counts. "
                f"To remove it: {suggested('withdraw', filed.file, match.student.id)}.",
            )

    def unreadable(self, student: str, marks: Iterable[Mark], answers: dict[str, Answer]) -> None:
        """A line for each of the marks, but only one for those of a shifted row."""
        shifted = False
        for mark in marks:
            if shifted and mark.reason == SHIFTED:
                continue
            shifted |= mark.reason == SHIFTED
            reason = (
                f"Not marked{f' ({quoted(mark.typed)})' if mark.typed else ''}. "
                f"{mark.reason[:1].upper()}{mark.reason[1:].removesuffix('.')}. To settle it: "
                f"{suggested('read', student, mark.label, 'ANSWER')} or "
                f"{suggested('mark', student, mark.label, 'POINTS')}."
            )
            if mark.label in answers:
                self.flag(answers[mark.label].origin, reason, mark.label)
            else:
                self.review.append(Review("decisions.txt", student, mark.label, reason))

    def unapplied(self) -> None:
        """A misspelt answer or mistake would otherwise pass for accepted."""
        for each in self.decisions.all:
            if each.verb == "accept" and each not in self.applied:
                reason = (
                    f"Nobody's answer was accepted as {quoted(each.answer)}. Mend or remove it."
                )
                self.review.append(Review("decisions.txt", None, each.part, reason))

    def namesakes(self, work: Mapping[str, Sequence[Filed[Match]]]) -> None:
        """With no roster to settle it, `u1` and `U1` may be one student or two."""
        firsts: dict[str, str] = {}
        for student, submissions in work.items():
            if (first := firsts.setdefault(loosened(student), student)) != student:
                self.flag(
                    submissions[-1],
                    f"Marked apart from {quoted(first)}, whose ID is almost the same. "
                    "If they are one student, correct the ID in the file.",
                )

    def remarks(self, source: Source) -> None:
        names = names_of(source.name)
        withdrawn = any(not each.student for each in self.decisions.about("withdraw", *names))
        if withdrawn or self.decisions.about("noted", *names):
            return
        for remark in source.remarks:
            if remark.minor and source.name not in self.incomplete:
                self.notes.append(f"{source.name}: {remark.text}")
            else:
                self.review.append(Review(source.name, None, None, remark.text))
