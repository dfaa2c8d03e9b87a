"""Cutting a class list that was pasted from an email or a page into rows and cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.files.tables import Row, Table

# Two things in one cell, as in a list pasted from an email or a page.
_NAME_AND_EMAIL = re.compile(r"([^<>\d]*)<([^<>\s]+)>[,;]?")
_ID_AND_NAME = re.compile(r"(?=\w*\d)(\w+)[.):]? +([^\d@]+)")


def split_single_column(table: Table) -> Table:
    """Cut a table of one column at its colons or bars, if every row has as many."""
    if all(len(row.cells) == 1 for row in table.rows):
        for mark in "|:":
            counts = {row[0].count(mark) for row in table.rows}
            if len(counts) == 1 and counts != {0}:
                cut = (row[0].strip("|").split(mark) for row in table.rows)
                cells = (tuple(map(str.strip, each)) for each in cut)
                return replace(table, rows=[*map(Row, (row.number for row in table.rows), cells)])
    return table


def split_pasted_cells(rows: Sequence[Row]) -> list[Row]:
    """A row for each student and a cell for each thing, from `Ann <a@b.edu>; Bo <b@b.edu>`."""
    if len(rows) == 1 and all("@" in cell for cell in rows[0].cells):
        rows = [Row(rows[0].number, (cell,)) for cell in rows[0].cells]
    for pattern in (_NAME_AND_EMAIL, _ID_AND_NAME):
        found = [pattern.fullmatch(", ".join(filter(None, row.cells))) for row in rows]
        if rows and all(found[1:] or found):  # the first may be a heading
            pairs = zip(rows, found, strict=True)
            return [Row(row.number, match.groups()) if match else row for row, match in pairs]
    return list(rows)
