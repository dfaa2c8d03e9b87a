"""The class list: a plain table, or an LMS's gradebook or participants export as it comes."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.answers.submission import first_few, quoted
from grader.files import limits
from grader.files.tables import Row, Table, read_tables, text_table
from grader.files.text import decode
from grader.files.workbooks import is_workbook
from grader.students.assignment import Assignment, assignment_of
from grader.students.headings import IDS, NAMES, Role, full_name, letters
from grader.students.identifiers import (
    DETAILS,
    name_words,
    participant_number,
    shown_name,
    student_of,
)
from grader.students.roster_columns import NAMING_ROLES
from grader.students.roster_layout import (
    Listing,
    is_decoration,
    listing_under_heading,
    listing_without_heading,
)
from problems.errors import UserError
from problems.exam.settings import MAX_STUDENTS
from problems.runtime.text_files import encoding_of, read_limited
from problems.sheet import Student

_KEPT = {*NAMING_ROLES, *DETAILS, Role.OTHER_ID}
_FIELD_LENGTH = 1_000
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    account: tuple[str, ...]  # how it was read: the columns used, and all that was left out
    assignment: Assignment | None = None  # where it is Moodle's grading worksheet


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    content = read_limited(path, limits.FILE_BYTES)
    try:
        tables, assumed = _tables(content, encoding)
        students, account = _students([table for table in tables if table.rows])
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    if not students:
        raise UserError(f"{path}: there are no students in it. Give a row for each, with an ID.")
    shown = (student.name or student.id for student in students)
    if assumed and (accented := [quoted(name) for name in shown if not name.isascii()]):
        account.append(
            f"It is not Unicode, and was read as {assumed}: {first_few(accented)}. If a name is "
            "wrong, start again in a new folder with --encoding, such as --encoding cp1250."
        )
    first = f"{students[0].id} {shown_name(students[0])}".strip()
    is_worksheet = Role.PARTICIPANT in students[0].details
    count = f"{len(students):,} student{'s' * (len(students) > 1)}"
    account.insert(0, f"{path}: {count}, starting with {quoted(first)}.")
    return Roster(students, tuple(account), _assignment(tables) if is_worksheet else None)


def _assignment(tables: Sequence[Table]) -> Assignment | None:
    """The headings and maximum of the table that is Moodle's grading worksheet."""
    for listing in filter(None, (listing_under_heading(table) for table in tables if table.rows)):
        if listing.heading and Role.PARTICIPANT in listing.roles:
            column = listing.roles.index(Role.PARTICIPANT)
            return assignment_of(listing.heading.cells, column, listing.rows)
    return None


def _tables(content: bytes, encoding: str | None) -> tuple[list[Table], str | None]:
    """The file's tables, and its encoding if that is a guess among the old ones."""
    if is_workbook(content):
        return read_tables(content), None
    if encoding is None:
        guess = encoding_of(content)
        is_old = guess and not codecs.lookup(guess).name.startswith("utf")
        return [text_table(decode(content, guess))], guess if is_old else None
    try:
        content.decode(encoding)
    except LookupError:
        raise UserError(f"there is no encoding '{encoding}'. Try one such as cp1250.") from None
    except UnicodeError:
        raise UserError(f"it is not in the encoding {encoding}. Give another.") from None
    return [text_table(decode(content, encoding))], None


def _students(tables: Sequence[Table]) -> tuple[list[Student], list[str]]:
    """The students of every worksheet with headings, or else of the first, and the account."""
    listings = [*filter(None, map(listing_under_heading, tables))] or [
        *map(listing_without_heading, tables[:1])
    ]
    read = {listing.table.title for listing in listings}
    left_out = [
        f"worksheet {quoted(t.title)}, with no heading" for t in tables if t.title not in read
    ]
    found: dict[str, tuple[Student, Table, Row]] = {}
    for listing in listings:
        table, unused = listing.table, list(listing.above)
        for row, student in _listed(listing):
            if student is None:
                unused.append(row)
                continue
            first, first_table, first_row = found.setdefault(student.id, (student, table, row))
            limits.check(len(found), MAX_STUDENTS, "students")
            if first_row is row:
                continue
            if first_table is table or not _is_listed_again(first, student):
                raise UserError(
                    f"rows {first_table.place(first_row)} and {table.place(row)} both have the ID "
                    f"'{student.id}'. Remove one, or give each student an ID of their own."
                )
            left_out.append(f"row {table.place(row)}, a repeat of {first_table.place(first_row)}")
        left_out += [f"row {table.place(r)} ({quoted(' '.join(r.cells))})" for r in unused]
    columns = dict.fromkeys(line for listing in listings for line in _columns_used(listing))
    account = [*columns, *(f"Left out: {what}." for what in left_out)]
    return [student for student, _, _ in found.values()], account


def _is_listed_again(first: Student, again: Student) -> bool:
    """Whether two worksheets' rows with one ID are one student. Each section may count from 1."""
    if first.email and again.email and first.email.casefold() != again.email.casefold():
        return False
    if first.name and again.name:
        return name_words(first.name) == name_words(again.name)
    return not re.fullmatch(r"\d{1,3}", first.id)


def _columns_used(listing: Listing) -> Iterator[str]:
    """The lines of the account that say which columns were used, and which left out."""

    def named(*wanted: Role) -> list[str]:
        pairs = (
            (r, column) for r in wanted for column, own in enumerate(listing.roles) if own is r
        )
        return [listing.column_name(column) for _, column in pairs]

    names, ids = named(*NAMES), named(*IDS, Role.EMAIL)
    yield (
        f"{'' if listing.heading else 'No row of headings is used. '}"
        f"ID: {', or else '.join(ids) or ' and '.join(names or named(Role.PARTICIPANT))}. "
        f"Name: {' and '.join(names) or 'none'}."
    )
    if others := named(Role.OTHER_ID, Role.PARTICIPANT):
        yield f"Students are also known by {', '.join(others)}."
    kept = {column for column, role in enumerate(listing.roles) if role in _KEPT}
    filled = {column for row in listing.rows for column, cell in enumerate(row.cells) if cell}
    if unused := [listing.column_name(column) for column in sorted(filled - kept)]:
        yield f"Columns left out: {', '.join(unused)}."


def _listed(listing: Listing) -> Iterator[tuple[Row, Student | None]]:
    """Each row, with its student unless it is a total, a rule or an LMS's test student."""
    rows = [(row, _cells(listing, row)) for row in listing.rows]
    by_name = NAMING_ROLES.intersection(listing.roles) <= set(NAMES)
    names = Counter(full_name(dict(cells)) for _, cells in rows)
    for row, cells in rows:
        fields = dict(cells)
        if (listing.heading and row.cells == listing.heading.cells) or _is_no_student(row, fields):
            yield row, None
            continue
        student = student_of(fields, by_name=by_name)
        identity = student.id
        if Role.PARTICIPANT in fields and by_name and not (identity and names[identity] == 1):
            numbered = f"{student.name} {participant_number(student)}"  # anonymous, or a namesake
            identity = numbered if student.name else fields[Role.PARTICIPANT]
        _check_id(identity, listing.table.place(row))
        others = (value for role, value in cells if role is Role.OTHER_ID)
        numbered_ids = {f"{Role.OTHER_ID} {n}": value for n, value in enumerate(others, 1)}
        yield row, Student(identity, student.name, student.email, student.details | numbered_ids)


def _cells(listing: Listing, row: Row) -> list[tuple[Role, str]]:
    """The row's filled cells, each with its column's role."""
    pairs = zip(listing.roles, _rejoined(listing, row), strict=False)
    cells = [(role, " ".join(cell.split())) for role, cell in pairs if role and cell]
    if any(len(value) > _FIELD_LENGTH for role, value in cells if role in _KEPT):
        raise UserError(
            f"row {listing.table.place(row)} has a cell of more than {_FIELD_LENGTH:,} characters. "
            "Look there for a quotation mark that is never closed."
        )
    if listing.is_brightspace:
        return [(role, value.removeprefix("#")) for role, value in cells if value != "#"]
    return cells


def _check_id(identity: str, place: str) -> None:
    if not identity:
        raise UserError(f"row {place} has no ID. Give it one, or remove the row.")
    if _ROUNDED_ID.fullmatch(identity):
        raise UserError(
            f"row {place} has the ID '{identity}', which a spreadsheet has rounded. "
            "Export the list again, and do not save it from a spreadsheet."
        )


def _rejoined(listing: Listing, row: Row) -> Sequence[str]:
    """The cells, with a name that an unquoted comma split put together again."""
    roles = listing.roles
    extra = len(row.cells) - len(roles)
    if listing.table.separator != "," or extra <= 0 or not row.cells[-1] or Role.NAME not in roles:
        return row.cells
    start = roles.index(Role.NAME)
    end = start + extra + 1
    return (*row.cells[:start], ", ".join(row.cells[start:end]), *row.cells[end:])


def _is_no_student(row: Row, fields: dict[Role, str]) -> bool:
    words = [letters(cell) for cell in row.cells[:2]]
    if is_decoration(row, len(fields.keys() - {Role.OTHER_ID})):
        return True
    is_canvas_stand_in = Role.CANVAS_ID in fields and "studenttest" in (words[0], "".join(words))
    return is_canvas_stand_in or fields.get(Role.USERNAME, "").endswith("_previewuser")
