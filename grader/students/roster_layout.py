"""Which rows of a roster are its titles, its heading and its students."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.answers.submission import quoted
from grader.files.tables import Row, Table
from grader.students.headings import Role, Roles, letters, roles_of
from grader.students.pasted_lists import (
    split_pasted_cells,
    split_single_column,
)
from grader.students.roster_columns import (
    DIGIT_OR_AT,
    NAMING_ROLES,
    moodle_maximum_column,
    roles_by_heading,
    roles_by_values,
)
from problems.errors import UserError

_TITLE_ROWS = 20
# Headings that are nobody's name. Others, such as Sid or Given, may be one.
_ONLY_A_HEADING = re.compile(r"id|.*(name|student|mail|number|nummer).*")
_SUMMARY = re.compile(
    r"pointspossible|(class|overall|grand)?(total|average)s?\d*(students)?|\d+students"
)
# A rule, a code fence, a comment, or the row that Canvas puts under the headings.
_DECORATION = re.compile(r"[-=_:]{3,}|```\w*|# .*|(Manual Posting|Automatic Posting|Muted)+")


@dataclass(frozen=True)
class Listing:
    """One table of students."""

    table: Table
    heading: Row | None
    rows: Sequence[Row]
    above: Sequence[Row]  # not students: titles, and a heading that is not understood
    roles: Roles

    @cached_property
    def is_brightspace(self) -> bool:
        """Whether it is Brightspace's export, which has # before every ID."""
        words = map(letters, self.heading.cells if self.heading else ())
        return not {"endoflineindicator", "orgdefinedid"}.isdisjoint(words)

    def column_name(self, column: int) -> str:
        words = self.heading[column] if self.heading else ""
        return quoted(words) if words else f"column {column + 1}"


def listing_under_heading(table: Table) -> Listing | None:
    """The listing under the table's heading, or None if it has no heading that is known."""
    table = split_single_column(table)
    rows = table.rows
    scores = [_heading_score(table, index) for index in range(min(len(rows), _TITLE_ROWS))]
    if not any(scores):
        return None
    start = scores.index(max(scores))
    above, heading, below = rows[:start], rows[start], rows[start + 1 :]
    if lost := next((row for row in above if _has_id_like(row, below)), None):
        raise UserError(
            f"row {table.place(lost)} looks like a student, but the headings are below it, in row "
            f"{table.place(heading)}. Move the headings to the top."
        )
    return Listing(table, heading, below, above, roles_by_heading(heading, below))


def listing_without_heading(table: Table) -> Listing:
    """The listing in a table with no known headings. Its values tell the columns."""
    table = split_single_column(table)
    decoration = [row for row in table.rows if is_decoration(row, _width(row) - 1)]
    rows = split_pasted_cells(
        [row for row in table.rows if not is_decoration(row, _width(row) - 1)]
    )
    start = 0
    while start + 1 < min(len(rows), _TITLE_ROWS) and _is_title(table, rows[start:]):
        start += 1
    return Listing(
        table, None, rows[start:], rows[:start] + decoration, roles_by_values(rows[start:])
    )


def is_decoration(row: Row, fields: int) -> bool:
    """Whether it is a rule, a comment, or a total that fills under two of a student's fields."""
    is_total = fields < 2 and _SUMMARY.fullmatch(letters(row[0]))
    return bool(is_total or _DECORATION.fullmatch("".join(row.cells)))


def _heading_score(table: Table, index: int) -> int:
    """How many identifying columns the row names. A student's row scores 0, even Sid's."""
    rows, roles = table.rows, roles_of(table.rows[index].cells)
    row, cells = rows[index], zip(rows[index].cells, roles, strict=True)
    if Role.PARTICIPANT in roles or (not index and moodle_maximum_column(rows[1:])):
        return len(roles)  # Moodle's worksheet, which under anonymous marking has no name or ID
    words = [
        letters(cell)
        for cell, role in cells
        if role in NAMING_ROLES and not DIGIT_OR_AT.search(cell)
    ]
    if not words or any(map(_ONLY_A_HEADING.fullmatch, words)):
        return len(words)
    others = [*rows[index + 1 : index + _TITLE_ROWS]] or rows[:index]
    if _has_id_like(row, others) or (index and _width(rows[index - 1]) >= _width(row)):
        return 0
    if len(words) < _width(row) and others and _id_column(others) is None:
        raise _cannot_tell(table, row)
    return len(words)


def _is_title(table: Table, rows: Sequence[Row]) -> bool:
    """Whether the first row is a title, or a heading in words that are not known."""
    first, rest = rows[0], rows[1:]
    column = _id_column([row for row in rest if _width(row) >= _width(rows[-1])])
    if column is None:
        if _width(first) == 1 < min(map(_width, rest)):
            return True
        if len(rest) > 1 and any(_stands_out(first, rest, i) for i in range(len(first.cells))):
            raise _cannot_tell(table, first)
        return False
    if DIGIT_OR_AT.search(first[column]) and " " not in first[column]:
        return False
    if _width(first) == 1 < _width(rows[-1]):
        return True
    is_username = first[column].islower() and not all(row[column].isdigit() for row in rest)
    if is_username or not first[column] or any(map(_is_full_name, first.cells)):
        raise _cannot_tell(table, first)
    return True


def _stands_out(first: Row, rest: Sequence[Row], column: int) -> bool:
    """Whether the first cell is one word above full names, or has capitals above usernames."""
    cell, below = first[column], [row[column] for row in rest]
    above_names = " " not in cell and all(" " in each for each in below)
    return bool(cell) and (above_names or (not cell.islower() and all(map(str.islower, below))))


def _cannot_tell(table: Table, row: Row) -> UserError:
    return UserError(
        f"row {table.place(row)} ({quoted(', '.join(row.cells))}) may be a heading or a student. "
        "If it is a student, put a row of headings above it, such as `id,name`. If it is a "
        "heading, call its columns `id` and `name`."
    )


def _width(row: Row) -> int:
    """How many of the row's cells are filled."""
    return sum(map(bool, row.cells))


def _is_full_name(cell: str) -> bool:
    return " " in cell and cell.istitle()


def _id_column(rows: Sequence[Row]) -> int | None:
    """The first column in which every row has one word with a digit or an @."""
    for column in range(len(rows[0].cells) if rows else 0):
        if all(DIGIT_OR_AT.search(row[column]) and " " not in row[column] for row in rows):
            return column
    return None


def _has_id_like(row: Row, students: Sequence[Row]) -> bool:
    """Whether the row has what looks like an ID in the column of these students' IDs."""
    column = _id_column(students[:3])
    return column is not None and _shape(row[column]) in {_shape(s[column]) for s in students[:3]}


def _shape(cell: str) -> str:
    """The cell's pattern of letters and digits: `a9` for `st1001`, and `@` for any email."""
    return "@" if "@" in cell else re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", cell))
