"""What a Moodle assignment takes: zips of feedback files, and a grading worksheet."""

import re
from collections.abc import Iterator, Mapping, Sequence

from grader.files.tables import csv_bytes
from grader.results import Script
from grader.students.assignment import Assignment
from grader.students.headings import Role
from grader.students.identifiers import participant_number
from problems.sheet import Student
from templates.gradebooks.imports import points
from templates.wording import short

_NAME_LENGTH = 50
# Moodle skips a row that is older than the student's grade, and uploading files dates every grade.
_NEWER_THAN_ANY_GRADE = "31 December 2099"


def moodle_folder(student: Student, number: str) -> str:
    """A student's folder in a zip. Moodle reads only the number after the first underscore."""
    name = " ".join(re.sub(r"[\W_]+", " ", student.name).split())[:_NAME_LENGTH]
    return f"{name or 'Participant'}_{number}_assignsubmission_file"


def worksheet(
    assignment: Assignment, scripts: Sequence[Script], numbers: Mapping[str, str]
) -> bytes:
    """The grading worksheet. It has no comments column: an empty one would erase the teacher's."""
    rows = [[assignment.identifier, "Full name", assignment.grade, assignment.modified]]
    for script in scripts:
        student = script.student
        if number := numbers.get(student.id):
            is_listed = participant_number(student) == number  # then in the teacher's language
            cell = student.details[Role.PARTICIPANT] if is_listed else f"Participant {number}"
            rows.append([cell, student.name, points(script.score), _NEWER_THAN_ANY_GRADE])
    return csv_bytes(rows)


def maximum_notes(assignment: Assignment, total: float) -> Iterator[str]:
    if assignment.maximum is not None and abs(assignment.maximum - total) >= 0.005:
        yield (
            f"The assignment's Maximum grade was {short(assignment.maximum)} in its worksheet, and "
            f"this exam has {short(total)} points. Make them equal in its Settings before you "
            "upload grades: Moodle takes points as they are, and skips any above its maximum."
        )
