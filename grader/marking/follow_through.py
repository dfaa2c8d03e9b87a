"""Follow-through: a part's formula, worked with the student's own earlier answers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from grader.typed.numbers import MAX_VALUE
from problems.formula.evaluate import Compiled, compile_formula, number
from problems.formula.functions import reads_tables
from problems.formula.parse import parse
from problems.formula.rounding import outward, rounded, units
from problems.formula.tree import FormulaError, Number, names
from problems.sheet import NumberPart

MAX_COMBINATIONS = 64  # of the readings of several ambiguous answers
_MOST_DRIFT = 0.05  # of a result: how far an earlier answer's unwritten digits may move it


@dataclass(frozen=True, slots=True)
class Carried:
    """An earlier part, as later ones see it."""

    values: tuple[Number, ...]
    places: int
    right: bool
    grounded: bool  # it earned credit or is a named mistake, so it was not invented


Earlier = Mapping[str, Carried]


@dataclass(frozen=True)
class _Route:
    names: tuple[str, ...]
    ways: tuple[Compiled, ...]  # exactly, and with the printed tables if it needs any


@dataclass(frozen=True)
class _Outcome:
    route: _Route
    used: list[Carried]
    values: Sequence[Number]  # one reading of each of those
    results: list[Number]  # the first is exact, from the answers as typed

    @property
    def grounded(self) -> bool:
        return any(each.grounded for each in self.used)


def follows(value: Fraction, part: NumberPart, earlier: Earlier, given: Sequence[float]) -> bool:
    """Whether the value is right given a wrong earlier answer, and passes the three guards."""
    return any(
        (outcome.grounded or not part.derived)
        and (_within(value, outcome.results, part) or _from_unrounded(value, outcome, part))
        and _worth_credit(outcome.results[0], part, given)
        and _worth_credit(value, part, given)
        for outcome in _outcomes(part, earlier)
    )


def implied(part: NumberPart, earlier: Earlier) -> Carried:
    """What stands in for a missing answer: what the earlier work implies, or else the key."""
    for outcome in _outcomes(part, earlier):
        as_typed = outcome.results[: len(outcome.route.ways)]
        return Carried(tuple(as_typed), part.places, False, outcome.grounded)
    return Carried((part.answer,), part.places, right=True, grounded=False)


def _outcomes(part: NumberPart, earlier: Earlier) -> Iterator[_Outcome]:
    for route in map(_route, part.follow):
        used = [earlier[name] for name in route.names if name in earlier]
        if len(used) < len(route.names) or all(each.right for each in used):
            continue
        # A wrong answer of 0 leaves nothing to work out.
        options = [[value for value in each.values if each.right or value] for each in used]
        for values in islice(product(*options), MAX_COMBINATIONS):
            carried = [rounded(v, each.places) for v, each in zip(values, used, strict=True)]
            if results := _results(route, values, carried):
                yield _Outcome(route, used, values, results)


def _results(route: _Route, *ways: Sequence[Number]) -> list[Number]:
    results = []
    for values in dict.fromkeys(map(tuple, ways)):
        bound = dict(zip(route.names, values, strict=True))
        for run in route.ways:
            with suppress(FormulaError):
                results.append(number(run(bound)))
    return [result for result in results if -MAX_VALUE < result < MAX_VALUE]


@lru_cache(maxsize=4096)
def _route(formula: str) -> _Route:
    tree = parse(formula)
    ways = [compile_formula(tree)]
    if reads_tables(tree):
        ways.append(compile_formula(tree, tables=True))
    return _Route(tuple(sorted(names(tree))), tuple(ways))


def _within(value: Fraction, results: list[Number], part: NumberPart) -> bool:
    if part.integer:
        return value in results
    low, high = outward(min(results), max(results), part.places)
    return bool(low - 1 <= value * 10**part.places <= high + 1)


def _from_unrounded(value: Fraction, outcome: _Outcome, part: NumberPart) -> bool:
    """Whether it follows from what a calculator held before the earlier answers were rounded."""
    result = float(outcome.results[0])
    if abs(float(value) - result) > _MOST_DRIFT * abs(result) + part.integer:
        return False
    ends = map(_before_rounding, outcome.values, outcome.used)
    results = _results(outcome.route, *islice(product(*ends), MAX_COMBINATIONS))
    reached = [units(each, part.places) for each in results]
    if not reached or (part.integer and value.denominator > 1):
        return False
    return bool(min(reached) <= value * 10**part.places <= max(reached))


def _before_rounding(value: Number, earlier: Carried) -> list[Number]:
    """The least and the most that it may have been. A count was never anything else."""
    if not earlier.places or value != rounded(value, earlier.places):
        return [value]
    half = Fraction(1, 2 * 10**earlier.places)
    return [value - half, value + half]


def _worth_credit(result: Number, part: NumberPart, given: Sequence[float]) -> bool:
    """Whether it is possible, and neither 0 nor a number from the question."""
    if part.least is not None and float(result) < part.least:
        return False
    if part.most is not None and float(result) > part.most:
        return False
    return units(result, part.places) not in {0, *(units(each, part.places) for each in given)}
