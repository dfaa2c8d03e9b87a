"""Whether two formulas are the same function on their symbols' domains.

They are compared at seeded test points. Where floats agree, that settles a point. Where they do
not, the cause may be overflow or cancellation, so mpmath decides at 100 digits. Nothing is
simplified symbolically, which takes no bounded time.
"""

import math
from functools import lru_cache

from problems.formula.evaluate import compile_formula, value_at
from problems.formula.tree import Node, Number
from problems.seeded_random import Stream
from problems.sheet import Symbol

POINTS = 60
TOLERANCE = 1e-12  # relative; a key may hold a drawn value as a float
_QUICK_POINTS = 9  # where floats differ at so many points in a row, mpmath need not be asked

Point = dict[str, Number]


@lru_cache(maxsize=4096)
def equivalent(answer: Node, key: Node, symbols: tuple[Symbol, ...]) -> bool:
    run, expected = compile_formula(answer), values_of(key, symbols)
    if all(_far_apart(value_at(run, point), value) for point, value in expected[:_QUICK_POINTS]):
        return False
    for point, value in expected:
        found = value_at(run, point)
        if found is None or not math.isclose(found, value, rel_tol=TOLERANCE):
            from grader.marking.high_precision import agree  # mpmath is slow to import

            if not agree(answer, key, point, TOLERANCE):
                return False
    return True


def _far_apart(found: float | None, value: float) -> bool:
    return found is not None and not math.isclose(found, value, rel_tol=1e-9, abs_tol=1e-9)


def has_value(formula: Node, symbols: tuple[Symbol, ...]) -> bool:
    """Whether the formula has a value at any test point. `σ/0` and `9^9^9^9` have none."""
    run = compile_formula(formula)
    return any(value_at(run, point) is not None for point in _points(symbols))


@lru_cache(maxsize=256)
def values_of(key: Node, symbols: tuple[Symbol, ...]) -> list[tuple[Point, float]]:
    """The test points at which the key has a value, with that value."""
    run = compile_formula(key)
    return [(p, value) for p in _points(symbols) if (value := value_at(run, p)) is not None]


@lru_cache(maxsize=256)
def _points(symbols: tuple[Symbol, ...]) -> list[Point]:
    """The test points. Two in three are of ordinary size; the rest are far out or near a bound."""
    stream = Stream("equivalence")
    return [
        {symbol.name: _draw(symbol, 3.5 if index % 3 == 2 else 1, stream) for symbol in symbols}
        for index in range(POINTS)
    ]


def _draw(symbol: Symbol, decades: float, stream: Stream) -> Number:
    size = float(f"{10 ** stream.between(-decades, decades):.6g}")  # the same on every machine
    low, high = symbol.low, symbol.high
    if low is not None and high is not None:
        value = low + (high - low) * size / (1 + size)
    elif low is not None:
        value = low + size
    elif high is not None:
        value = high - size
    else:
        value = stream.choice((size, -size))
    return round(value) if symbol.integer else value
