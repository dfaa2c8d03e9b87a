"""A figure's axes: from values to pixels, with round ticks and their labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

DIGIT_WIDTH = 6.9  # the width of a character of a tick's label
Tick = tuple[float, str]  # its pixel and its label


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float  # the pixels of `low` and `high`
    end: float
    log: bool = False

    def pixels(self, values: Iterable[float]) -> list[float]:
        """The values' pixels, to a tenth, which is finer than print and keeps the SVG short."""
        low, high = self.low, self.high
        if self.log:
            values, low, high = map(math.log, values), math.log(low), math.log(high)
        scale, start = 10 * (self.end - self.start) / (high - low), 10 * self.start + 0.5
        return [(start + (value - low) * scale) // 1 / 10 for value in values]

    def at(self, value: float) -> float:
        return self.pixels([value])[0]

    def ticks(self, values: Sequence[float]) -> list[Tick]:
        labels = [tick_labels([value])[0] for value in values] if self.log else tick_labels(values)
        return list(zip(self.pixels(values), labels, strict=True))


def round_step(span: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, … times a power of ten that cuts the span into few enough."""
    power: float = 10.0 ** math.floor(math.log10(span / most))
    return next(size * power for size in (1, 2, 5, 10, 20) if span / (size * power) <= most + 1e-9)


def _multiples(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def round_values(low: float, high: float, most: int) -> list[float]:
    return _multiples(low, high, round_step(high - low, most + 1))


def tick_labels(values: Sequence[float]) -> list[str]:
    """Labels with equal places: the fewest that show each value exactly, or tell them apart."""
    near = min([b - a for a, b in pairwise(values)], default=abs(values[0]) or 1) / 100
    places = 0
    for value in values:
        while places < 12 and abs(math.remainder(value, 10**-places)) >= near:
            places += 1
    return [f"{value:z,.{places}f}".replace("-", "−") for value in values]


def fitting_ticks(axis: Axis, bars: Sequence[float]) -> list[Tick]:
    ticks: list[Tick] = []
    for values in _tick_choices(axis, bars):
        ticks = axis.ticks(values)
        if all(
            b - a > DIGIT_WIDTH * len(one + two) / 2 + 8 for (a, one), (b, two) in pairwise(ticks)
        ):
            break
    return ticks


def _tick_choices(axis: Axis, bars: Sequence[float]) -> Iterator[Sequence[float]]:
    """Sets of tick values, best first: the bars' own, and then ever fewer round ones."""
    if 0 < len(bars) <= 16:
        yield bars
    if axis.log:
        decades = _decades(axis, [1])
        thinned = (decades[::skip] for skip in (1, 2, 5, 20))
        yield from (each for each in (_decades(axis, [1, 2, 5]), *thinned) if len(each) > 1)
    for most in (9, 5, 3):
        if values := [v for v in round_values(axis.low, axis.high, most) if v > 0 or not axis.log]:
            yield values


def _decades(axis: Axis, sizes: Sequence[int]) -> list[float]:
    powers = range(math.floor(math.log10(axis.low)), math.floor(math.log10(axis.high)) + 1)
    values = (size * 10.0**power for power in powers for size in sizes)
    return [value for value in values if axis.low * 0.999999 <= value <= axis.high * 1.000001]


def grid_lines(axis: Axis, most: int) -> list[float]:
    if axis.log:
        return axis.pixels(_decades(axis, range(1, 10)))
    step = round_step(axis.high - axis.low, most + 1)
    parts = 4 if f"{step:e}"[0] == "2" else 5
    return axis.pixels(_multiples(axis.low, axis.high, step / parts))
