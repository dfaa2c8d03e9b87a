"""Whether two formulas are the same function on their symbols' domains."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random

from problems.formula.evaluate import Compiled, compile_formula, number
from problems.formula.tree import FormulaError, Node, Number
from problems.sheet import Symbol

POINTS = 48
TOLERANCE = 1e-9


def equivalent(answer: Node, key: Node, symbols: Sequence[Symbol]) -> bool:
    run = compile_formula(answer)
    expected = _values(key, tuple(symbols))
    return bool(expected) and all(_close(_value(run, point), value) for point, value in expected)


@lru_cache(maxsize=256)
def _values(key: Node, symbols: tuple[Symbol, ...]) -> list[tuple[dict[str, Number], float]]:
    run, random = compile_formula(key), Random(0)
    points = [{s.name: _draw(s, random) for s in symbols} for _ in range(POINTS)]
    return [(point, value) for point in points if (value := _value(run, point)) is not None]


def _draw(symbol: Symbol, random: Random) -> Number:
    share = Fraction(1 + int(random.random() * 9998), 10000)
    low, high = symbol.low, symbol.high
    size = share / (1 - share)
    if low is not None and high is not None:
        value = low + share * (high - low)
    elif low is not None:
        value = low + size
    elif high is not None:
        value = high - size
    else:
        value = float(size if random.random() < 0.5 else -size)
    return round(value) if symbol.integer else value


def _value(run: Compiled, point: dict[str, Number]) -> float | None:
    try:
        return float(number(run(point)))
    except (FormulaError, OverflowError):
        return None


def _close(value: float | None, expected: float) -> bool:
    return value is not None and math.isclose(value, expected, rel_tol=TOLERANCE, abs_tol=1e-12)
