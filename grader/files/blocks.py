"""A pass over a zipped workbook's XML, for two things that calamine does not do.

It would fill memory with the empty cells between two distant ones, or with copies of one long
text, so the size is checked first. And it reads a formula that failed as empty, though
`=100-10/sqrt(pi)` fails only because a spreadsheet wants `PI()`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from posixpath import join, normpath
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from grader.files import limits

Failed = dict[tuple[int, int], str]  # by row and column, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ELEMENTS_IN_A_ROW = 200_000


class _Block(NamedTuple):
    """Cells that all hold the same."""

    sheet: int
    rows: range
    columns: range
    length: int  # of their text
    typed: str  # if it is a formula that failed


def survey(archive: ZipFile) -> dict[int, Failed]:
    """For each worksheet, what was typed in the cells that have an error or no computed value."""
    blocks = _ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive)
    failed: dict[int, Failed] = defaultdict(dict)
    current, earlier, height, width, text = 0, 0, 0, 0, 0
    for sheet, rows, columns, length, typed in blocks:
        if sheet != current:
            current, earlier, height, width = sheet, earlier + height * width, 0, 0
        if rows.stop > height or columns.stop > width:
            height, width = max(height, rows.stop), max(width, columns.stop)
            limits.check_extent(height, width, earlier)
        text += length * len(rows) * len(columns)
        limits.check(text, limits.FILE_BYTES, "bytes")
        if typed:
            failed[sheet].update(dict.fromkeys(product(rows, columns), typed))
    return failed


def _elements(xml: IO[bytes], *tags: str) -> Iterator[Element]:
    """The elements with these tags, each once it is complete, and none kept in memory."""
    since = 0
    for _, element in iterparse(xml):
        since += 1
        if element.tag.endswith(tags):
            yield element
            element.clear()
            since = 0
        elif since > _ELEMENTS_IN_A_ROW:
            limits.check(since, limits.COLUMNS, "columns")


def _xlsx(archive: ZipFile) -> Iterator[_Block]:
    parts = list(_xlsx_parts(archive))
    _glance(archive, parts)
    shared = [
        sum(map(len, text.itertext()))
        for part in archive.namelist()
        if part.lower() == "xl/sharedstrings.xml"
        for text in _elements(archive.open(part), "}si")
    ]
    for sheet, part in enumerate(parts):
        rows = range(0)
        for row in _elements(archive.open(part), "}row"):
            rows, columns = _numbered(int(row.get("r", rows.stop + 1))), range(0)
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                columns = _numbered(_column(letters) or columns.stop + 1)
                if len(cell):
                    length = shared[int(cell[-1].text or 0)] if cell.get("t") == "s" else 0
                    yield _Block(sheet, rows, columns, length, _xlsx_typed(cell))


def _glance(archive: ZipFile, parts: list[str]) -> None:
    """Counting closing tags refuses a huge workbook far sooner than parsing it would."""
    cells = 0
    for part in parts:
        xml = limits.unpacked(archive, part)
        cells += xml.count(b"</v>") + xml.count(b"</is>")
        limits.check(xml.count(b"</c></row>"), limits.ROWS, "rows")
        limits.check(cells, limits.CELLS, "cells")


def _xlsx_parts(archive: ZipFile) -> Iterator[str]:
    links = fromstring(limits.unpacked(archive, "xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    book = fromstring(limits.unpacked(archive, "xl/workbook.xml"))
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        yield normpath(join("/xl", targets[link])).lstrip("/")


def _numbered(number: int) -> range:
    return range(number - 1, number)


@cache
def _column(letters: str) -> int:
    return 26 * _column(letters[:-1]) + ord(letters[-1]) - ord("A") + 1 if letters else 0


def _xlsx_typed(cell: Element) -> str:
    kind = cell.get("t")
    if kind != "e" and not cell[0].tag.endswith("}f"):
        return ""
    formula, value = cell.findtext("{*}f"), cell.findtext("{*}v") or ""
    # Programs that write a formula without computing it leave its value empty, or 0.
    if formula and (kind == "e" or (kind != "str" and value in ("", "0"))):
        return "=" + formula.replace("_xlfn.", "")
    return value if kind == "e" else ""


def _ods(archive: ZipFile) -> Iterator[_Block]:
    sheet, rows = 0, range(0)
    for element in _elements(archive.open("content.xml"), f"{_TABLE}table-row", f"{_TABLE}table"):
        if element.tag == f"{_TABLE}table":
            sheet, rows = sheet + 1, range(0)
            continue
        rows, columns = _after(rows, element, "rows"), range(0)
        for cell in element:
            columns = _after(columns, cell, "columns")
            if len(cell) or {f"{_OFFICE}value-type", f"{_TABLE}formula"} & set(cell.attrib):
                spaces = sum(int(run.get(f"{_TEXT}c", 1)) for run in cell.iter(f"{_TEXT}s"))
                length = spaces + sum(map(len, cell.itertext()))
                yield _Block(sheet, rows, columns, length, _ods_typed(cell))


def _after(span: range, element: Element, axis: str) -> range:
    return range(span.stop, span.stop + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))


def _ods_typed(cell: Element) -> str:
    failed = cell.get(f"{_CALC}value-type") == "error" or not len(cell)
    formula = cell.get(f"{_TABLE}formula", "") if failed else ""
    return formula.removeprefix("of:").replace("COM.MICROSOFT.", "")
