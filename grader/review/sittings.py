"""Who is marked, on what work, and who is missing."""

from collections.abc import Container, Iterable, Iterator, Sequence

from grader.results import Script
from grader.review.decisions import Decisions
from grader.review.owner_doubts import countable
from grader.review.scripts import Examiner, Sitting
from grader.students.filing import Filing
from grader.students.register import Register
from problems.exam.codes import file_names
from problems.sheet import Student


def sittings(filing: Filing, decisions: Decisions, register: Register) -> Iterator[Sitting]:
    """The students with work or with marks entered by hand: the roster's in order, then others."""
    roster = {} if register.versions else register.ids
    files = {student: register.entries[index].file for student, index in roster.items()}
    files |= file_names(filing.by_student.keys() - files.keys(), files.values())
    for student in [*roster, *sorted(filing.by_student.keys() - roster.keys())]:
        if student in filing.by_student:
            work = countable(filing.by_student[student])
            yield Sitting(work[-1].match.student, work, files[student], roster.get(student, 0))
        elif decisions.about("mark", student) or decisions.about("read", student):
            yield _with_no_work(roster[student], register)


def _with_no_work(index: int, register: Register) -> Sitting:
    entry = register.entries[index]
    return Sitting(entry.student, (), entry.file, index)


def blank_scripts(students: Iterable[str], examiner: Examiner, register: Register) -> list[Script]:
    """For students who are held because what they handed in could not be marked at all."""
    known = (register.ids[each] for each in students if each in register.ids)
    blanks = [] if register.versions else [_with_no_work(index, register) for index in known]
    return [each.script for each in examiner.examine_all(blanks)]


def absent(register: Register, graded: Container[str], has_scripts: bool) -> Sequence[Student]:
    """Versions have no roster, and nor has a pool of variants that only outsiders drew from."""
    found = [entry.student for entry in register.entries if entry.student.id not in graded]
    is_pool = has_scripts and len(found) == len(register.entries) and not register.is_class
    return () if register.versions or is_pool else found
