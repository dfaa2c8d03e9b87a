"""What every kind of answer table needs from its rows: whose they are, and which came last."""

import re
from collections.abc import Sequence
from datetime import datetime

from grader.answers.submission import Clue
from grader.files.tables import Row
from grader.students.headings import IDENTITY, Role, Roles, heading_label, roles_of
from problems.exam.codes import normal_code

_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%d/%m/%Y", "%m/%d/%y", "%d/%m/%y", "%d.%m.%Y")
_TIMES = ("%H:%M:%S", "%H:%M", "%I:%M:%S %p", "%I:%M %p")
_STAMPS = [f"{day} {time}" for day in (*_DAYS, "%d %B %Y") for time in _TIMES]
_ZONE = re.compile(r"\s+(?![AP]M)[A-Z]{2,5}([+-][\d:]+)?$")


def clues_of(row: Row, roles: Roles) -> tuple[Clue, ...]:
    """Microsoft Forms writes "anonymous" for an email that it did not collect."""
    cells = zip(roles, row.cells, strict=False)
    return tuple(
        (role, cell)
        for role, cell in cells
        if role and role in IDENTITY and cell not in ("", "anonymous")
    )


def roles_under(heading: Sequence[str], rows: Sequence[Row]) -> list[Role | None]:
    """Each column's role. Sheet codes and emails are known by sight, under any heading."""
    roles = roles_of(heading)
    for column, role in enumerate(roles):
        cells = [row[column][:100] for row in rows[:20] if row[column]]
        if role is None and cells and not heading_label(heading[column]):
            if 2 * sum(bool(normal_code(cell)) for cell in cells) > len(cells):
                roles[column] = Role.SHEET
            elif Role.EMAIL not in roles and all(re.fullmatch(r"\S+@\S+", c) for c in cells):
                roles[column] = Role.EMAIL
    return roles


def in_time_order(rows: Sequence[Row], roles: Roles) -> Sequence[Row]:
    """The rows by their timestamps, unless those cannot be read or fit the order as it is."""
    if Role.TIME not in roles:
        return rows
    stamps = [_ZONE.sub("", row[roles.index(Role.TIME)][:50]) for row in rows]
    readings = [times for pattern in _STAMPS if (times := _times(stamps, pattern))]
    if not readings or any(times == sorted(times) for times in readings):
        return rows
    return [row for _, row in sorted(zip(readings[0], rows, strict=True), key=lambda pair: pair[0])]


def _times(stamps: list[str], pattern: str) -> list[datetime]:
    try:
        return [
            datetime.strptime(stamp, pattern) if stamp.strip("-") else datetime.min
            for stamp in stamps
        ]
    except ValueError:
        return []
