"""A term as an Excel workbook. Text is written as text, so that no cell is a formula."""

import io
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from grader.term.records import Score, State, Term
from templates.gradebooks.xlsx import LINE_HEIGHT, add_sheet, new_workbook
from templates.term.progress import Progress

Cell = str | float | Score | None
Rows = Iterator[Sequence[Cell]]

_WIDEST, _MARGIN = 70, 5  # of a column, in characters


def workbook_bytes(term: Term, progress: Progress) -> bytes:
    out = io.BytesIO()
    with new_workbook(out) as book:
        _write_sheet(book, "Term", [*_totals(term)])
        _write_sheet(book, "Scores", [*_scores(term)])
        _write_sheet(book, "Topics", [*_topics(term, progress)])
        _write_sheet(book, "Doubts", [*_doubts(term)])
    return out.getvalue()


def _write_sheet(book: Any, name: str, rows: Sequence[Sequence[Cell]]) -> None:
    sheet = add_sheet(book, name, student_columns=2)
    sheet.fit_to_pages(1, 0)
    for y, row in enumerate(rows):
        if (lines := max(len(wrap(c, _WIDEST)) for c in row if isinstance(c, str))) > 1:
            sheet.set_row(y, LINE_HEIGHT * lines)
    sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    for x, (heading, *cells) in enumerate(zip(*rows, strict=True)):
        is_text = all(isinstance(cell, str | None) for cell in cells)
        # An indent keeps a heading clear of its filter button, and a number clear of the next cell.
        style: dict[str, object] = (
            {"text_wrap": True} if is_text else {"align": "right", "indent": 2}
        )
        style |= {"valign": "top", "num_format": "0.00" if str(heading).endswith("%") else 0}
        usual = book.add_format(style)
        dropped = book.add_format(style | {"font_strikeout": True, "font_color": "gray"})
        sheet.write_string(0, x, heading, book.add_format(style | {"bold": True, "bottom": 1}))
        for y, cell in enumerate(cells, 1):
            if (value := _value(cell)) is not None:
                write = sheet.write_string if isinstance(value, str) else sheet.write_number
                write(y, x, value, dropped if isinstance(cell, Score) and cell.dropped else usual)
        longest = max(len(str(_value(cell))) for cell in (heading, *cells))
        sheet.set_column(x, x, min(longest, _WIDEST) + _MARGIN)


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
