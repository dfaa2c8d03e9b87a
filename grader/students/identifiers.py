"""A student's IDs and names, from the roster's columns."""

import re

from grader.students.headings import IDS, Role, full_name, letters
from problems.sheet import Student

# The columns that `Student.details` keeps.
DETAILS = (*IDS[1:], Role.PARTICIPANT, Role.FIRST_NAME, Role.LAST_NAME, Role.SECTION)


def student_of(fields: dict[Role, str], *, by_name: bool = True) -> Student:
    """The student whom a row describes. An empty ID gives way to the next best thing."""
    name = full_name(fields)
    ids = (fields.get(role) for role in (Role.STUDENT, *IDS, Role.EMAIL, Role.OTHER_ID))
    identity = next(filter(None, ids), name if by_name else "")
    email = fields.get(Role.EMAIL) or (identity if "@" in identity[1:] else "")
    details = {role.value: fields[role] for role in DETAILS if role in fields}
    return Student(identity, name, email, details)


def identifiers(student: Student) -> list[str]:
    """The student's ID, email and every other identifying cell of the roster."""
    details = (v for k, v in student.details.items() if k in IDS or k.startswith(Role.OTHER_ID))
    return [*dict.fromkeys(filter(None, (student.id, student.email, *details)))]


def own_id(student: Student) -> str:
    """The ID, unless an email, a name, an LMS's own ID or a participant number stands in for it."""
    details = map(student.details.get, (*IDS, Role.PARTICIPANT))
    is_numbered_name = student.id == f"{student.name} {participant_number(student)}"
    return (
        ""
        if is_numbered_name or student.id in (student.email, student.name, *details)
        else student.id
    )


def participant_number(student: Student) -> str:
    """The 3 of Moodle's "Participant 3", or nothing. The number holds for one assignment."""
    return re.sub(r"\D", "", student.details.get(Role.PARTICIPANT, ""))


def shown_name(student: Student) -> str:
    """The name to show beside the ID. On a roster of names alone, the ID is the name."""
    return "" if student.name == student.id else student.name


def name_words(name: str) -> frozenset[str]:
    """The words of a name, without their order, case or accents."""
    return frozenset(filter(None, map(letters, re.split(r"[\s,._-]+", name))))
