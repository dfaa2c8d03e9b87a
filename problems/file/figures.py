"""The `[figures]` of a problem file, drawn as data."""

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, get_args

from msgspec import Meta, field

from problems.draft import Draft
from problems.file.definitions import Formula, Scope
from problems.file.header import Keys, Table, Written
from problems.file.location import Location
from problems.file.tags import Vocabulary
from problems.file.text_template import TextTemplate
from problems.formula.evaluate import to_float
from problems.formula.summaries import quantile
from problems.formula.tree import as_list, names
from problems.sheet import Figure, Series, SeriesKind, VerticalRule

_STEPS = 60


class SeriesKeys(Keys, frozen=True, kw_only=True):
    curve: Written | None = None
    bars: Written | None = None
    points: Written | None = None
    histogram: Written | None = None
    box: Written | None = None
    at: Written | None = None
    breaks: Written | None = None
    error: Written | None = None
    label: str = ""


class LineKeys(Keys, frozen=True, kw_only=True):
    at: Written
    label: str


class FigureKeys(Keys, frozen=True, kw_only=True):
    x: str
    y: str
    series: Annotated[list[SeriesKeys], Meta(min_length=1, max_length=6)]
    start: Written | None = field(name="from", default=None)
    to: Written | None = None
    lines: Annotated[list[LineKeys], Meta(max_length=6)] = []
    categories: Annotated[list[str], Meta(max_length=12)] = []
    log: bool = False
    grid: bool = False


@dataclass(frozen=True)
class _SeriesRule:
    kind: SeriesKind
    values: Formula
    at: Formula | None  # for a histogram, its breaks
    error: Formula | None
    label: TextTemplate


class FigureRule:
    """One `[figures.NAME]`, which gives a `Figure` for each variant."""

    def __init__(self, name: str, data: Table, location: Location, vocabulary: Vocabulary) -> None:
        keys = self._keys = location.read(data, FigureKeys)
        self.name, self._location = name, location
        definitions = vocabulary.definitions

        def formula(written: Written | None, key: str) -> Formula | None:
            return None if written is None else definitions.formula(written, location.at(key))

        def text_template(text: str) -> TextTemplate:
            return TextTemplate(text, location, vocabulary, definitions.parts)

        self._labels = text_template(keys.x), text_template(keys.y)
        self._categories = [*map(text_template, keys.categories)]
        self._ends = formula(keys.start, "from"), formula(keys.to, "to")
        self._lines = [
            (definitions.formula(line.at, location.at("lines")), text_template(line.label))
            for line in keys.lines
        ]
        self._series = []
        for each in keys.series:
            kind = _kind(each, location.at("series"))
            values = definitions.formula(getattr(each, kind), location.at("series"), {"x"})
            at = formula(each.breaks if kind == "histogram" else each.at, "series")
            error = formula(each.error, "series")
            self._series.append(_SeriesRule(kind, values, at, error, text_template(each.label)))

    def draw(self, draft: Draft) -> Figure:
        series = [self._draw(rule, at, draft) for at, rule in enumerate(self._series, start=1)]
        rules = [
            VerticalRule(at.as_float(draft.values), say.fill(draft)) for at, say in self._lines
        ]
        x, y = (label.fill(draft) for label in self._labels)
        categories = tuple([label.fill(draft) for label in self._categories])
        log, grid = self._keys.log, self._keys.grid
        return Figure(self.name, x, y, tuple(series), tuple(rules), log, grid, categories)

    def _draw(self, rule: _SeriesRule, position: int, draft: Draft) -> Series:
        values, label = draft.values, rule.label.fill(draft)
        xs = _floats(rule.at, values) if rule.at else ()
        if self._keys.log and rule.kind in ("box", "histogram"):
            raise self._location.at("log").error(f"a {rule.kind} has no logarithmic axis.")
        if rule.kind == "box":
            return Series(
                "box", xs[:1] or (float(position),), _box(_floats(rule.values, values)), label
            )
        if rule.kind == "histogram":
            data = _floats(rule.values, values)
            xs = xs or _breaks(data)
            if (
                len(xs) < 2
                or sorted(set(xs)) != list(xs)
                or min(data) < xs[0]
                or max(data) > xs[-1]
            ):
                raise rule.values.fault("the breaks must rise, and take in every value", values)
            return Series("histogram", xs, _counts(data, xs), label)
        xs = xs or self._grid(values)
        # Here x is the axis, though a drawn x keeps its meaning in the formulas of [let].
        scope = Scope(values.drawn, values.formulas)
        scope.update({name: values[name] for name in names(rule.values.tree) - {"x"}}, x=xs)
        if self._keys.log and min(xs) <= 0:
            raise rule.values.fault("a log axis needs x > 0", values)
        ys = _one_each(rule.values, scope, len(xs))
        errors = _one_each(rule.error, values, len(xs)) if rule.error else ()
        return Series(rule.kind, _short(xs), _short(ys), label, _short(errors))

    def _grid(self, values: Scope) -> tuple[float, ...]:
        """The x values of a series without `at`: `from` to `to`, or else across the others."""
        ends = [end.as_float(values) for end in self._ends if end]
        others = [
            x for rule in self._series if rule.at and not ends for x in _floats(rule.at, values)
        ]
        ends = ends or [min(others, default=0), max(others, default=0)]
        if len(ends) < 2 or ends[0] >= ends[1] or (self._keys.log and ends[0] <= 0):
            raise self._location.error("a series needs `at`, or the figure `from` below `to`.")
        low, high = ends
        shares = [step / _STEPS for step in range(_STEPS + 1)]
        if self._keys.log:
            return tuple(low * (high / low) ** share for share in shares)
        return tuple(low + (high - low) * share for share in shares)


def _kind(keys: SeriesKeys, location: Location) -> SeriesKind:
    kinds: list[SeriesKind] = [k for k in get_args(SeriesKind) if getattr(keys, k) is not None]
    if len(kinds) != 1:
        raise location.error("give each series one of curve, bars, points, histogram and box.")
    if keys.breaks is not None and kinds != ["histogram"]:
        raise location.error("only a histogram has `breaks`.")
    if keys.error is not None and kinds != ["points"]:
        raise location.error("only points have an `error`.")
    return kinds[0]


def _floats(formula: Formula, values: Scope) -> tuple[float, ...]:
    items = as_list(formula.value(values))
    numbers = tuple(to_float(item) for item in items if not isinstance(item, str | tuple))
    if not items or len(numbers) < len(items):
        raise formula.fault("a figure can plot only numbers", values)
    return numbers


def _one_each(formula: Formula, values: Scope, count: int) -> tuple[float, ...]:
    numbers = _floats(formula, values)
    if len(numbers) not in (1, count):
        raise formula.fault("each x needs one value", values)
    return numbers * (count // len(numbers))


def _box(data: tuple[float, ...]) -> tuple[float, ...]:
    """A box plot's values. Whiskers end at the last data within 1.5 IQR of the box (Tukey)."""
    low, middle, high = quantile(data, (0.25, 0.5, 0.75))
    reach = 1.5 * (high - low) * (1 + 1e-9)
    within = [each for each in data if low - reach <= each <= high + reach]
    outliers = sorted(set(data).difference(within))
    return _short((min(*within, low), low, middle, high, max(*within, high), *outliers))


def _breaks(data: tuple[float, ...]) -> tuple[float, ...]:
    """Round numbers that give about Sturges's count of classes."""
    wanted = (max(data) - min(data)) / (math.log2(len(data)) + 1) or 1
    exponent = math.floor(math.log10(wanted))
    steps = (size * Fraction(10) ** exponent for size in (1, 2, 5, 10))
    step = min(steps, key=lambda each: abs(math.log(each / wanted)))
    first = math.floor(Fraction(repr(min(data))) / step)
    last = max(math.ceil(Fraction(repr(max(data))) / step), first + 1)
    return tuple(float(count * step) for count in range(first, last + 1))


def _counts(data: tuple[float, ...], breaks: tuple[float, ...]) -> tuple[float, ...]:
    """A histogram's counts. As in R, a class holds its upper end, and the first its lower too."""
    classes = Counter(max(bisect_left(breaks, each), 1) for each in data)
    return tuple(float(classes[index]) for index in range(1, len(breaks)))


def _short(values: tuple[float, ...]) -> tuple[float, ...]:
    """The values to six digits, which is more than a plot shows, and keeps the key small."""
    return tuple([float(f"{value:.6g}") for value in values])
