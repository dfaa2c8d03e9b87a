"""A figure sketched in Braille dots, two across and four down to a character."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from problems.sheet import Figure
from templates.markup.plot import Plot, Shape, plot

ROWS = 18  # roughly

_BRAILLE = 0x2800
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row

Dot = tuple[int, int]


class _Grid:
    """Converts a plot's pixels to dots, so that each tick is in the middle of its label's row."""

    def __init__(self, layout: Plot, columns: int) -> None:
        self.layout, self.columns = layout, columns
        top, bottom = layout.y.end, layout.y.start
        ticks = sorted(at for at, _ in layout.y_ticks)
        step = (ticks[-1] - ticks[0]) / (len(ticks) - 1) if len(ticks) > 1 else bottom - top
        self._row = step / max(round(ROWS * step / (bottom - top)), 1)
        self._top = ticks[0] - self._row * (round((ticks[0] - top) / self._row) + 0.5)
        self.rows = self.down(bottom) // 4 + 1

    def across(self, pixel: float) -> int:
        axis = self.layout.x
        return round((pixel - axis.start) / (axis.end - axis.start) * (2 * self.columns - 1))

    def down(self, pixel: float) -> int:
        return math.floor(4 * (pixel - self._top) / self._row)


def chart(figure: Figure, width: int) -> str:
    layout = plot(figure)
    margin = max(len(label) for _, label in layout.y_ticks)
    grid = _Grid(layout, columns=width - margin - 8)
    cells = _cells(grid)
    labels = {grid.down(at) // 4: label for at, label in layout.y_ticks}
    lines = [figure.y_label]
    for row in range(grid.rows):
        axis = f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}"
        lines.append(axis + "".join(cells.get((at, row), " ") for at in range(grid.columns + 4)))
    lines += [*_x_axis(grid, margin), figure.x_label.center(width)]
    lines += [f"{n}: {each.key.text}" for n, each in enumerate(layout.shapes, 1) if each.key]
    lines += [f"┊ at {rule.x:g}: {rule.label}" for rule in figure.rules]
    return "\n".join(line.rstrip() for line in lines)


def _x_axis(grid: _Grid, margin: int) -> tuple[str, str]:
    ticks = {grid.across(at) // 2: label for at, label in grid.layout.x_ticks}
    axis = "".join("┬" if column in ticks else "─" for column in range(grid.columns))
    labels = ""
    for column, label in ticks.items():
        start = margin + 2 + column - len(label) // 2
        labels = labels.ljust(start) + label if start > len(labels) else labels
    return f"{'':>{margin}} └{axis}", labels


def _cells(grid: _Grid) -> dict[Dot, str]:
    """The character at each (column, row) of the plot that is not blank."""
    bits: dict[Dot, int] = defaultdict(int)
    numbers = {}
    for number, shape in enumerate(grid.layout.shapes, 1):
        dots = list(_dots(shape, grid))
        for x, y in dots:
            bits[x // 2, y // 4] |= _BITS[x % 2][y % 4]
        if shape.key and dots:
            x, y = min(dots, key=lambda dot: (dot[1], -dot[0]))  # beside the series' top
            numbers[x // 2 + 2, y // 4] = str(number % 10)
    ruled = [grid.across(rule.at) // 2 for rule in grid.layout.rules]
    rules = {(column, row): "┊" for column in ruled for row in range(grid.rows)}
    return rules | {cell: chr(_BRAILLE + value) for cell, value in bits.items()} | numbers


def _dots(shape: Shape, grid: _Grid) -> Iterator[Dot]:
    shift = shape.bar_width / 2 if shape.kind == "bars" else 0
    dots = [(grid.across(x + shift), grid.down(y)) for x, y in shape.points]
    if shape.kind == "curve":
        segments = list(pairwise(dots))
    else:
        floor = grid.down(grid.layout.y.at(0))
        segments = [((x, floor if shift else y), (x, y)) for x, y in dots]
    for line in shape.outlines:
        segments += pairwise((grid.across(x), grid.down(y)) for x, y in line)
    for (x0, y0), (x1, y1) in segments:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            yield round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
