"""The scores, as the table that each LMS's gradebook imports.

A row is written only for a student who has a script and whom that LMS can identify: in Moodle a
blank cell erases a grade, and an unknown user stops the whole import.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from grader.results import Script
from grader.students.headings import Role
from grader.students.identifiers import own_id
from problems.formula.rounding import trimmed
from problems.sheet import Student
from templates.lms.titles import as_typed

Rows = list[list[str]]
_Columns = dict[str, Callable[[Student], str]]


def points(amount: float) -> str:
    return trimmed(amount, 4)


def _detail(role: Role) -> Callable[[Student], str]:
    return lambda student: student.details.get(role, "")


def _id_number(student: Student) -> str:
    return student.details.get(Role.ID_NUMBER) or own_id(student)


def _username(student: Student) -> str:
    return student.details.get(Role.USERNAME) or own_id(student)


def _identifying(scripts: Sequence[Script], columns: _Columns) -> tuple[_Columns, list[Script]]:
    """The ID columns with no gaps, and their students: all those that the fullest column has."""
    known = max(([s for s in scripts if cell(s.person)] for cell in columns.values()), key=len)
    full = {name: cell for name, cell in columns.items() if all(cell(s.person) for s in known)}
    return full, known


def _table(columns: _Columns, title: str, scripts: Sequence[Script]) -> Rows:
    rows = [[*(cell(s.person) for cell in columns.values()), points(s.score)] for s in scripts]
    return [[*columns, title], *rows]


def _moodle(title: str, maximum: float, scripts: Sequence[Script]) -> Rows:
    columns: _Columns = {
        "Email address": lambda student: student.email,
        "ID number": _id_number,
        "Username": _detail(Role.USERNAME),
    }
    full, known = _identifying(scripts, columns)
    return _table(full, as_typed(title), known)


def _canvas(title: str, maximum: float, scripts: Sequence[Script]) -> Rows:
    ids: _Columns = {
        "ID": _detail(Role.CANVAS_ID),
        "SIS User ID": _id_number,
        "SIS Login ID": lambda student: student.details.get(Role.USERNAME, student.email),
    }
    columns: _Columns = {
        "Student": lambda s: s.name or s.id,
        **ids,
        "Section": _detail(Role.SECTION),
    }
    known = [s for s in scripts if any(cell(s.person) for cell in ids.values())]
    # Canvas skips a heading that has "Final Score" in it, and takes "(2026)" for a column's ID.
    safe = re.sub(r"(Final|Current) (Score|Grade|Points)", r"\1-\2", as_typed(title))
    heading, *rows = _table(columns, re.sub(r"\((\d+)\)", r"\1", safe), known)
    return [heading, ["    Points Possible", "", "", "", "", points(maximum)], *rows]


def _blackboard(title: str, maximum: float, scripts: Sequence[Script]) -> Rows:
    columns: _Columns = {
        "Last Name": _detail(Role.LAST_NAME),
        "First Name": _detail(Role.FIRST_NAME),
        "Username": _username,
        "Student ID": _detail(Role.ID_NUMBER),
    }
    known = [script for script in scripts if _username(script.person)]
    return _table(columns, f"{as_typed(title)} [Total Pts: {points(maximum)} Score]", known)


def _brightspace(title: str, maximum: float, scripts: Sequence[Script]) -> Rows:
    full, known = _identifying(
        scripts, {"OrgDefinedId": _id_number, "Username": _detail(Role.USERNAME)}
    )
    heading, *rows = _table(full, f"{as_typed(title)} Points Grade", known)
    return [[*heading, "End-of-Line Indicator"], *([*row, "#"] for row in rows)]


GRADEBOOKS = {
    "moodle": _moodle,
    "canvas": _canvas,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
}


def omissions(scripts: Sequence[Script]) -> Iterator[str]:
    """A note for each LMS's table that has some of the class but not all."""
    for lms, table in GRADEBOOKS.items():
        count = len(table("", 0, scripts)) - len(table("", 0, ()))
        if 0 < count < len(scripts):
            yield (
                f"gradebook-{lms}.csv has only {count:,} of the {len(scripts):,} students: "
                f"the others have no ID that {lms.title()} knows."
            )
