"""Checking a zipped workbook's size and finding its failed formulas, as calamine does neither.

calamine would fill memory with the empty cells between two distant ones, or with copies of one
long text, so the size is checked first. It also reads a failed formula as empty, though
`=100-10/sqrt(pi)` fails only because a spreadsheet wants `PI()`.
"""

from collections import defaultdict
from itertools import product
from zipfile import ZipFile

from grader.files import limits
from grader.files.workbook_xml import blocks

FailedCells = dict[tuple[int, int], str]  # by row and column, from 0


def check_workbook(archive: ZipFile) -> dict[int, FailedCells]:
    """For each worksheet, what was typed in the cells that have an error or no computed value."""
    failed: dict[int, FailedCells] = defaultdict(dict)
    current, earlier, height, width, text = 0, 0, 0, 0, 0
    for sheet, rows, columns, length, typed in blocks(archive):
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
