"""Where everything in a figure goes, in pixels from the top left."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from problems.sheet import Figure, Series
from templates.markup import outlines
from templates.markup.outlines import Point

WIDTH, HEIGHT = 470, 290
_LINE = 17  # the height of a row of labels
FONT_SIZE = 13
_DIGIT = 6.9  # the width of a character of a tick's label
# Widths in ems, in the widest of the usual system fonts (DejaVu Sans and Verdana).
_EMS = {**dict.fromkeys(" !'(),-./:;I[]fijlrt|", 0.42), **dict.fromkeys("%+<=>@MWmw×÷−√", 1.0)}
_KEY = 32  # the sample of line before a legend's label

Tick = tuple[float, str]  # its pixel and its label


class Label(NamedTuple):
    text: str
    x: float
    y: float


class Flag(NamedTuple):
    """A rule, and the label at its head."""

    at: float
    label: Label
    anchor: str


class Shape(NamedTuple):
    kind: str
    points: list[Point]  # a bar's is its top left corner
    key: Label | None
    bar_width: float
    outlines: list[list[Point]]  # of a histogram, a box or error bars


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float  # the pixels of `low` and `high`
    end: float
    log: bool = False

    def pixels(self, values: Iterable[float]) -> list[float]:
        """To a tenth, which is finer than print and keeps the SVG short."""
        low, high = self.low, self.high
        if self.log:
            values, low, high = map(math.log, values), math.log(low), math.log(high)
        scale, start = 10 * (self.end - self.start) / (high - low), 10 * self.start + 0.5
        return [(start + (value - low) * scale) // 1 / 10 for value in values]

    def at(self, value: float) -> float:
        return self.pixels([value])[0]

    def ticks(self, values: Sequence[float]) -> list[Tick]:
        labels = [_labels([value])[0] for value in values] if self.log else _labels(values)
        return list(zip(self.pixels(values), labels, strict=True))


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_grid: list[float]
    y_grid: list[float]
    shapes: list[Shape]
    flags: list[Flag]


def plot(figure: Figure) -> Plot:
    series = [_drawable(each, figure.log_x) for each in figure.series]
    rules = sorted((rule.x, rule.label) for rule in figure.rules if rule.x > 0 or not figure.log_x)
    bars = sorted({x for each in series if each.kind == "bars" for x in each.x})

    categories = _categories(figure)
    counted = any(each.kind in ("bars", "histogram") for each in series)
    y_low, y_high = _y_range(series, from_zero=counted)
    y_values = _round_values(y_low, y_high, 8 if figure.grid else 5)
    left = 34 + round(_DIGIT * max(map(len, _labels(y_values))))
    x_low, x_high = _x_range(series, [at for at, _ in rules], bars, figure.log_x)
    if categories:
        x_low, x_high = min(x_low, min(categories) - 0.6), max(x_high, max(categories) + 0.6)
    right = max(18, math.ceil(_DIGIT * len(_labels([round(x_high)])[0]) / 2))  # half a tick label
    x = Axis(x_low, x_high, left, WIDTH - right, figure.log_x)

    keys = list(_legend(["" if each.kind == "box" else each.label for each in series], left))
    below_legend = max((key.y + 6 for key in keys if key), default=0)
    flags = _flags([(x.at(at), label) for at, label in rules], below_legend)
    top = max((flag.label.y for flag in flags), default=below_legend) + 10
    y = Axis(y_low, y_high, HEIGHT - 46, min(top, HEIGHT / 2))

    shapes = list(_shapes(series, keys, x, y, bars))
    grids = (_fine(x, 10), _fine(y, 8)) if figure.grid else ([], [])
    breaks = next((each.x for each in series if each.kind == "histogram"), ())
    x_ticks = [(x.at(at), label) for at, label in categories.items()] or _x_ticks(x, bars or breaks)
    if categories or breaks:
        grids = ([], grids[1])
    return Plot(x, y, x_ticks, y.ticks(y_values), *grids, shapes, flags)


def _categories(figure: Figure) -> dict[float, str]:
    """The words on the x axis, by where they stand. A box's label is one of them."""
    boxes = {each.x[0]: each.label for each in figure.series if each.kind == "box"}
    last = max((x for each in figure.series for x in each.x), default=0)
    return boxes | {at: name for at, name in enumerate(figure.categories, 1) if at <= last + 0.5}


def _shapes(
    series: Sequence[Series], keys: Sequence[Label | None], x: Axis, y: Axis, bars: Sequence[float]
) -> Iterator[Shape]:
    """Series of bars stand side by side round each value."""
    abreast = [index for index, each in enumerate(series) if each.kind == "bars"]
    spacing = min((b - a for a, b in pairwise(x.pixels(bars))), default=60)
    width = round(max(min(0.75 * spacing / max(len(abreast), 1), 44), 1), 1)
    for index, (each, key) in enumerate(zip(series, keys, strict=True)):
        across = x.pixels(each.x)
        if index in abreast:
            shift = (abreast.index(index) - len(abreast) / 2) * width
            across = [round(at + shift, 1) for at in across]
        up = y.pixels(each.y)
        if each.kind == "histogram":
            yield Shape(each.kind, [], key, 0, outlines.histogram(across, up, y.at(0)))
        elif each.kind == "box":
            half = min(abs(x.at(each.x[0] + 0.25) - across[0]), 40)
            outliers = [(across[0], at) for at in up[5:]]
            yield Shape(each.kind, outliers, key, 0, outlines.box(across[0], half, up[:5]))
        else:
            ends = zip(across, map(y.pixels, _error_ends(each)), strict=False)
            drawn = [line for at, (low, high) in ends for line in outlines.error_bar(at, low, high)]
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
    step = _step(high - low, 8)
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


def _step(span: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, … times a power of ten that cuts the span into few enough."""
    power: float = 10.0 ** math.floor(math.log10(span / most))
    return next(size * power for size in (1, 2, 5, 10, 20) if span / (size * power) <= most + 1e-9)


def _multiples(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def _round_values(low: float, high: float, most: int) -> list[float]:
    return _multiples(low, high, _step(high - low, most + 1))


def _labels(values: Sequence[float]) -> list[str]:
    """All to the same places: the fewest that show each exactly, or else tell them apart."""
    near = min([b - a for a, b in pairwise(values)], default=abs(values[0]) or 1) / 100
    places = 0
    for value in values:
        while places < 12 and abs(math.remainder(value, 10**-places)) >= near:
            places += 1
    return [f"{value:z,.{places}f}".replace("-", "−") for value in values]


def _x_ticks(axis: Axis, bars: Sequence[float]) -> list[Tick]:
    ticks: list[Tick] = []
    for values in _tick_choices(axis, bars):
        ticks = axis.ticks(values)
        if all(b - a > _DIGIT * len(one + two) / 2 + 8 for (a, one), (b, two) in pairwise(ticks)):
            break
    return ticks


def _tick_choices(axis: Axis, bars: Sequence[float]) -> Iterator[Sequence[float]]:
    """The best first: the bars' own values, and then round ones, ever fewer."""
    if 0 < len(bars) <= 16:
        yield bars
    if axis.log:
        decades = _decades(axis, [1])
        thinned = (decades[::skip] for skip in (1, 2, 5, 20))
        yield from (each for each in (_decades(axis, [1, 2, 5]), *thinned) if len(each) > 1)
    for most in (9, 5, 3):
        if values := [v for v in _round_values(axis.low, axis.high, most) if v > 0 or not axis.log]:
            yield values


def _decades(axis: Axis, sizes: Sequence[int]) -> list[float]:
    powers = range(math.floor(math.log10(axis.low)), math.floor(math.log10(axis.high)) + 1)
    values = (size * 10.0**power for power in powers for size in sizes)
    return [value for value in values if axis.low * 0.999999 <= value <= axis.high * 1.000001]


def _fine(axis: Axis, most: int) -> list[float]:
    if axis.log:
        return axis.pixels(_decades(axis, range(1, 10)))
    step = _step(axis.high - axis.low, most + 1)
    parts = 4 if f"{step:e}"[0] == "2" else 5
    return axis.pixels(_multiples(axis.low, axis.high, step / parts))


def _length(text: str) -> float:
    """In pixels, at the most, since the reader's system chooses the font."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(char: str) -> float:
    if east_asian_width(char) in "WF":
        return 1
    return _EMS.get(char, 0.78 if char.isupper() else 0.64)


def font_size(text: str, room: float) -> float:
    """The usual size, or a smaller one at which the text fits in so many pixels."""
    return min(FONT_SIZE, math.floor(10 * FONT_SIZE * room / max(_length(text), 1)) / 10)


def _legend(labels: Sequence[str], left: float) -> Iterator[Label | None]:
    x, y = left, _LINE - 3
    for text in labels:
        if text and x > left and x + _KEY + _length(text) > WIDTH:
            x, y = left, y + _LINE
        yield Label(text, round(x, 1), y) if text else None
        x += _KEY + _length(text) + 14 if text else 0


def _flags(rules: Sequence[tuple[float, str]], top: float) -> list[Flag]:
    """Labels point outwards from the middle, and the inner ones stand higher where they must.

    So no label meets another, nor another's rule.
    """
    half = (len(rules) + 1) // 2 if len(rules) > 1 else 0
    placed: list[tuple[float, str, float, float, int]] = []
    for index in [*range(half), *reversed(range(half, len(rules)))]:
        at, text = rules[index]
        length = _length(text) + 4
        fits_left, fits_right = at - length >= 0, at + length <= WIDTH
        leftwards = fits_left and (index < half or not fits_right)
        start = at - length if leftwards else max(min(at, WIDTH - length), 0)
        rows = [row + 1 for _, _, a, b, row in placed if a < start + length and start < b]
        placed.append((at, text, start, start + length, max(rows, default=0)))
    highest = max((row for *_, row in placed), default=0)
    flags = []
    for at, text, start, end, row in placed:
        y = top + (highest - row + 1) * _LINE - 3
        x, anchor = (at - 4, "end") if abs(end - at) < 0.01 else (start + 4, "start")
        flags.append(Flag(at, Label(text, round(x, 1), y), anchor))
    return flags
