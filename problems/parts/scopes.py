"""A variant's values as a student has them, who works from the printed sheet."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from problems.file.definitions import Scope
from problems.formula.rounding import MAX_PLACES, plain, rounded
from problems.formula.tree import Value

# The names that a question prints, each with its decimal places, or None where it is left as it is.
ShownPlaces = Mapping[str, int | None]


class Overlay(dict[str, Value]):
    """A scope with some values replaced. The others are read from `rest` when needed."""

    def __init__(self, rest: Mapping[str, Value], values: Iterable[tuple[str, Value]]) -> None:
        super().__init__(values)
        self._rest = rest

    def __missing__(self, name: str) -> Value:
        return self._rest[name]


class ByTables(Scope):
    """The values of a student who reads Φ, φ and a_M from the printed tables."""

    def __init__(self, exact: Scope, looked_up: frozenset[str]) -> None:
        super().__init__(exact.drawn, exact.formulas)
        self._exact, self._looked_up = exact, looked_up

    def __missing__(self, name: str) -> Value:
        looked_up = name in self._looked_up
        value = self[name] = self.formulas[name].by_tables(self) if looked_up else self._exact[name]
        return value


class AsShown(Scope):
    """The values of a student who starts from the rounded numbers that the question prints."""

    def __init__(self, exact: Scope, shown: Mapping[str, Value], *, by_tables: bool) -> None:
        super().__init__(exact.drawn, exact.formulas)
        self.update(shown)
        self._by_tables = by_tables

    def __missing__(self, name: str) -> Value:
        formula = self.formulas[name]
        value = self[name] = (formula.by_tables if self._by_tables else formula.exactly)(self)
        return value


def as_shown(exact: Scope, places: ShownPlaces) -> tuple[Scope, ...]:
    """The printed values' scopes, without tables and with. Empty if none is printed rounded."""
    shown = {name: _printed(exact[name], each) for name, each in places.items()}
    if all(value == exact[name] for name, value in shown.items()):
        return ()
    return AsShown(exact, shown, by_tables=False), AsShown(exact, shown, by_tables=True)


def _printed(value: Value, places: int | None) -> Value:
    if isinstance(value, tuple):
        return tuple([_printed(item, places) for item in value])
    if isinstance(value, str | int):
        return value
    if places is not None:
        return rounded(value, min(max(places, 0), MAX_PLACES))
    return Fraction(plain(value)) if isinstance(value, float) else value
