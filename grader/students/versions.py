"""Which lettered version each student of a roster is handed, by Moodle or by email."""

from itertools import cycle

from msgspec.structs import replace

from grader.students.headings import Role
from problems.exam.key import Key
from problems.sheet import Student


def assigned_versions(key: Key) -> dict[str, str]:
    """Letters by student ID: in turn down the roster, unless a student's is on record."""
    letters = cycle(entry.student.id for entry in key.entries)
    pairs = zip(key.roster, letters, strict=False)
    return {student.id: student.details.get(Role.SHEET, letter) for student, letter in pairs}


def with_versions_recorded(key: Key) -> tuple[Student, ...]:
    """The roster with each student's letter recorded, so that adding a version changes none."""
    letters = assigned_versions(key)
    return tuple(
        replace(each, details=each.details | {Role.SHEET.value: letters[each.id]})
        for each in key.roster
    )
