"""Counting a zipped workbook's tags, which refuses a huge one far sooner than parsing it would."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from zipfile import ZipFile

from grader.files import limits
from grader.files.blocks import ODS_PART, blocks, shared_parts, xlsx_parts

_ROW_END = re.compile(rb"</(?:\w+:(?:table-)?)?row>")
_VALUE = re.compile(rb"<(?:\w+:)?[vtp](?: [^<>]*+)?>\s*+[^<]")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>")
_MOST_BLANKS = 20  # different ones, such as nothing and a space


def glance(archive: ZipFile, vet: limits.Vet) -> None:
    cells = 0
    for sheet, xml in enumerate(_worksheets(archive)):
        cells += xml.count(b"</v>") + xml.count(b"</is>")
        limits.check(cells, limits.CELLS, "cells")
        filled = sum(map(bool, map(_VALUE.search, _ROW_END.split(xml))))
        limits.check(filled, limits.ROWS, "rows")
        vet(filled, _rows(archive, sheet))


def _worksheets(archive: ZipFile) -> Iterator[bytes]:
    """The XML of each, less any value that only points to a blank among the shared texts."""
    if ODS_PART in archive.namelist():
        yield from limits.unpacked(archive, ODS_PART).split(b"</table:table>")
        return
    shared = b"".join(limits.unpacked(archive, part) for part in shared_parts(archive))
    texts = _SHARED_END.split(shared)[:-1]
    blanks = [b"%d" % index for index, text in enumerate(texts) if not _VALUE.search(text)]
    pointer = re.compile(rb"v>(?:%s)<" % b"|".join(blanks[:_MOST_BLANKS]))
    for part in xlsx_parts(archive):
        xml = limits.unpacked(archive, part)
        yield pointer.sub(b"v><", xml) if blanks else xml


def _rows(archive: ZipFile, sheet: int) -> Iterator[list[str]]:
    """A row that is repeated comes once."""
    own = takewhile(lambda block: block.sheet == sheet, blocks(archive, sheet))
    for _, row in groupby(own, lambda block: block.rows):
        cells: list[str] = []
        for block in row:
            limits.check(block.columns.stop, limits.COLUMNS, "columns")
            cells += [""] * (block.columns.start - len(cells)) + [block.text] * len(block.columns)
        yield cells
