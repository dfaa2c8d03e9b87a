"""A pass over a zipped workbook, for two things that calamine does not do.

It would fill memory with the empty cells between two distant ones, or with copies of one long
text, so the size is checked first. And it reads a formula that failed as empty, though
`=100-10/sqrt(pi)` fails only because a spreadsheet wants `PI()`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from zipfile import ZipFile

from grader.files import limits
from grader.files.blocks import ODS_PART, blocks, xlsx_parts

Failed = dict[tuple[int, int], str]  # by row and column, from 0

_ROW_END = re.compile(rb"</(?:table:table-)?row>")
_VALUE_END = re.compile(rb"</(?<=[^>]</)(?:v|t|text:p)>")


def survey(archive: ZipFile, vet: limits.Vet) -> dict[int, Failed]:
    """For each worksheet, what was typed in the cells that have an error or no computed value."""
    _glance(archive, vet)
    failed: dict[int, Failed] = defaultdict(dict)
    current, earlier, height, width, text = 0, 0, 0, 0, 0
    for sheet, rows, columns, _, length, typed in blocks(archive):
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


def _glance(archive: ZipFile, vet: limits.Vet) -> None:
    """Counting closing tags refuses a huge workbook far sooner than parsing it would."""
    cells = 0
    for sheet, xml in enumerate(_worksheets(archive)):
        cells += xml.count(b"</v>") + xml.count(b"</is>")
        limits.check(cells, limits.CELLS, "cells")
        filled = sum(map(bool, map(_VALUE_END.search, _ROW_END.split(xml))))
        limits.check(filled, limits.ROWS, "rows")
        vet(filled, _rows(archive, sheet))


def _worksheets(archive: ZipFile) -> Iterable[bytes]:
    if ODS_PART in archive.namelist():
        return limits.unpacked(archive, ODS_PART).split(b"</table:table>")
    return (limits.unpacked(archive, part) for part in xlsx_parts(archive))


def _rows(archive: ZipFile, sheet: int) -> Iterator[list[str]]:
    """A row that is repeated comes once."""
    own = (block for block in blocks(archive) if block.sheet == sheet)
    for _, row in groupby(own, lambda block: block.rows):
        cells: list[str] = []
        for block in row:
            limits.check(block.columns.stop, limits.COLUMNS, "columns")
            cells += [""] * (block.columns.start - len(cells)) + [block.text] * len(block.columns)
        yield cells
