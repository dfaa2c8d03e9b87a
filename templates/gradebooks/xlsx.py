"""What riskdrill's Excel workbooks share: repeatable bytes, and a layout for screen and print."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, BinaryIO

LINE_HEIGHT = 15  # points. LibreOffice does not make a row taller for text that wraps.


@contextmanager
def new_workbook(out: BinaryIO) -> Iterator[Any]:
    from xlsxwriter import Workbook

    with Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # else it has the time of day
        yield book


def add_sheet(book: Any, name: str, student_columns: int) -> Any:
    """A worksheet that keeps its headings and its first columns in view, and on every page."""
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, student_columns)
    sheet.repeat_rows(0)
    sheet.repeat_columns(0, student_columns - 1)
    sheet.set_landscape()
    sheet.hide_gridlines(0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return sheet
