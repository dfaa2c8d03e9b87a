"""A figure sketched in Braille dots, two across and four down to a character."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from problems.sheet import Figure
from templates.markup.plot import Axis, Plot, Shape, plot

ROWS = 18

_BRAILLE = 0x2800
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row

Dot = tuple[int, int]


def chart(figure: Figure, width: int) -> str:
    layout = plot(figure)
    margin = max(len(label) for _, label in layout.y_ticks)
    columns = width - margin - 8
    cells = _cells(figure, layout, columns)
    labels = {_down(layout, at) // 4: label for at, label in layout.y_ticks}
    lines = [figure.y_label]
    for row in range(ROWS):
        axis = f"{labels[row]:>{margin}} ┤" if row in labels else f"{'':>{margin}} │"
        lines.append(axis + "".join(cells.get((column, row), " ") for column in range(columns + 4)))
    ticks = {_dots(layout.x, at, 2 * columns) // 2: label for at, label in layout.x_ticks}
    axis = "".join("┬" if column in ticks else "─" for column in range(columns))
    below = ""
    for column, label in ticks.items():
        start = margin + 2 + column - len(label) // 2
        below = below.ljust(start) + label if start > len(below) else below
    lines += [f"{'':>{margin}} └{axis}", below, figure.x_label.center(width)]
    lines += [f"{n}: {each.label}" for n, each in enumerate(figure.series, 1) if each.label]
    lines += [f"┊ at {rule.x:g}: {rule.label}" for rule in figure.rules]
    return "\n".join(line.rstrip() for line in lines)


def _cells(figure: Figure, layout: Plot, columns: int) -> dict[Dot, str]:
    bits: dict[Dot, int] = defaultdict(int)
    numbers = {}
    for number, (series, shape) in enumerate(zip(figure.series, layout.shapes, strict=True), 1):
        dots = list(_drawn(shape, layout, columns))
        for x, y in dots:
            bits[x // 2, y // 4] |= _BITS[x % 2][y % 4]
        if series.label and dots:
            x, y = min(dots, key=lambda dot: (dot[1], -dot[0]))  # beside the series' top
            numbers[x // 2 + 2, y // 4] = str(number % 10)
    ruled = [_dots(layout.x, flag.at, 2 * columns) // 2 for flag in layout.flags]
    rules = {(column, row): "┊" for column in ruled for row in range(ROWS)}
    return rules | {cell: chr(_BRAILLE + value) for cell, value in bits.items()} | numbers


def _drawn(shape: Shape, layout: Plot, columns: int) -> Iterator[Dot]:
    shift = shape.bar_width / 2 if shape.kind == "bars" else 0
    dots = [(_dots(layout.x, x + shift, 2 * columns), _down(layout, y)) for x, y in shape.points]
    if shape.kind == "curve":
        segments = list(pairwise(dots))
    else:
        floor = _down(layout, layout.y.at(0))
        segments = [((x, floor if shift else y), (x, y)) for x, y in dots]
    for (x0, y0), (x1, y1) in segments:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            yield round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)


def _dots(axis: Axis, pixel: float, count: int) -> int:
    return round((pixel - axis.start) / (axis.end - axis.start) * (count - 1))


def _down(layout: Plot, pixel: float) -> int:
    return 4 * ROWS - 1 - _dots(layout.y, pixel, 4 * ROWS)
