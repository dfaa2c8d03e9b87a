"""Where everything in a figure goes, in pixels from the top left."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from problems.sheet import Figure, Series
from templates.markup import plot_outlines
from templates.markup.plot_axes import (
    DIGIT_WIDTH,
    Axis,
    Tick,
    fitting_ticks,
    grid_lines,
    round_step,
    round_values,
    tick_labels,
)
from templates.markup.plot_labels import Label, RuleLabel, legend, rule_labels
from templates.markup.plot_outlines import Point

WIDTH, HEIGHT = 470, 290


class Shape(NamedTuple):
    kind: str
    points: list[Point]  # a bar's is its top left corner
    key: Label | None
    bar_width: float
    outlines: list[list[Point]]  # of a histogram, a box or error bars


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_grid: list[float]
    y_grid: list[float]
    shapes: list[Shape]
    rules: list[RuleLabel]


def plot(figure: Figure) -> Plot:
    series = [_drawable(each, figure.log_x) for each in figure.series]
    rules = sorted((rule.x, rule.label) for rule in figure.rules if rule.x > 0 or not figure.log_x)
    bars = sorted({x for each in series if each.kind == "bars" for x in each.x})

    categories = _categories(figure)
    counted = any(each.kind in ("bars", "histogram") for each in series)
    y_low, y_high = _y_range(series, from_zero=counted)
    y_values = round_values(y_low, y_high, 8 if figure.grid else 5)
    left = 34 + round(DIGIT_WIDTH * max(map(len, tick_labels(y_values))))
    x_low, x_high = _x_range(series, [at for at, _ in rules], bars, figure.log_x)
    if categories:
        x_low, x_high = min(x_low, min(categories) - 0.6), max(x_high, max(categories) + 0.6)
    right = max(
        18, math.ceil(DIGIT_WIDTH * len(tick_labels([round(x_high)])[0]) / 2)
    )  # half a tick label
    x = Axis(x_low, x_high, left, WIDTH - right, figure.log_x)

    names = ["" if each.kind == "box" else each.label for each in series]
    keys = list(legend(names, left, WIDTH))
    below_legend = max((key.y + 6 for key in keys if key), default=0)
    labels = rule_labels([(x.at(at), label) for at, label in rules], below_legend, WIDTH)
    top = max((each.label.y for each in labels), default=below_legend) + 10
    y = Axis(y_low, y_high, HEIGHT - 46, min(top, HEIGHT / 2))

    shapes = list(_shapes(series, keys, x, y, bars))
    grids = (grid_lines(x, 10), grid_lines(y, 8)) if figure.grid else ([], [])
    breaks = next((each.x for each in series if each.kind == "histogram"), ())
    x_ticks = [(x.at(at), label) for at, label in categories.items()] or fitting_ticks(
        x, bars or breaks
    )
    if categories or breaks:
        grids = ([], grids[1])
    return Plot(x, y, x_ticks, y.ticks(y_values), *grids, shapes, labels)


def _categories(figure: Figure) -> dict[float, str]:
    """The words on the x axis, by where they stand. A box's label is one of them."""
    boxes = {each.x[0]: each.label for each in figure.series if each.kind == "box"}
    last = max((x for each in figure.series for x in each.x), default=0)
    return boxes | {at: name for at, name in enumerate(figure.categories, 1) if at <= last + 0.5}


def _shapes(
    series: Sequence[Series], keys: Sequence[Label | None], x: Axis, y: Axis, bars: Sequence[float]
) -> Iterator[Shape]:
    """Each series in pixels. Several series of bars stand side by side round each value."""
    bar_series = [index for index, each in enumerate(series) if each.kind == "bars"]
    spacing = min((b - a for a, b in pairwise(x.pixels(bars))), default=60)
    width = round(max(min(0.75 * spacing / max(len(bar_series), 1), 44), 1), 1)
    for index, (each, key) in enumerate(zip(series, keys, strict=True)):
        across = x.pixels(each.x)
        if index in bar_series:
            shift = (bar_series.index(index) - len(bar_series) / 2) * width
            across = [round(at + shift, 1) for at in across]
        up = y.pixels(each.y)
        if each.kind == "histogram":
            yield Shape(each.kind, [], key, 0, plot_outlines.histogram(across, up, y.at(0)))
        elif each.kind == "box":
            half = min(abs(x.at(each.x[0] + 0.25) - across[0]), 40)
            outliers = [(across[0], at) for at in up[5:]]
            yield Shape(each.kind, outliers, key, 0, plot_outlines.box(across[0], half, up[:5]))
        else:
            ends = zip(across, map(y.pixels, _error_ends(each)), strict=False)
            drawn = [
                line for at, (low, high) in ends for line in plot_outlines.error_bar(at, low, high)
            ]
            yield Shape(each.kind, list(zip(across, up, strict=True)), key, width, drawn)


def _error_ends(series: Series) -> list[tuple[float, float]]:
    return [(y - error, y + error) for y, error in zip(series.y, series.error, strict=False)]


def _drawable(series: Series, log_x: bool) -> Series:
    finite = math.isfinite(sum(series.x) + sum(series.y))
    if finite and (not log_x or min(series.x, default=1) > 0):
        return series
    pairs = zip(series.x, series.y, strict=True)
    kept = [(x, y) for x, y in pairs if math.isfinite(x + y) and (x > 0 or not log_x)]
    return Series(series.kind, tuple(x for x, _ in kept), tuple(y for _, y in kept), series.label)


def _y_range(series: Sequence[Series], from_zero: bool) -> tuple[float, float]:
    values = [y for each in series for y in chain(each.y, *_error_ends(each))] or [0.0]
    low, high = min(values), max(values)
    if from_zero or 0 < low < high / 3:
        low, high = min(low, 0), max(high, 0)
    low, high = _widened(low, high)
    step = round_step(high - low, 8)
    return math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step


def _x_range(
    series: Sequence[Series], rules: Sequence[float], bars: Sequence[float], log: bool
) -> tuple[float, float]:
    values = [*rules, *(x for each in series for x in each.x)] or [1.0]
    low, high = min(values), max(values)
    curves_only = all(each.kind == "curve" for each in series)
    if log:
        margin = 1 if curves_only and low < high else max((high / low) ** 0.05, 1.2)
        return low / margin, high * margin
    low, high = _widened(low, high)
    spacing = min((b - a for a, b in pairwise(bars)), default=0)
    margin = 0 if curves_only else max((high - low) * 0.05, spacing * 0.6)
    return low - margin, high + margin


def _widened(low: float, high: float) -> tuple[float, float]:
    """A range with some width, even round a single value."""
    if high - low > 1e-9 * max(abs(low), abs(high), 1e-3):
        return low, high
    margin = abs(low) / 10 if abs(low) > 1e-9 else 1
    return low - margin, high + margin
