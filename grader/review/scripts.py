"""From each student's submissions to their script. A batch of them is a task for a worker."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.answers.submission import sample
from grader.ledger.collation import Work, collate, never_offered, objections
from grader.ledger.papers import quiz_paper, sheet_paper
from grader.results import Script
from grader.review.decisions import Decisions
from grader.review.desk import Desk
from grader.review.marker import Marker
from grader.review.traps import out_of_step
from problems.exam.settings import Credits
from problems.sheet import Sheet, Student


@dataclass(frozen=True)
class Sitting:
    student: Student
    sheet: int | None  # its index in the key, or None for an LMS quiz
    work: Work  # empty where decisions alone enter work that was done on paper
    file: str


@dataclass(frozen=True)
class Examiner:
    sheets: Sequence[Sheet]
    codes: Mapping[str, int]  # each sheet's index
    credits: Credits
    decisions: Decisions

    def mark(self, sittings: Iterable[Sitting]) -> tuple[list[Script], Desk]:
        desk = Desk(self.decisions)
        scripts = [self._script(sitting, desk) for sitting in sittings]
        return scripts, replace(desk, decisions=Decisions())  # there may be very many to pickle

    def _script(self, sitting: Sitting, desk: Desk) -> Script:
        student, work = sitting.student, sitting.work
        if sitting.sheet is None:
            paper, group = quiz_paper(work[-1].submission.quiz, self.sheets, self.codes), student.id
        else:
            sheet = self.sheets[sitting.sheet]
            paper, group = sheet_paper(sheet), sheet.student.id
        for filed, reason in objections(work, paper) if work else ():
            desk.flag(filed, reason)
        if work and (absent := never_offered(work, paper)):
            desk.incomplete.update(each.file for each in work)
            if work[-1].submission.spill is not None:
                desk.notes.append(f"{work[-1].file}: There is no column for {sample(absent)}.")
        marker = Marker(student.id, group, paper, self.credits, self.decisions)
        answers = collate(work, paper)
        marks, dropped = tuple(marker.marks(answers)), marker.dropped
        if work and (reason := out_of_step(marks, list(paper.parts.values()))):
            desk.flag(work[-1], reason)
        desk.applied |= marker.applied
        desk.unreadable(student.id, marker.unsettled(marks), answers)
        score = round(sum(mark.points for mark in marks), 9)
        most = round(sum(p.points for label, p in paper.parts.items() if label not in dropped), 9)
        return Script(
            student, sitting.sheet, sitting.file, marks, score, most, dropped, paper.asked
        )
