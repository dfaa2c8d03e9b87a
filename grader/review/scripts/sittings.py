"""Who is marked, on what work, and who is missing."""

from collections.abc import Iterator

from grader.ledger.collation import Work
from grader.review.decisions.records import Decisions
from grader.review.scripts.records import Sitting
from grader.students.filing import Filing
from grader.students.register import Register
from problems.exam.codes import file_names


def sittings(filing: Filing, decisions: Decisions, register: Register) -> Iterator[Sitting]:
    """The students with work or with marks entered by hand: the roster's in order, then others."""
    roster = register.ids
    files = {student: register.entries[index].file for student, index in roster.items()}
    files |= file_names(filing.by_student.keys() - files.keys(), files.values())
    for student in [*roster, *sorted(filing.by_student.keys() - roster.keys())]:
        if student in filing.by_student:
            work = countable(filing.by_student[student])
            yield Sitting(
                work[-1].match.student,
                work,
                files[student],
                _own_sheet(student, decisions, register),
            )
        elif decisions.on_answers(student):
            yield empty_sitting(student, decisions, register)


def empty_sitting(student: str, decisions: Decisions, register: Register) -> Sitting:
    entry = register.entries[register.ids[student]]
    return Sitting(entry.student, (), entry.file, _own_sheet(student, decisions, register))


def _own_sheet(student: str, decisions: Decisions, register: Register) -> int:
    """The index of the student's latest sheet or of their lettered version, or else 0."""
    if not register.versions:
        return register.sheets_of.get(student, [0])[-1]
    if said := decisions.about("sat", student):
        return register.version(said[-1].sheet) or 0
    return register.dealt.get(student, 0)


def countable(work: Work) -> Work:
    """A student's undisputed work or, if they have none, that of the likeliest sender."""
    if undisputed := [each for each in work if not each.match.dispute]:
        return undisputed
    likeliest = min(work, key=lambda each: bool(each.match.suspects)).submission.sender
    return [e for e in work if (s := e.submission.sender) and likeliest and s.id == likeliest.id]
