"""A zipped workbook's rows, picked out by pattern far sooner than its XML could be parsed.

They serve only to refuse huge workbooks early. A date is still its number, a long text is cut,
and a cell that is written in an unusual way is missed, so `survey` has the last word.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import unescape
from itertools import groupby, repeat
from operator import itemgetter
from zipfile import ZipFile

from grader.files import limits
from grader.files.blocks import ODS_PART, column_number, shared_parts, xlsx_parts
from grader.files.text import TAG

_KEPT = 100  # characters of a text that any number of cells may repeat
_HEAD, _HEADINGS, _STRIDE = 1_000, 40, 4  # rows
_PREFIX = re.compile(r"<(\w{1,20}:)(?:worksheet|sst)\b")
_XLSX_ROW = re.compile(r'<row r="(\d{1,9})"')
_XLSX_CELL = re.compile(
    r'<c(?: r="([A-Z]{1,3}+)[0-9]++"|)([^<>]*+)>\s*+'
    r"<(?:v>|is>\s*+<t[^<>]*+>|f[^<>]*+>(?:[^<]*+</f>)?\s*+<v>)([^<]++)"
)
_ODS_ROW = re.compile(r"<table:table-row\b([^<>/]*+)>")
_ODS_CELL = re.compile(
    r"<table:(?:covered-)?table-cell([^<>]*+)>(?:\s*+(?:<text:[^<>]*+>)+([^<]*+))?"
)
_REPEATED = re.compile(r'-repeated="(\d{1,9})"')

RawRows = Iterator[Sequence[str]]  # of one table, untrimmed, and perhaps empty
# Given a large table's first rows and a sample of them, whether such a sample of all will do.
Suffices = Callable[[RawRows, RawRows], bool]

_Numbered = Iterator[tuple[int, list[str]]]


def glance(archive: ZipFile, suffices: Suffices | None) -> Iterator[RawRows]:
    """Each worksheet that is not empty. The limits are checked as its rows are come to."""
    if ODS_PART in archive.namelist():
        return _tables(map(_ods_rows, _xml(archive, ODS_PART).split("</table:table>")))
    shared = _shared_texts(archive)

    def parsed(rows: list[str]) -> RawRows:
        return map(itemgetter(1), _xlsx_rows(rows, shared))

    def needed(rows: list[str]) -> _Numbered:
        head = rows[:_HEAD]
        if suffices and len(rows) > _HEAD and suffices(parsed(head), parsed(_sample(head))):
            rows = _sample(rows)
        return _xlsx_rows(rows, shared)

    sheets = [_xml(archive, part).split("</row>") for part in dict.fromkeys(xlsx_parts(archive))]
    return _tables(map(needed, sheets))


def _sample(rows: list[str]) -> list[str]:
    return rows[:_HEADINGS] + rows[_HEADINGS::_STRIDE]


def _tables(sheets: Iterable[_Numbered]) -> Iterator[RawRows]:
    return (map(itemgetter(1), own) for _, own in groupby(_measured(sheets), itemgetter(0)))


def _measured(sheets: Iterable[_Numbered]) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the index of its worksheet, for as long as they fit the limits."""
    earlier = 0
    for sheet, rows in enumerate(sheets):
        height = width = room = 0
        for height, cells in rows:
            if len(cells) > width or height > room:
                width = max(width, len(cells))
                limits.check_extent(height, width, earlier)
                room = min((limits.CELLS - earlier) // width, limits.ROWS)
            if cells:
                yield sheet, cells
        earlier += height * width


def _xml(archive: ZipFile, part: str) -> str:
    """Without the prefix that some of Microsoft's programs give every tag."""
    xml = limits.unpacked(archive, part).decode(errors="replace")
    if prefix := _PREFIX.search(xml, 0, 200):
        return xml.replace(f"<{prefix[1]}", "<").replace(f"</{prefix[1]}", "</")
    return xml


def _shared_texts(archive: ZipFile) -> dict[str, str]:
    xml = "".join(_xml(archive, part) for part in shared_parts(archive))
    limits.check(xml.count("<si"), limits.CELLS, "cells")
    texts = TAG.sub("", re.sub("</si>|<si ?/>", "\0", xml)).split("\0")
    return {str(index): unescape(text.strip()[:_KEPT]) for index, text in enumerate(texts)}


def _xlsx_rows(rows: list[str], shared: dict[str, str]) -> _Numbered:
    """Rows are counted, which misses empty ones, and then the last one's true number is given."""
    last = ""
    for number, row in enumerate(rows, 1):
        cells: list[str] = []
        for letters, attributes, text in _XLSX_CELL.findall(row):
            if (gap := column_number(letters) - len(cells) - 1) > 0:
                cells += [""] * gap
            cells.append(shared.get(text, "") if 't="s"' in attributes else text)
        if cells:
            last = row
            yield number, cells
    if stated := _XLSX_ROW.search(last):
        yield int(stated[1]), []


def _ods_rows(xml: str) -> _Numbered:
    number = 0
    for row in xml.split("</table:table-row>"):
        first = number + 1
        number += _repeats(opening[1]) if (opening := _ODS_ROW.search(row)) else 1
        cells: list[str] = []
        column = 0
        for attributes, text in _ODS_CELL.findall(row):
            start, column = column, column + _repeats(attributes)
            if text:
                limits.check(column, limits.COLUMNS, "columns")
                cells += [""] * (start - len(cells)) + [text[:_KEPT]] * (column - start)
        if cells:
            yield from zip(range(first, number + 1), repeat(cells))


def _repeats(attributes: str) -> int:
    return int(stated[1]) if (stated := _REPEATED.search(attributes)) else 1
