"""A pass over a zipped workbook's XML, for two things that calamine does not do.

It would fill memory with the empty cells between two distant ones, so the extent is checked
first. And it reads a formula that failed as empty, though `=100-10/sqrt(pi)` fails only because
a spreadsheet wants `PI()`.
"""

from collections.abc import Iterator
from itertools import product
from posixpath import join, normpath
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from grader.files import limits

Address = tuple[str, int, int]  # worksheet, row and column, from 0
# A block of filled cells: its worksheet, rows and columns, and the text of a formula that failed.
_Block = tuple[str, range, range, str]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def survey(archive: ZipFile) -> dict[Address, str]:
    """What was typed in each cell that has an error or no computed value."""
    blocks = _ods(archive) if "content.xml" in archive.namelist() else _xlsx(archive)
    failed: dict[Address, str] = {}
    current, earlier, height, width = "", 0, 0, 0
    for sheet, rows, columns, typed in blocks:
        if sheet != current:
            current, earlier, height, width = sheet, earlier + height * width, 0, 0
        if rows.stop > height or columns.stop > width:
            height, width = max(height, rows.stop), max(width, columns.stop)
            limits.check_extent(height, width, earlier)
        if typed:
            failed.update(dict.fromkeys(product([sheet], rows, columns), typed))
    return failed


def _xlsx(archive: ZipFile) -> Iterator[_Block]:
    for sheet, part in _xlsx_parts(archive):
        row = -1
        for _, element in iterparse(archive.open(part)):
            if not element.tag.endswith("}row"):
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                column = _column(cell.get("r", "")) if "r" in cell.attrib else column + 1
                if len(cell):
                    yield sheet, range(row, row + 1), range(column, column + 1), _xlsx_typed(cell)
            element.clear()


def _xlsx_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        yield sheet.get("name", ""), normpath(join("/xl", targets[link])).lstrip("/")


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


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
    sheet, rows = "", range(0)
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            sheet, rows = element.get(f"{_TABLE}name", ""), range(0)
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            rows, columns = _after(rows, element, "rows"), range(0)
            for cell in element:
                columns = _after(columns, cell, "columns")
                if len(cell) or {f"{_OFFICE}value-type", f"{_TABLE}formula"} & set(cell.attrib):
                    yield sheet, rows, columns, _ods_typed(cell)
            element.clear()


def _after(span: range, element: Element, axis: str) -> range:
    return range(span.stop, span.stop + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))


def _ods_typed(cell: Element) -> str:
    failed = cell.get(f"{_CALC}value-type") == "error" or not len(cell)
    formula = cell.get(f"{_TABLE}formula", "") if failed else ""
    return formula.removeprefix("of:").replace("COM.MICROSOFT.", "")
