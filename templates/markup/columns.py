"""Text in columns, for a font of fixed width."""

from collections.abc import Sequence
from itertools import zip_longest


def aligned(
    rows: Sequence[Sequence[str]], aligns: Sequence[str], *, gap: str, ruled: bool = False
) -> list[str]:
    from rich.cells import cell_len

    def padded(text: str, width: int, align: str) -> str:
        spare = width - cell_len(text)
        before = {"left": 0, "center": spare // 2, "right": spare}[align]
        return " " * before + text + " " * (spare - before)

    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    if ruled:
        rows = [rows[0], ["─" * width for width in widths], *rows[1:]]
    return [gap.join(map(padded, row, widths, aligns)).rstrip() for row in rows]
