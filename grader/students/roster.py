"""The class list: a plain table, or an LMS's gradebook or participants export as it comes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grader.files import limits
from grader.files.tables import Row, Table, read_tables
from grader.students.headings import IDS, NAMES, Role, Roles, full_name, letters, roles_of
from problems.errors import UserError
from problems.exam.settings import MAX_STUDENTS
from problems.runtime.text_files import read_limited
from problems.sheet import Student

_WHO = {Role.STUDENT, *IDS, Role.EMAIL, *NAMES}
_DETAILS = (*IDS[1:], Role.PARTICIPANT, Role.FIRST_NAME, Role.LAST_NAME, Role.SECTION)
_TITLE_ROWS = 20
_FIELD_LENGTH = 1_000
_SUMMARY = re.compile(
    r"pointspossible|(class|overall|grand)?(total|average)s?\d*(students)?|\d+students"
)
# A rule, a code fence, a comment, or the row that Canvas puts under the headings.
_FURNITURE = re.compile(r"[-=_]{3,}|```\w*|# .*|(Manual Posting|Automatic Posting|Muted)+")
_IDENTIFYING = re.compile(r"[\d@]")
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")
# Two things in one cell, as in a list pasted from an email or a page.
_NAME_AND_EMAIL = re.compile(r"([^<>\d]*)<([^<>\s]+)>[,;]?")
_ID_AND_NAME = re.compile(r"(?=\w*\d)(\w+)[.):]? +([^\d@]+)")


def read_roster(path: Path) -> list[Student]:
    content = read_limited(path, limits.FILE_BYTES)
    try:
        students = _students(read_tables(content))
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    if not students:
        raise UserError(f"{path}: there are no students in it. Give a row for each, with an ID.")
    return students


def _students(tables: Iterable[Table]) -> list[Student]:
    found: dict[str, tuple[Student, Table, Row]] = {}
    for table, roles, rows in _listings(tables):
        for row, student in _listed(table, roles, rows[0], rows[1:]):
            _, first_table, first_row = found.setdefault(student.id, (student, table, row))
            if first_table is table and first_row is not row:
                raise UserError(
                    f"rows {table.place(first_row)} and {table.place(row)} both have the ID "
                    f"'{student.id}'. Remove one, or give each student an ID of their own."
                )
            limits.check(len(found), MAX_STUDENTS, "students")
    return [student for student, _, _ in found.values()]


def _listings(tables: Iterable[Table]) -> Iterator[tuple[Table, Roles, Sequence[Row]]]:
    """Every worksheet that has headings, from those on, or else the first."""
    first, headed = None, False
    for table in filter(lambda table: table.rows, tables):
        first = first or table
        if (start := _heading(table.rows)) is not None:
            headed = True
            yield table, roles_of(table.rows[start].cells), table.rows[start:]
    if first and not headed:
        yield _unheaded(first)


def _heading(rows: Sequence[Row]) -> int | None:
    """The row that names the most identifying columns. "Student 1" is a name, not a heading."""

    def score(row: Row) -> int:
        roles = zip(row.cells, roles_of(row.cells), strict=True)
        return sum(role in _WHO and not _IDENTIFYING.search(cell) for cell, role in roles)

    scores = [score(row) for row in rows[:_TITLE_ROWS]]
    return scores.index(max(scores)) if any(scores) else None


def _unheaded(table: Table) -> tuple[Table, Roles, Sequence[Row]]:
    """A list with no known headings, under a row of made-up ones. Its values tell the columns."""
    rows = _unpasted(table.rows)
    width = sum(map(bool, rows[-1].cells))
    if any(map(_IDENTIFYING.search, rows[-1].cells)):  # then a row without is a title or heading
        while sum(map(bool, rows[0].cells)) < min(width, 2) or not any(
            map(_IDENTIFYING.search, rows[0].cells)
        ):
            del rows[0]
    roles: list[Role | None] = [None] * max(len(row.cells) for row in rows)
    names = [Role.FIRST_NAME, Role.LAST_NAME]
    for column in range(len(roles)):
        values = [row[column] for row in rows if row[column]]
        if values and all("@" in value for value in values):
            roles[column] = Role.EMAIL
        elif column == 0 and _is_numbered(rows):
            continue
        elif values and Role.ID not in roles and _are_ids(rows, column):
            roles[column] = Role.ID
        elif values and names:
            roles[column] = names.pop(0)
    return table, roles, [Row(0, ("",) * len(roles)), *rows]


def _unpasted(rows: Sequence[Row]) -> list[Row]:
    """A row for each student and a cell for each thing, from `Ann <a@b.edu>; Bo <b@b.edu>`."""
    if len(rows) == 1 and all("@" in cell for cell in rows[0].cells):
        rows = [Row(rows[0].number, (cell,)) for cell in rows[0].cells]
    for pattern in (_NAME_AND_EMAIL, _ID_AND_NAME):
        found = [pattern.fullmatch(", ".join(filter(None, row.cells))) for row in rows]
        if all(found):
            pairs = zip(rows, filter(None, found), strict=True)
            return [Row(row.number, match.groups()) for row, match in pairs]
    return list(rows)


def _counts(rows: Sequence[Row], column: int) -> bool:
    return {row[column] for row in rows} <= set(map(str, range(len(rows) + 1)))


def _is_numbered(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows, and the next has the IDs."""
    digits = all(any(map(str.isdigit, row[1])) and "@" not in row[1] for row in rows)
    distinct = len({row[1] for row in rows}) == len(rows) > 1
    return _counts(rows, 0) and digits and distinct and _are_ids(rows, 1)


def _are_ids(rows: Sequence[Row], column: int) -> bool:
    """Whether the values are single words, with a digit or in lower case as names are not."""
    values = [row[column] for row in rows if row[column]]
    return bool(values) and all(
        " " not in value and (value.islower() or _IDENTIFYING.search(value)) for value in values
    )


def _listed(
    table: Table, roles: Roles, heading: Row, rows: Sequence[Row]
) -> Iterator[tuple[Row, Student]]:
    words = [letters(cell) for cell in heading.cells]
    roles = _settled(roles, words, rows)
    for row in rows:
        cells = _rejoined(row, roles, table.separator)
        fields = {role: " ".join(c.split()) for role, c in zip(roles, cells, strict=False) if role}
        fields = {role: value for role, value in fields.items() if value}
        if row.cells == heading.cells or _is_no_student(row, fields):
            continue
        if "endoflineindicator" in words or "orgdefinedid" in words:
            fields = {role: value.removeprefix("#") for role, value in fields.items()}
        if any(len(value) > _FIELD_LENGTH for value in fields.values()):
            raise UserError(
                f"row {table.place(row)} has a cell of more than {_FIELD_LENGTH:,} characters. "
                "Look there for a quotation mark that is never closed."
            )
        student = student_of(fields, by_name=_WHO.intersection(roles) <= set(NAMES))
        if not student.id:
            raise UserError(f"row {table.place(row)} has no ID. Give it one, or remove the row.")
        if _ROUNDED_ID.fullmatch(student.id):
            raise UserError(
                f"row {table.place(row)} has the ID '{student.id}', which a spreadsheet has "
                "rounded. Export the list again, and do not save it from a spreadsheet."
            )
        yield row, student


def _settled(roles: Roles, words: list[str], rows: Sequence[Row]) -> Roles:
    """The roles that depend on the other columns, with each given to one column only."""
    swaps: dict[Role | None, Role] = {}
    if any(letters(row[0]) == "pointspossible" for row in rows[:2]):
        swaps[Role.ID] = Role.CANVAS_ID
    elif Role.USERNAME in roles and {"lastaccess", "availability"} & set(words):  # Blackboard
        swaps[Role.ID] = Role.ID_NUMBER
    if Role.STUDENT in roles:
        named = set(IDS) & set(roles) or not _are_ids(rows, roles.index(Role.STUDENT))
        swaps[Role.STUDENT] = Role.NAME if named and not set(NAMES) & set(roles) else Role.ID
    settled = [swaps.get(role, role) for role in roles]
    if settled.count(Role.ID) > 1 and _counts(rows, settled.index(Role.ID)):
        settled[settled.index(Role.ID)] = None
    if not set(IDS) & set(settled):  # perhaps under a heading that is not known
        for column, (role, word) in enumerate(zip(settled, words, strict=True)):
            if role in (None, Role.SHEET) and (column < 2 or word.endswith("id")):
                distinct = len({row[column] for row in rows}) == len(rows)
                if distinct and _are_ids(rows, column) and not _counts(rows, column):
                    settled[column] = Role.ID
    return [None if role in settled[:i] else role for i, role in enumerate(settled)]


def _rejoined(row: Row, roles: Roles, separator: str) -> Sequence[str]:
    """The cells, with a name that an unquoted comma split put together again."""
    extra = len(row.cells) - len(roles)
    if separator != "," or extra <= 0 or not row.cells[-1] or Role.NAME not in roles:
        return row.cells
    start = roles.index(Role.NAME)
    end = start + extra + 1
    return (*row.cells[:start], ", ".join(row.cells[start:end]), *row.cells[end:])


def _is_no_student(row: Row, fields: dict[Role, str]) -> bool:
    words = [letters(cell) for cell in row.cells[:2]]
    if _FURNITURE.fullmatch("".join(row.cells)):
        return True
    if _SUMMARY.fullmatch(words[0]) and len(fields) < 2:
        return True
    is_canvas_stand_in = Role.CANVAS_ID in fields and "studenttest" in (words[0], "".join(words))
    return is_canvas_stand_in or fields.get(Role.USERNAME, "").endswith("_previewuser")


def student_of(fields: dict[Role, str], *, by_name: bool = True) -> Student:
    """The student whom a row describes. An empty ID gives way to the next best thing."""
    name = full_name(fields)
    ids = (fields.get(role) for role in (Role.STUDENT, *IDS, Role.EMAIL))
    identity = next(filter(None, ids), name if by_name else "")
    email = fields.get(Role.EMAIL) or (identity if "@" in identity[1:] else "")
    details = {role.value: fields[role] for role in _DETAILS if role in fields}
    return Student(identity, name, email, details)


def shown_name(student: Student) -> str:
    """The name to show beside the ID. On a roster of names alone, the ID is the name."""
    return "" if student.name == student.id else student.name
