"""Which students are marked, and on which of their hand-ins."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.ledger.collation import Work
from grader.review.decisions.records import Decisions
from grader.students.filing import Filing
from grader.students.register import Register
from problems.exam.codes import file_names
from problems.sheet import Student


@dataclass(frozen=True)
class Sitting:
    """One student to mark."""

    student: Student
    work: Work  # empty where decisions alone enter work that was done on paper
    file: str  # the name of their feedback page, without extension
    sheet: int  # the index of the sheet that is theirs, if they have no work


def sittings(filing: Filing, decisions: Decisions, register: Register) -> Iterator[Sitting]:
    """The students with work or with marks entered by hand: the roster's in order, then others."""
    roster = register.ids
    files = {student: register.entries[index].file for student, index in roster.items()}
    files |= file_names(filing.by_student.keys() - files.keys(), files.values())
    for student in [*roster, *sorted(filing.by_student.keys() - roster.keys())]:
        if student in filing.by_student:
            work = countable(filing.by_student[student])
            sheet = _own_sheet(student, decisions, register)
            yield Sitting(work[-1].match.student, work, files[student], sheet)
        elif decisions.on_answers(student):
            yield empty_sitting(student, decisions, register)


def empty_sitting(student: str, decisions: Decisions, register: Register) -> Sitting:
    """The sitting of a student on the roster who has no work."""
    entry = register.entries[register.ids[student]]
    return Sitting(entry.student, (), entry.file, _own_sheet(student, decisions, register))


def countable(work: Work) -> Work:
    """A student's undisputed work or, if they have none, that of the likeliest sender."""
    if undisputed := [each for each in work if not each.match.dispute]:
        return undisputed
    likeliest = min(work, key=lambda each: bool(each.match.suspects)).submission.sender
    return [e for e in work if (s := e.submission.sender) and likeliest and s.id == likeliest.id]


def _own_sheet(student: str, decisions: Decisions, register: Register) -> int:
    """The index of the student's latest sheet or of their lettered version, or else 0."""
    if not register.versions:
        return register.sheets_of.get(student, [0])[-1]
    if said := decisions.about("sat", student):
        return register.version(said[-1].sheet) or 0
    return register.assigned.get(student, 0)
