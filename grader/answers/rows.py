"""Reading the student and the timestamp from a row of any kind of answer table."""

import re
from collections.abc import Sequence

from grader.answers.submission import Clue, Sender
from grader.files.tables import Row
from grader.students.headings import IDENTITY, Role, Roles, heading_label, roles_of
from problems.exam.codes import normal_code


def clues_of(row: Row, roles: Roles) -> tuple[Clue, ...]:
    """The cells that identify the student, without Microsoft Forms' "anonymous"."""
    cells = zip(roles, row.cells, strict=False)
    return tuple(
        (role, cell)
        for role, cell in cells
        if role and role in IDENTITY and cell not in ("", "anonymous")
    )


def roles_under(heading: Sequence[str], rows: Sequence[Row]) -> list[Role | None]:
    """Each column's role. Sheet codes and emails are recognised under any heading."""
    roles = roles_of(heading)
    for column, role in enumerate(roles):
        cells = [row[column][:100] for row in rows[:20] if row[column]]
        if role is None and cells and not heading_label(heading[column]):
            if 2 * sum(bool(normal_code(cell)) for cell in cells) > len(cells):
                roles[column] = Role.SHEET
            elif Role.EMAIL not in roles and all(re.fullmatch(r"\S+@\S+", c) for c in cells):
                roles[column] = Role.EMAIL
    return roles


def timestamp_of(row: Row, roles: Roles) -> str:
    """The row's timestamp. A date with no time of day is ignored: instructors type those."""
    cells = (row[column][:60] for column, role in enumerate(roles) if role is Role.TIME)
    return next((cell for cell in cells if re.search(r"\d:\d\d", cell)), "")


def form_sender(row: Row, roles: Roles) -> Sender | None:
    """The email that a form recorded with a response. Google may head its column "Username"."""
    if not timestamp_of(row, roles):
        return None
    cells = (row[i] for i, role in enumerate(roles) if role in (Role.EMAIL, Role.USERNAME))
    return next((Sender("form", cell[:200].lower()) for cell in cells if "@" in cell), None)
