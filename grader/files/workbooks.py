"""The cells of xlsx, xls and ods workbooks, as the text that a spreadsheet shows."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from itertools import chain
from typing import TYPE_CHECKING

from grader.files import limits
from grader.files.text import NOT_READABLE
from grader.files.workbook_check import FailedCells, check_workbook
from grader.files.workbook_xml import ODS_PART
from problems.errors import UserError

if TYPE_CHECKING:
    import xlrd

Cells = list[list[str]]

_XLS = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\x03\x04"
_MAIN_PARTS = {"xl/workbook.xml", ODS_PART}


def is_workbook(content: bytes) -> bool:
    """Whether the file starts as a workbook does. Any other zip does too."""
    return content.startswith((_XLS, _ZIP))


def worksheets(content: bytes) -> dict[str, Cells]:
    with _reporting_damage():
        return (_xls if content.startswith(_XLS) else _zipped)(content)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (UserError, KeyboardInterrupt):
        raise
    except BaseException as error:  # damage shows as any type, down to a panic in Rust
        raise UserError(
            f"It is damaged, locked with a password or not a spreadsheet ({error}). "
            "Save it again as .xlsx or .csv."
        ) from error


def _archive(content: bytes) -> zipfile.ZipFile:
    limits.check(content.count(limits.ZIP_ENTRY), limits.ZIP_FILES, "files")
    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check(sum(part.file_size for part in archive.infolist()), limits.FILE_BYTES, "bytes")
    if _MAIN_PARTS.isdisjoint(archive.namelist()):
        raise UserError(NOT_READABLE)
    return archive


def _zipped(content: bytes) -> dict[str, Cells]:
    from python_calamine import CalamineWorkbook

    with _archive(content) as archive:
        failed = check_workbook(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    found = {}
    for index, name in enumerate(book.sheet_names):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        found[name] = _cells(sheet.to_python(skip_empty_area=False), failed[index])
    return found


def _cells(values: Iterable[Iterable[object]], failed: FailedCells) -> Cells:
    cells = [list(map(_text, row)) for row in values]
    for (row, column), typed in failed.items():
        cells += ([] for _ in range(len(cells), row + 1))
        cells[row] += [""] * (column + 1 - len(cells[row]))
        cells[row][column] = typed
    return cells


def _xls(content: bytes) -> dict[str, Cells]:
    """An Excel 97 workbook's cells, by xlrd: calamine gives a failed formula as an empty cell."""
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        return _text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    book = _xls_book(content)
    return {sheet.name: [[*map(text, row)] for row in sheet.get_rows()] for sheet in book}


def _xls_book(content: bytes) -> "xlrd.Book":
    import xlrd

    if len(content) > limits.XLS_BYTES:
        most = limits.XLS_BYTES // limits.MEGABYTE
        raise limits.TooLarge(f"An .xls file may be {most} MB. Save it as .xlsx or .csv.")
    book = xlrd.open_workbook(
        file_contents=content, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    cells = size = 0
    for sheet in book:
        limits.check_extent(sheet.nrows, sheet.ncols, cells)
        cells += sheet.nrows * sheet.ncols
        values = chain.from_iterable(map(sheet.row_values, range(sheet.nrows)))
        size += sum(len(value) for value in values if isinstance(value, str))
        limits.check(size, limits.FILE_BYTES, "bytes")
    return book


def _text(value: object) -> str:
    """A cell as text. A number has the 15 digits that a spreadsheet shows: 1000, not 1000.0."""
    if isinstance(value, float):
        return format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, datetime):
        return str(value.replace(microsecond=0)).removesuffix(" 00:00:00")
    return str(value)
