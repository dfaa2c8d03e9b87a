"""The standard normal functions, in plain Python so that no NumPy version can move a key."""

import math
from functools import cache, lru_cache

from problems.formula.tree import FormulaError, Number

MAX_COUNT = 10**9
_STEP = 0.04


def cdf(z: Number) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def density(z: Number) -> float:
    return math.exp(-z * z / 2) / math.sqrt(math.tau)


def quantile(p: Number) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(float(p))


@lru_cache(maxsize=4096)
def expected_max(count: Number) -> float:
    """a_M = ∫ x·M·φ(x)·Φ(x)^(M−1) dx. The trapezoid rule converges geometrically on it."""
    if not 1 <= count <= MAX_COUNT:
        raise FormulaError(f"a(M) needs M from 1 to {MAX_COUNT:,}")
    if count == 1:
        return 0.0
    others = float(count - 1)
    total = math.fsum([moment * math.exp(others * log_cdf) for moment, log_cdf in _grid()])
    return count * total * _STEP


@cache
def _grid() -> list[tuple[float, float]]:
    xs = [step * _STEP for step in range(-225, 276)]
    return [(x * density(x), math.log1p(-cdf(-x)) if x > 0 else math.log(cdf(x))) for x in xs]
