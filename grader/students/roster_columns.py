"""Which row of a roster is its heading, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.answers.submission import quoted
from grader.files.tables import Row, Table
from grader.students.headings import IDS, NAMES, Role, Roles, letters, roles_of
from problems.errors import UserError

WHO = {Role.STUDENT, *IDS, Role.EMAIL, *NAMES}
_TITLE_ROWS = 20
_IDENTIFYING = re.compile(r"[\d@]")
# Nobody is called this, as somebody is called Sid or Given.
_ONLY_A_HEADING = re.compile(r"id|.*(name|student|mail|number|nummer).*")
_SEXES = {"male", "female", "other", "mr", "ms", "mrs", "miss", "herr", "frau"}
_DATE_OR_DECIMAL = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}.*|\d+[.,]\d{1,5}%?")
_PARTICIPANT = re.compile(r"(\D{3,}?)\s?\d+")
_SHORTEST_UNNAMED_ID = 4  # a shorter number under an unknown heading may be a mark
_SUMMARY = re.compile(
    r"pointspossible|(class|overall|grand)?(total|average)s?\d*(students)?|\d+students"
)
# A rule, a code fence, a comment, or the row that Canvas puts under the headings.
_FURNITURE = re.compile(r"[-=_:]{3,}|```\w*|# .*|(Manual Posting|Automatic Posting|Muted)+")
# Two things in one cell, as in a list pasted from an email or a page.
_NAME_AND_EMAIL = re.compile(r"([^<>\d]*)<([^<>\s]+)>[,;]?")
_ID_AND_NAME = re.compile(r"(?=\w*\d)(\w+)[.):]? +([^\d@]+)")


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
        """Brightspace puts # before every ID."""
        words = map(letters, self.heading.cells if self.heading else ())
        return not {"endoflineindicator", "orgdefinedid"}.isdisjoint(words)

    def column_name(self, column: int) -> str:
        words = self.heading[column] if self.heading else ""
        return quoted(words) if words else f"column {column + 1}"


def headed(table: Table) -> Listing | None:
    """The listing under the table's heading, or None if it has no heading that is known."""
    table = _split(table)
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
    return Listing(table, heading, below, above, _settled(heading, below))


def unheaded(table: Table) -> Listing:
    """The listing in a table with no known headings. Its values tell the columns."""
    table = _split(table)
    furniture = [row for row in table.rows if is_furniture(row, _width(row) - 1)]
    rows = _unpasted([row for row in table.rows if not is_furniture(row, _width(row) - 1)])
    start = 0
    while start + 1 < min(len(rows), _TITLE_ROWS) and _is_title(table, rows[start:]):
        start += 1
    return Listing(table, None, rows[start:], rows[:start] + furniture, _by_sight(rows[start:]))


def is_furniture(row: Row, fields: int) -> bool:
    """Whether it is a rule, a comment, or a total that fills under two of a student's fields."""
    is_total = fields < 2 and _SUMMARY.fullmatch(letters(row[0]))
    return bool(is_total or _FURNITURE.fullmatch("".join(row.cells)))


def _split(table: Table) -> Table:
    """A table of one column is cut at its colons or bars, where every row has as many."""
    if all(len(row.cells) == 1 for row in table.rows):
        for mark in "|:":
            counts = {row[0].count(mark) for row in table.rows}
            if len(counts) == 1 and counts != {0}:
                cut = (row[0].strip("|").split(mark) for row in table.rows)
                cells = (tuple(map(str.strip, each)) for each in cut)
                return replace(table, rows=[*map(Row, (row.number for row in table.rows), cells)])
    return table


def _heading_score(table: Table, index: int) -> int:
    """How many identifying columns the row names. A student's row scores 0, even Sid's."""
    rows, roles = table.rows, roles_of(table.rows[index].cells)
    row, cells = rows[index], zip(rows[index].cells, roles, strict=True)
    if Role.PARTICIPANT in roles or (not index and _moodle_maximum(rows[1:])):
        return len(roles)  # Moodle's worksheet, which under anonymous marking has no name or ID
    words = [letters(cell) for cell, role in cells if role in WHO and not _IDENTIFYING.search(cell)]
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
    if _IDENTIFYING.search(first[column]) and " " not in first[column]:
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
    return sum(map(bool, row.cells))


def _is_full_name(cell: str) -> bool:
    return " " in cell and cell.istitle()


def _id_column(rows: Sequence[Row]) -> int | None:
    """The first column in which every row has one word with a digit or an @."""
    for column in range(len(rows[0].cells) if rows else 0):
        if all(_IDENTIFYING.search(row[column]) and " " not in row[column] for row in rows):
            return column
    return None


def _has_id_like(row: Row, students: Sequence[Row]) -> bool:
    """Whether the row has what looks like an ID in the column of these students' IDs."""
    column = _id_column(students[:3])
    return column is not None and _shape(row[column]) in {_shape(s[column]) for s in students[:3]}


def _shape(cell: str) -> str:
    return "@" if "@" in cell else re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", cell))


def _unpasted(rows: Sequence[Row]) -> list[Row]:
    """A row for each student and a cell for each thing, from `Ann <a@b.edu>; Bo <b@b.edu>`."""
    if len(rows) == 1 and all("@" in cell for cell in rows[0].cells):
        rows = [Row(rows[0].number, (cell,)) for cell in rows[0].cells]
    for pattern in (_NAME_AND_EMAIL, _ID_AND_NAME):
        found = [pattern.fullmatch(", ".join(filter(None, row.cells))) for row in rows]
        if rows and all(found[1:] or found):  # the first may be a heading
            pairs = zip(rows, found, strict=True)
            return [Row(row.number, match.groups()) if match else row for row, match in pairs]
    return list(rows)


def _values(rows: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in rows if row[column]]


def _by_sight(rows: Sequence[Row]) -> Roles:
    roles: list[Role | None] = [None] * max((len(row.cells) for row in rows), default=0)
    names = [Role.FIRST_NAME, Role.LAST_NAME]
    for column in range(len(roles)):
        values = _values(rows, column)
        if not values or (column == 0 and _is_numbered(rows)):
            continue
        if _are_emails(values) and Role.EMAIL not in roles:
            roles[column] = Role.EMAIL
        elif _is_category(values) and len(roles) > 1:
            continue
        elif Role.ID not in roles and (_are_ids(values) or _are_mostly_numbers(values)):
            roles[column] = Role.ID
        elif _are_other_ids(rows, column):
            roles[column] = Role.OTHER_ID
        elif names and any(map(str.isalpha, values[0])):
            is_whole = len(names) > 1 and all(" " in value for value in values)
            roles[column], names = (Role.NAME, []) if is_whole else (names[0], names[1:])
    return roles


def _is_category(values: list[str]) -> bool:
    """Such as M and F, or a group's letter."""
    return all(
        value.lower().rstrip(".") in _SEXES or re.fullmatch(r"[A-Za-z]", value) for value in values
    )


def _are_emails(values: list[str]) -> bool:
    return bool(values) and all("@" in value[1:] for value in values)


def _are_ids(values: list[str]) -> bool:
    """Whether the values are single words, with a digit or in lower case as names are not."""
    return bool(values) and all(
        " " not in value and (value.islower() or _IDENTIFYING.search(value)) for value in values
    )


def _are_mostly_numbers(values: list[str]) -> bool:
    """Such as IDs with a space in them, or with one that says "pending"."""
    return 2 * sum(bool(re.search(r"\d{3}", value)) for value in values) > len(values)


def _are_other_ids(rows: Sequence[Row], column: int) -> bool:
    """Whether a column with no known heading tells the students apart as an ID does."""
    values = _values(rows, column)
    return (
        _are_ids(values)
        and 2 * len(set(values)) > len(rows) >= len(values) == len(set(values))
        and any(map(_IDENTIFYING.search, values))
        and not any(len(v) < _SHORTEST_UNNAMED_ID or _DATE_OR_DECIMAL.fullmatch(v) for v in values)
    )


def _counts(rows: Sequence[Row], column: int) -> bool:
    return {row[column] for row in rows} <= set(map(str, range(len(rows) + 1)))


def _is_numbered(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows, and the next has the IDs."""
    digits = all(any(map(str.isdigit, row[1])) and "@" not in row[1] for row in rows)
    distinct = len({row[1] for row in rows}) == len(rows) > 1
    return _counts(rows, 0) and digits and distinct and _are_ids(_values(rows, 1))


def _settled(heading: Row, rows: Sequence[Row]) -> Roles:
    """Each column's role, given the other columns and the values. Only `OTHER_ID` is repeated."""
    roles, words = roles_of(heading.cells), [letters(cell) for cell in heading.cells]
    if (maximum := _moodle_maximum(rows)) is not None:
        roles[0] = Role.PARTICIPANT
        if maximum > 3 and roles[1] is None and not set(NAMES) & set(roles):  # else anonymous
            roles[1] = Role.NAME
    swaps: dict[Role | None, Role] = {}
    if any(letters(row[0]) == "pointspossible" for row in rows[:2]):
        swaps[Role.ID] = Role.CANVAS_ID
    elif Role.USERNAME in roles and {"lastaccess", "availability"} & set(words):  # Blackboard
        swaps[Role.ID] = Role.ID_NUMBER
    if Role.STUDENT in roles:
        named = set(IDS) & set(roles) or not _are_ids(_values(rows, roles.index(Role.STUDENT)))
        swaps[Role.STUDENT] = Role.NAME if named and not set(NAMES) & set(roles) else Role.ID
    settled = [swaps.get(role, role) for role in roles]
    if settled.count(Role.ID) > 1 and _counts(rows, settled.index(Role.ID)):
        settled[settled.index(Role.ID)] = None
    has_id = bool({*IDS, Role.PARTICIPANT} & set(settled))
    for column, (role, word) in enumerate(zip(settled, words, strict=True)):
        values = _values(rows, column)
        if role in (None, Role.SHEET, Role.OTHER_ID) and not _counts(rows, column):
            is_likely = column < 2 or word.endswith("id") or role is Role.OTHER_ID
            if is_likely and not has_id and len(set(values)) == len(rows) and _are_ids(values):
                settled[column], has_id = Role.ID, True
            elif Role.EMAIL not in settled and _are_emails(values):
                settled[column] = Role.EMAIL
            elif _are_other_ids(rows, column):
                settled[column] = Role.OTHER_ID
        elif role in IDS and role in settled[:column]:
            settled[column] = Role.OTHER_ID if len(set(values)) == len(values) else None
    return [
        None if r is not Role.OTHER_ID and r in settled[:i] else r for i, r in enumerate(settled)
    ]


def _moodle_maximum(rows: Sequence[Row]) -> int | None:
    """The column "Maximum Grade", if this is a grading worksheet of Moodle's in any language.

    Such a table starts with "Participant 5", and has the maximum, a yes or no, and then dates.
    """
    found = [_PARTICIPANT.fullmatch(row[0]) for row in rows]
    if not rows or not all(found) or len({match[1] for match in found if match}) > 1:
        return None
    for column in range(3, len(rows[0].cells) - 2):
        maxima, next_cells = {row[column] for row in rows}, _values(rows, column + 1)
        is_one_number = len(maxima) == 1 and re.fullmatch(r"\d+[.,]\d\d", rows[0][column])
        if is_one_number and not any(map(_IDENTIFYING.search, next_cells)):
            return column
    return None
