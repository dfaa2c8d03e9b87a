"""Canvas's Student Analysis download, for a quiz made of our variants.

Each variant that anybody drew has a column, headed by its text, and then a column of points.
Both are blank for a student who did not draw it. Classic Quizzes starts that heading with the
question's number, and New Quizzes puts an ItemType column before it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.answers.rows import clues_of, timestamp_of
from grader.answers.submission import Finding, Remark, Submission, quoted
from grader.answers.variant_codes import VARIANT_CODE
from grader.answers.written_parts import WrittenParts
from grader.files.tables import Row, Table
from grader.students.headings import Role, letters

_CLASSIC_QUESTION = re.compile(r"\d+: ")
_POINTS = re.compile(r"\d{1,6}(?:[.,]\d{1,17})?")
_CHOICE = re.compile(r"(?:^|(?<!\\),)\s*\(([A-Z])\)")  # a comma within a choice is escaped
_DATE = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d")
_FOREIGN = (
    "This is a Canvas Student Analysis download, but no question in it has a variant code. "
    "The quiz must be made of riskdrill's questions, from `riskdrill export --to canvas`."
)


class _Question(NamedTuple):
    column: int
    code: str
    is_written: bool


def read_student_analysis(table: Table, written: WrittenParts) -> Iterator[Finding] | None:
    """The attempts, or None if the table is not such a download."""
    columns = _question_columns(table.rows[0]) if table.rows else []
    return _attempts(table, columns, written) if columns else None


def _question_columns(heading: Row) -> list[int]:
    """The questions' columns. Classic Quizzes' are known in any language by the points beside."""
    if new := [i + 1 for i, cell in enumerate(heading.cells) if cell == "ItemType"]:
        return new
    return [
        column
        for column, cell in enumerate(heading.cells)
        if _CLASSIC_QUESTION.match(cell) and column > 2 and _POINTS.fullmatch(heading[column + 1])
    ]


def _attempts(table: Table, columns: list[int], written: WrittenParts) -> Iterator[Finding]:
    heading, *rows = table.rows
    found = {column: VARIANT_CODE.search(heading[column]) for column in columns}
    questions = [_question(column, code, written) for column, code in found.items() if code]
    if not questions:
        yield Remark(_FOREIGN)
        return
    roles = _roles(heading.cells[: columns[0]], rows)
    for row in reversed(rows):  # the newest is first
        drawn = [each for each in questions if row[each.column] or row[each.column + 1]]
        yield Submission(
            clues_of(row, roles),
            {each.code: _answer(row[each.column], each) for each in drawn},
            table.place(row),
            quiz=tuple(sorted((each.code for each in drawn), key=lambda c: c.partition("-")[2])),
            timestamp=timestamp_of(row, roles),
        )
    for column, code in found.items():
        if not code and any(row[column] for row in rows):
            yield Remark(f"Not marked: {quoted(heading[column])}, which has no variant code.")


def _question(column: int, code: re.Match[str], written: WrittenParts) -> _Question:
    sheet, label = code[1].upper(), code[2] + code[3].lower()
    return _Question(column, f"{sheet}-{label}", label in written.labels([sheet]).written)


def _roles(headings: Sequence[str], rows: Sequence[Row]) -> list[Role | None]:
    """The roles of the first columns. The name and Canvas's own ID lead, in any language."""
    roles: list[Role | None] = [Role.NAME, Role.CANVAS_ID]
    for column in range(len(roles), len(headings)):
        if letters(headings[column]) == "sisid":
            roles.append(Role.ID_NUMBER)
        else:
            roles.append(Role.TIME if any(_DATE.match(row[column]) for row in rows) else None)
    return roles


def _answer(cell: str, question: _Question) -> str:
    """The cell, or the letters of a choice, which comes back as its whole text."""
    if question.is_written or not _CHOICE.match(cell):
        return cell
    return "".join(_CHOICE.findall(cell))
