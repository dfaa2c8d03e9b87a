"""What the printed tables have in common."""

from dataclasses import dataclass

from problems.formula.tree import FormulaError


class OffTableError(FormulaError):
    """A look-up that the printed table cannot answer."""


@dataclass(frozen=True)
class PrintedTable:
    """Every text is Markdown. The first cell of a row is its heading."""

    title: str
    note: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
