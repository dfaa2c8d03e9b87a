"""The tables of values at the end of a worksheet."""

from dataclasses import replace
from functools import cache
from math import ceil

from markupsafe import Markup

from problems.formula.tables import printed_table
from problems.sheet import TableName
from templates.markup.writer import Writer
from templates.paper.template_values import Row, Table


@cache
def reference_tables(name: TableName, writer: Writer, halved: bool) -> tuple[Table, ...]:
    """One table, or its left and right halves for a page that is too narrow for it."""
    printed = printed_table(name)
    title, note = written_row((printed.title, printed.note), writer)
    rows = tuple(written_row(row, writer) for row in printed.rows)
    whole = Table(title, note, written_row(printed.head, writer), rows, len(set(printed.head)))
    if not halved:
        return (whole,)
    count = len(whole.head)
    if whole.group == count:  # its first column is the only one to look up, so both halves need it
        middle = 1 + count // 2
        halves = [[*range(middle)], [0, *range(middle, count)]]
    else:
        middle = whole.group * ceil(count / whole.group / 2)
        halves = [[*range(middle)], [*range(middle, count)]]
    left, right = (_columns(whole, half) for half in halves)
    return left, replace(right, title=title + ", continued")


def _columns(table: Table, kept: list[int]) -> Table:
    head, *rows = (tuple(row[index] for index in kept) for row in (table.head, *table.rows))
    return replace(table, head=head, rows=tuple(rows), group=min(table.group, len(kept)))


def written_row(cells: Row, writer: Writer) -> Row:
    return tuple(Markup(writer.inline(cell)) for cell in cells)
