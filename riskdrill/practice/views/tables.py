"""A problem's printed tables in the terminal, whole or one row at a time."""

import re
from fractions import Fraction

from problems.formula.rounding import fixed
from problems.formula.tables import Z_PLACES, printed_table
from problems.sheet import TableName, Variant
from riskdrill import terminal
from riskdrill.practice.views.problem import note
from templates.markup.columns import aligned
from templates.markup.plain import PLAIN


def show_tables(variant: Variant, wanted: str) -> None:
    shown = [(name, rows) for name in variant.tables if len(rows := _rows(name, wanted)) > 1]
    if not shown:
        note("The tables have no such row." if variant.tables else "This problem needs no table.")
    for name, rows in shown:
        table = printed_table(name)
        cells = [[PLAIN.inline(cell) for cell in row] for row in rows]
        terminal.show()
        terminal.say(terminal.prose(table.title), "cyan", bold=True)
        terminal.say(terminal.prose(table.note), "dim")
        gap = "  " if name == "a" else " "
        terminal.show("\n".join(aligned(cells, ["right"] * len(rows[0]), gap=gap, ruled=True)))


def _rows(name: TableName, wanted: str) -> list[tuple[str, ...]]:
    """A table's head, then all its rows or the one that holds the wanted z, M or df."""
    table = printed_table(name)
    if not wanted:
        return [table.head, *table.rows]
    if name == "a":
        pairs = [row[at : at + 2] for row in table.rows for at in range(0, len(row), 2)]
        return [table.head[:2], *(pair for pair in pairs if pair[0] == wanted.replace(",", ""))]
    if name not in ("Phi", "phi"):
        return [table.head, *(row for row in table.rows if row[0].split(",")[0] == wanted)]
    z = re.fullmatch(r"[-−]?(\d?[.,]?\d{1,20})", wanted)
    heading = z and fixed(Fraction(z[1].replace(",", ".")), Z_PLACES)[:-1]
    return [table.head, *(row for row in table.rows if row[0] == heading)]
