"""Who is marked, on what work, and who is missing."""

from collections.abc import Container, Iterable, Iterator, Sequence

from grader.results import Script
from grader.review.decisions import Decisions
from grader.review.owner_doubts import countable
from grader.review.scripts import ScriptGrader, Sitting
from grader.students.filing import Filing
from grader.students.register import Register
from problems.exam.codes import file_names
from problems.sheet import Student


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
            yield with_no_work(student, decisions, register)


def with_no_work(student: str, decisions: Decisions, register: Register) -> Sitting:
    entry = register.entries[register.ids[student]]
    return Sitting(entry.student, (), entry.file, _own_sheet(student, decisions, register))


def _own_sheet(student: str, decisions: Decisions, register: Register) -> int:
    """The index of the student's latest sheet or of their lettered version, or else 0."""
    if not register.versions:
        return register.sheets_of.get(student, [0])[-1]
    if said := decisions.about("sat", student):
        return register.version(said[-1].sheet) or 0
    return register.dealt.get(student, 0)


def blank_scripts(
    students: Iterable[str], script_grader: ScriptGrader, register: Register
) -> list[Script]:
    """Empty scripts for held students, none of whose work could be marked."""
    blanks = [
        with_no_work(each, script_grader.decisions, register)
        for each in students
        if each in register.ids
    ]
    return [each.script for each in script_grader.grade_scripts(blanks)]


def absent(register: Register, graded: Container[str], has_scripts: bool) -> Sequence[Student]:
    """The students with no script. Nobody is absent where the sheets are only a quiz's pool."""
    found = [register.entries[i].student for each, i in register.ids.items() if each not in graded]
    is_pool = has_scripts and len(found) == len(register.ids) and not register.is_class
    return () if is_pool else found
