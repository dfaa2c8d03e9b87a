"""Where the cells of an xlsx or ods workbook are, from its XML."""

from collections.abc import Iterator
from functools import cache
from posixpath import join, normpath
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from grader.files import limits

ODS_PART = "content.xml"

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ELEMENTS_IN_A_ROW = 200_000


class Block(NamedTuple):
    """A rectangle of cells with the same content."""

    sheet: int
    rows: range
    columns: range
    length: int  # that each of them adds to memory
    typed: str  # if it is a formula that failed


def blocks(archive: ZipFile) -> Iterator[Block]:
    return _ods(archive) if ODS_PART in archive.namelist() else _xlsx(archive)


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


def _xlsx(archive: ZipFile) -> Iterator[Block]:
    shared = [
        sum(map(len, text.itertext()))
        for part in _shared_parts(archive)
        for text in _elements(archive.open(part), "}si")
    ]
    for sheet, part in enumerate(_xlsx_parts(archive)):
        rows = range(0)
        for row in _elements(archive.open(part), "}row"):
            rows, columns = _numbered(int(row.get("r", rows.stop + 1))), range(0)
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                columns = _numbered(_column_number(letters) or columns.stop + 1)
                if len(cell):
                    length = shared[int(cell[-1].text or 0)] if cell.get("t") == "s" else 0
                    yield Block(sheet, rows, columns, length, _xlsx_typed(cell))


def _shared_parts(archive: ZipFile) -> list[str]:
    return [part for part in archive.namelist() if part.lower() == "xl/sharedstrings.xml"]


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
def _column_number(letters: str) -> int:
    return 26 * _column_number(letters[:-1]) + ord(letters[-1]) - ord("A") + 1 if letters else 0


def _xlsx_typed(cell: Element) -> str:
    kind = cell.get("t")
    if kind != "e" and not cell[0].tag.endswith("}f"):
        return ""
    formula, value = cell.findtext("{*}f"), cell.findtext("{*}v") or ""
    # Programs that write a formula without computing it leave its value empty, or 0.
    if formula and (kind == "e" or (kind != "str" and value in ("", "0"))):
        return "=" + formula.replace("_xlfn.", "")
    return value if kind == "e" else ""


def _ods(archive: ZipFile) -> Iterator[Block]:
    sheet, rows = 0, range(0)
    for element in _elements(archive.open(ODS_PART), f"{_TABLE}table-row", f"{_TABLE}table"):
        if element.tag == f"{_TABLE}table":
            sheet, rows = sheet + 1, range(0)
            continue
        rows, columns = _after(rows, element, "rows"), range(0)
        for cell in element:
            columns = _after(columns, cell, "columns")
            if len(cell) or {f"{_OFFICE}value-type", f"{_TABLE}formula"} & set(cell.attrib):
                spaces = sum(int(run.get(f"{_TEXT}c", 1)) for run in cell.iter(f"{_TEXT}s"))
                length = spaces + sum(map(len, cell.itertext()))
                yield Block(sheet, rows, columns, length, _ods_typed(cell))


def _after(span: range, element: Element, axis: str) -> range:
    return range(span.stop, span.stop + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))


def _ods_typed(cell: Element) -> str:
    failed = cell.get(f"{_CALC}value-type") == "error" or not len(cell)
    formula = cell.get(f"{_TABLE}formula", "") if failed else ""
    return formula.removeprefix("of:").replace("COM.MICROSOFT.", "")
