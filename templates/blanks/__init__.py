"""Blank answer files: one for each student, a table for the class, and a table of points.

People type into these very files, so one that may hold an answer is never written again.
"""

import io
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from textwrap import wrap

from grader.files import limits
from grader.files.tables import csv_bytes, read_tables
from grader.students.headings import label_order
from grader.students.identifiers import shown_name
from problems.errors import UserError
from problems.exam.key import Key
from problems.exam.settings import Exam
from problems.runtime.storage import write_file
from problems.runtime.text_files import read_limited
from problems.sheet import Sheet
from templates.blanks.points import MAX_OF, points_table
from templates.environment import render
from templates.gradebooks.xlsx import LINE_HEIGHT, add_sheet, new_workbook
from templates.job import Job, Written
from templates.wording import instruction

Rows = Sequence[Sequence[str]]

_TEXT_FORMAT = 49  # the built-in "@"
_NARROWEST = 11  # characters, for a column


def write(job: Job) -> Written:
    maxima: dict[str, dict[str, float]] = {}  # by sheet code and label
    folder, overrides = job.folder.students, job.folder.templates
    for sheet in job.key.sheets:
        maxima[sheet.code] = {part.label: part.points for part in sheet.parts()}
        path = folder / f"{sheet.file}.txt"
        if not path.exists():
            write_file(path, _answer_file(sheet, job.key.exam, overrides))
    who, students = _class_list(job.key)
    labels = sorted({label for each in maxima.values() for label in each}, key=label_order)
    blank = [who + labels, *students]
    tables = (
        ("answers.csv", csv_bytes, blank),
        ("answers.xlsx", partial(_xlsx_bytes, "answers"), blank),
        ("points.xlsx", partial(_xlsx_bytes, "points"), points_table(job.key, blank, maxima)),
    )
    makeups, home = _makeups(job.key), job.folder.instructor
    return Written(tuple(_write_table(home / n, write, rows, makeups) for n, write, rows in tables))


def _class_list(key: Key) -> tuple[list[str], Rows]:
    """The headings that say whose a row is, and each student's cells under them.

    A sheet code lets `grade` tell this exam's table from another exam's.
    """
    if key.roster:
        return ["student", "name", "version"], [[each.id, shown_name(each)] for each in key.roster]
    if key.exam.versions:
        return ["student", "version"], []
    if not any(shown_name(entry.student) for entry in key.entries):
        return ["student", "sheet"], [[entry.student.id, entry.code] for entry in key.entries]
    rows = [[entry.student.id, entry.student.name, entry.code] for entry in key.entries]
    return ["student", "name", "sheet"], rows


def _answer_file(sheet: Sheet, exam: Exam, overrides: Path) -> str:
    return render(
        "blanks/answers.txt",
        overrides,
        title=" ".join(exam.title.split()),
        student=" ".join(f"{shown_name(sheet.student)} {sheet.student.id}".split()),
        versions=exam.versions,
        sheet=sheet,
        instruction=instruction,
    )


def _write_table(
    first: Path, encode: Callable[[Rows], bytes], table: Rows, makeups: set[str]
) -> Path:
    """Write the table. If it has been typed in, new students go in answers-2.csv, and so on."""
    heading, *students = table
    path, numbers = first, count(2)
    while (typed := _students_if_typed_in(path)) is not None:
        listed = {cell.lstrip("0") for cell in typed}
        students = [row for row in students if not _is_listed(row, listed, makeups)]
        if not students:
            return path
        path = first.with_stem(f"{first.stem}-{next(numbers)}")
    rows = ([*row, *[""] * (len(heading) - len(row))] for row in students)
    write_file(path, encode([heading, *rows]))
    return path


def _makeups(key: Key) -> set[str]:
    """The codes of the sheets that are not a student's first."""
    firsts = {entry.student.id: entry.code for entry in reversed(key.entries)}
    return {entry.code for entry in key.entries} - set(firsts.values())


def _is_listed(row: Sequence[str], listed: set[str], makeups: set[str]) -> bool:
    """Whether a table has the student's ID or, for a make-up, the sheet's code."""
    return next(filter(makeups.__contains__, row), row[0].lstrip("0")) in listed


def _students_if_typed_in(path: Path) -> set[str] | None:
    """The IDs, names and sheet codes in a table that somebody has typed in, or else None."""
    if not path.exists():
        return None
    try:
        rows = [r for t in read_tables(read_limited(path, limits.FILE_BYTES)) for r in t.rows]
    except UserError:
        return set()
    heading = rows[0].cells if rows else ()
    printed = len([*takewhile(("student", "name", "sheet").__contains__, heading)]) or 1
    filled = {i for row in rows[1:] for i, cell in enumerate(row.cells) if cell and i >= printed}
    if any(not rows[0][column].startswith(MAX_OF) for column in filled):
        return {cell for row in rows for cell in row.cells[:printed]}
    return None


def _xlsx_bytes(title: str, rows: Rows) -> bytes:
    """Every column is formatted as text, or a typed 7/27 would become a date."""
    out = io.BytesIO()
    with new_workbook(out) as book:
        sheet = add_sheet(book, title, student_columns=2 if "name" in rows[0] else 1)
        text = book.add_format({"num_format": _TEXT_FORMAT})
        bold = book.add_format(
            {"num_format": _TEXT_FORMAT, "bold": True, "bottom": 1, "text_wrap": True}
        )
        sheet.set_row(0, LINE_HEIGHT * max(len(wrap(each, _NARROWEST)) for each in rows[0]))
        for column, (heading, *cells) in enumerate(zip(*rows, strict=True)):
            longest = max(map(len, [*heading.split(), *cells]))
            sheet.set_column(column, column, max(longest + 2, _NARROWEST), text)
            sheet.write_string(0, column, heading, bold)
            for number, cell in enumerate(cells, 1):
                if cell:
                    sheet.write_string(number, column, cell, text)
    return out.getvalue()
