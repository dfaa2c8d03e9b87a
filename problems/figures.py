"""The `[figures]` of a problem file, drawn as data."""

from typing import Annotated, get_args

from msgspec import Meta, field

from problems.draft import Draft
from problems.file.definitions import Formula, Scope
from problems.file.header import Keys, Table, Written
from problems.file.location import Place
from problems.file.prose import Prose
from problems.file.tags import Vocabulary
from problems.formula.tree import as_list
from problems.sheet import Figure, Series, SeriesKind, VerticalRule

_STEPS = 60


class SeriesKeys(Keys, frozen=True, kw_only=True):
    curve: Written | None = None
    bars: Written | None = None
    points: Written | None = None
    at: Written | None = None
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
    log: bool = False
    grid: bool = False


class FigureRule:
    def __init__(self, name: str, data: Table, place: Place, vocabulary: Vocabulary) -> None:
        keys = self._keys = place.read(data, FigureKeys)
        self.name, self._place = name, place
        definitions = vocabulary.definitions

        def formula(written: Written | None, key: str) -> Formula | None:
            return None if written is None else definitions.formula(written, place.at(key))

        def prose(text: str) -> Prose:
            return Prose(text, place, vocabulary, definitions.parts)

        self._labels = prose(keys.x), prose(keys.y)
        self._ends = formula(keys.start, "from"), formula(keys.to, "to")
        self._lines = [
            (definitions.formula(line.at, place.at("lines")), prose(line.label))
            for line in keys.lines
        ]
        self._series = []
        for each in keys.series:
            given = {"curve": each.curve, "bars": each.bars, "points": each.points}
            kinds = [kind for kind in get_args(SeriesKind) if given[kind] is not None]
            if len(kinds) != 1:
                raise place.at("series").error("give each series one of curve, bars and points.")
            y = definitions.formula(given[kinds[0]], place.at("series"), {"x"})
            self._series.append((kinds[0], formula(each.at, "series"), y, prose(each.label)))

    def draw(self, draft: Draft) -> Figure:
        series = []
        for kind, at, formula, label in self._series:
            xs = self._floats(at, draft.values) if at else self._grid(draft.values)
            scope = Scope(draft.values.drawn, draft.values.formulas)
            scope.update(draft.values, x=xs)
            ys = self._floats(formula, scope)
            if len(ys) not in (1, len(xs)) or (self._keys.log and min(xs) <= 0):
                raise formula.fault("each x needs one value, and a log axis x > 0", draft.values)
            ys *= len(xs) // len(ys)
            series.append(Series(kind, _short(xs), _short(ys), label.fill(draft)))
        rules = [
            VerticalRule(at.as_float(draft.values), say.fill(draft)) for at, say in self._lines
        ]
        x, y = (label.fill(draft) for label in self._labels)
        return Figure(self.name, x, y, tuple(series), tuple(rules), self._keys.log, self._keys.grid)

    def _grid(self, values: Scope) -> tuple[float, ...]:
        ends = [end.as_float(values) for end in self._ends if end]
        if len(ends) < 2 or ends[0] >= ends[1] or (self._keys.log and ends[0] <= 0):
            raise self._place.error("a series needs `at`, or the figure `from` below `to`.")
        low, high = ends
        shares = [step / _STEPS for step in range(_STEPS + 1)]
        if self._keys.log:
            return tuple(low * (high / low) ** share for share in shares)
        return tuple(low + (high - low) * share for share in shares)

    @staticmethod
    def _floats(formula: Formula, values: Scope) -> tuple[float, ...]:
        items = as_list(formula.value(values))
        numbers = tuple(float(item) for item in items if not isinstance(item, str | tuple))
        if not items or len(numbers) < len(items):
            raise formula.fault("a figure can plot only numbers", values)
        return numbers


def _short(values: tuple[float, ...]) -> tuple[float, ...]:
    """Six digits are more than a plot can show, and keep the key small."""
    return tuple([float(f"{value:.6g}") for value in values])
