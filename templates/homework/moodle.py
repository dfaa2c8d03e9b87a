"""What a Moodle assignment takes: zips of feedback files, and a grading worksheet."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from grader.students.assignment import Assignment
from grader.students.roster import participant_number
from problems.sheet import Student
from templates.wording import short

_NAME_LENGTH = 50


def participants(students: Iterable[Student]) -> dict[str, str]:
    """Each student's number, by their ID. A number that two students have identifies neither."""
    numbers = {student.id: participant_number(student) for student in students}
    holders = Counter(numbers.values())
    return {who: number for who, number in numbers.items() if number and holders[number] == 1}


def moodle_folder(student: Student, number: str) -> str:
    """Moodle reads only the number, which it looks for after the first underscore."""
    name = " ".join(re.sub(r"[\W_]+", " ", student.name).split())[:_NAME_LENGTH]
    return f"{name or 'Participant'}_{number}_assignsubmission_file"


def maximum_notes(assignment: Assignment, points: float) -> Iterator[str]:
    if assignment.maximum is not None and abs(assignment.maximum - points) >= 0.005:
        yield (
            f"The assignment's Maximum grade was {short(assignment.maximum)} in its worksheet, and "
            f"this exam has {short(points)} points. Make them equal in its Settings before you "
            "upload grades: Moodle takes points as they are, and skips any above its maximum."
        )
