"""Summaries of data, with R's names and arguments. They are exact where the data are."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from fractions import Fraction
from operator import mul
from typing import Any

from problems.formula.arithmetic import MAX_BITS, divide, items, require, sqrt, total
from problems.formula.tree import Number, Value

_THIRD, _HALF, _THREE_EIGHTHS = Fraction(1, 3), Fraction(1, 2), Fraction(3, 8)
_QUARTERS = (0, Fraction(1, 4), _HALF, Fraction(3, 4), 1)
# R's continuous types put the quantile at position a + p·(n + 1 − a − b) of the sorted values.
_PLOTTING_POSITIONS: dict[Number, tuple[Number, Number]] = {
    4: (0, 1),
    5: (_HALF, _HALF),
    6: (0, 0),
    7: (1, 1),
    8: (_THIRD, _THIRD),
    9: (_THREE_EIGHTHS, _THREE_EIGHTHS),
}


def mean(x: Value) -> Number:
    values, scale = _scaled(x)
    return divide(total(values), scale * len(values))


def cov(x: Value, y: Value) -> Number:
    (xs, x_scale), (ys, y_scale) = _scaled(x), _scaled(y)
    n = len(xs)
    require(n == len(ys), "cov() or cor", "two lists of the same length")
    x_sum, y_sum = total(xs), total(ys)
    products = map(mul, [n * each - x_sum for each in xs], [n * each - y_sum for each in ys])
    return divide(total(tuple(products)), x_scale * y_scale * n * n * (n - 1))


def var(x: Value) -> Number:
    return cov(x, x)


def sd(x: Value) -> Number:
    return sqrt(var(x))


def cor(x: Value, y: Value, method: Value = "pearson") -> Number:
    require(method in ("pearson", "spearman"), "cor", "method 'pearson' or 'spearman'")
    if method == "spearman":
        x, y = rank(x), rank(y)
    return max(-1, min(divide(cov(x, y), sqrt(var(x) * var(y))), 1))


def median(x: Value) -> Any:
    return quantile(x, _HALF)


def quantile(x: Value, probs: Value = _QUARTERS, type: Number = 7) -> Any:
    require(type in range(1, 10), "quantile", "a type from 1 to 9")
    values, scale = _scaled(x)
    require(len(values) > 0, "quantile() or median", "at least one value")
    ordered = sorted(values)

    def at(p: Any) -> Number:
        require(0 <= p <= 1, "quantile", "probs from 0 to 1")
        position = min(max(_position(Fraction(p), len(ordered), type), 1), len(ordered))
        low, high = ordered[math.floor(position) - 1], ordered[math.ceil(position) - 1]
        return divide(low + position % 1 * (high - low), scale)

    return tuple(map(at, probs)) if isinstance(probs, tuple) else at(probs)


def _position(p: Fraction, n: int, type: Number) -> Number:
    """Where the quantile lies among the sorted values, counted from 1 (Hyndman and Fan, 1996)."""
    match type:
        case 1:
            return math.ceil(n * p)
        case 2:
            return n * p + _HALF if n * p % 1 == 0 else math.ceil(n * p)
        case 3:
            return round(n * p)
    a, b = _PLOTTING_POSITIONS[type]
    return a + p * (n + 1 - a - b)


def interquartile_range(x: Value, type: Number = 7) -> Any:
    low, high = quantile(x, _QUARTERS[1::2], type)
    return high - low


def rank(x: Value) -> tuple[Number, ...]:
    """Tied values share the mean of their ranks."""
    values, _ = _scaled(x)
    ordered = sorted(values)
    return tuple(
        divide(bisect_left(ordered, each) + bisect_right(ordered, each) + 1, 2) for each in values
    )


def cumsum(x: Value) -> tuple[Number, ...]:
    values, scale = _scaled(x)
    sums: list[Number] = [0]
    for each in values:
        sums.append(total((sums[-1], each)))
    return tuple(divide(each, scale) for each in sums[1:])


def rowsum(x: Value, group: Value) -> tuple[Number, ...]:
    """The sum of each group, in the groups' sorted order."""
    values, scale = _scaled(x)
    require(len(values) == len(items(group)), "rowsum", "a group for each value")
    members = defaultdict(list)
    for name, each in zip(items(group), values, strict=True):
        members[name].append(each)
    return tuple(divide(total(tuple(members[name])), scale) for name in sorted(members))


def which_min(x: Value) -> int:
    """The position of the least value, counted from 1 as in R."""
    return items(x).index(min(items(x))) + 1


def which_max(x: Value) -> int:
    return items(x).index(max(items(x))) + 1


def _scaled(x: Value) -> tuple[tuple[Any, ...], int]:
    """The values as whole numbers, which are fast, and their common denominator."""
    values = items(x)
    if any(isinstance(each, float) for each in values):
        return tuple(each + 0.0 for each in values), 1  # unlike float(), the sum refuses text
    scale = 1
    for denominator in {each.denominator for each in values}:
        if (scale := math.lcm(scale, denominator)).bit_length() > MAX_BITS:
            return tuple(map(float, values)), 1
    return tuple([each.numerator * (scale // each.denominator) for each in values]), scale
