"""A term as an Excel workbook. Text is written as text, so that no cell is a formula."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime

from grader.term.records import Score, State, Term
from templates.term.progress import Progress

Cell = str | float | Score | None
Rows = Iterator[Sequence[Cell]]

_WIDEST = 70  # characters


def workbook_bytes(term: Term, progress: Progress) -> bytes:
    from xlsxwriter import Workbook

    sheets = {
        "Term": _totals(term),
        "Scores": _scores(term),
        "Topics": _topics(term, progress),
        "Doubts": _doubts(term),
    }
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        bold = book.add_format({"bold": True, "bottom": 1})
        right = book.add_format({"align": "right"})
        dropped = book.add_format({"align": "right", "font_strikeout": True, "font_color": "gray"})
        for name, lazy in sheets.items():
            sheet, rows = book.add_worksheet(name), list(lazy)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    style = bold if y == 0 else None
                    if isinstance(cell, Score):
                        style = dropped if cell.dropped else right
                    if isinstance(value := _value(cell), str):
                        sheet.write_string(y, x, value, style)
                    elif value is not None:
                        sheet.write_number(y, x, value, style)
            for x, column in enumerate(zip(*rows, strict=True)):
                longest = max(len(str(_value(cell))) for cell in column)
                sheet.set_column(x, x, min(longest, _WIDEST) + 3)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
            sheet.ignore_errors({"number_stored_as_text": "A1:B1048576"})
    return out.getvalue()


def _value(cell: Cell) -> str | float | None:
    if isinstance(cell, Score):
        return _value(cell.percent) if cell.state is State.MARKED else cell.state.value
    return round(cell, 2) if isinstance(cell, float) else cell


def _totals(term: Term) -> Rows:
    yield ["student", "name", "email", "total %", *(f"{exam.name} %" for exam in term.exams)]
    for each in term.students:
        total = Score("", each.state, each.total)
        yield [each.student.id, each.student.name, each.student.email, total, *each.scores]


def _scores(term: Term) -> Rows:
    heading = ["student", "name", "exam", "state", "score", "max", "days late", "penalty %"]
    yield [*heading, "counts as %", "dropped"]
    for each in term.students:
        for s in each.scores:
            points: list[Cell] = [s.score, s.max, s.days_late or None, s.penalty or None, s.percent]
            if s.state is State.HELD:  # a provisional score is in no gradebook
                points = [None] * len(points)
            dropped = "dropped" if s.dropped else None
            yield [each.student.id, each.student.name, s.exam, s.state.value, *points, dropped]


def _topics(term: Term, progress: Progress) -> Rows:
    yield ["student", "name", *(f"{topic} %" for topic in progress.topics)]
    for each, percents in zip(term.students, progress.by_student, strict=True):
        yield [each.student.id, each.student.name, *percents]


def _doubts(term: Term) -> Rows:
    yield ["student", "exam", "kind", "reason"]
    yield from ([each.student, each.exam, each.kind, each.reason] for each in term.doubts)
