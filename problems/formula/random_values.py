"""The random functions of `[sample]`, with R's names and arguments.

Each value is the inverse distribution function at one number of the stream, so a seed gives the
same sample whatever the versions of NumPy and SciPy. As in R, a list of parameters is recycled.
"""

import math
from bisect import bisect
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, cycle
from typing import Any

from problems.formula import normal
from problems.formula.arithmetic import require, whole
from problems.formula.distributions import MAX_TRIALS, trials
from problems.formula.sequences import MAX_DATA
from problems.formula.tree import Number, Value, as_list
from problems.runtime.time_limit import check_time
from problems.seeded_random import Stream

_Counts = tuple[int, list[float]]  # the least count, and the cumulative weights from there on


def rnorm(stream: Stream, n: Value, mean: Value = 0, sd: Value = 1) -> tuple[float, ...]:
    require(min(_floats(sd)) >= 0, "rnorm", "an sd of 0 or more")
    cases = _cases(stream, "rnorm", n, _floats(mean), _floats(sd))
    return tuple([centre + spread * normal.quantile(u) for u, centre, spread in cases])


def runif(stream: Stream, n: Value, min: Value = 0, max: Value = 1) -> tuple[float, ...]:
    cases = list(_cases(stream, "runif", n, _floats(min), _floats(max)))
    require(all(low <= high for _, low, high in cases), "runif", "a min that is not above its max")
    return tuple([low + u * (high - low) for u, low, high in cases])


def rexp(stream: Stream, n: Value, rate: Value = 1) -> tuple[float, ...]:
    require(min(_floats(rate)) > 0, "rexp", "a rate above 0")
    return tuple([-math.log(u) / each for u, each in _cases(stream, "rexp", n, _floats(rate))])


def rbinom(stream: Stream, n: Value, size: Value, prob: Value) -> tuple[int, ...]:
    cases = _cases(stream, "rbinom", n, _floats(size), _floats(prob))
    return tuple([_count(u, _binomial(trials("rbinom", k, p), p)) for u, k, p in cases])


def rpois(stream: Stream, n: Value, lambda_: Value) -> tuple[int, ...]:
    means = _floats(lambda_)
    require(
        0 <= min(means) <= max(means) <= MAX_TRIALS, "rpois", f"lambda from 0 to {MAX_TRIALS:,}"
    )
    return tuple([_count(u, _poisson(mean)) for u, mean in _cases(stream, "rpois", n, means)])


def sample(
    stream: Stream, x: Value, size: Value = (), replace: Value = 0, prob: Value = ()
) -> tuple[Value, ...]:
    """R's `sample`: values from a list, or from 1 to `x`."""
    pool = x if isinstance(x, tuple) else range(1, whole(x, MAX_DATA, "the x of sample()") + 1)
    count = len(pool) if size == () else whole(size, MAX_DATA, "the size of sample()")
    weights = [1.0] * len(pool) if prob == () else _floats(prob)
    require(len(weights) == len(pool), "sample", "a prob for each value")
    require(any(weights) and min(weights) >= 0, "sample", "values to take, and no prob below 0")
    if replace:
        ends = list(accumulate(weights))
        return tuple([pool[_count(_uniform(stream), (0, ends))] for _ in range(count)])
    # Sorting by exponential waiting times takes each next value in proportion to its weight.
    waits = [(-math.log(_uniform(stream)) / w, index) for index, w in enumerate(weights) if w]
    require(count <= len(waits), "sample", "replace = TRUE to take more values than there are")
    return tuple([pool[index] for _, index in sorted(waits)[:count]])


def _floats(parameter: Value) -> list[float]:
    values: Any = as_list(parameter)
    return [each + 0.0 for each in values]  # unlike float(), the sum refuses text


def _cases(stream: Stream, name: str, n: Value, *lists: list[float]) -> Iterator[tuple[float, ...]]:
    """For each value to be drawn, a uniform number and the parameters."""
    count = whole(n, MAX_DATA, f"the n of {name}()")
    uniforms = (_uniform(stream) for _ in range(count))
    return zip(uniforms, *map(cycle, lists), strict=False)


def _uniform(stream: Stream) -> float:
    """A uniform number that is never 0 or 1, where a quantile would be infinite."""
    return stream.random() or 0.5


def _count(uniform: float, counts: _Counts) -> int:
    least, ends = counts
    return least + bisect(ends, uniform * ends[-1], hi=len(ends) - 1)


@lru_cache(maxsize=64)
def _binomial(n: int, p: float) -> _Counts:
    if p in (0, 1):
        return round(n * p), [1.0]
    return _tabulated(n * p, n, lambda k: (n - k) * p / ((k + 1) * (1 - p)))


@lru_cache(maxsize=64)
def _poisson(mean: float) -> _Counts:
    return _tabulated(mean, math.inf, lambda k: mean / (k + 1))


def _tabulated(mean: float, most: Number, ratio: Callable[[int], float]) -> _Counts:
    """A count's distribution, from `ratio(k)` = P(k + 1)/P(k).

    The variance is at most the mean, which bounds the range.
    """
    check_time()
    centre, reach = math.floor(mean), math.ceil(9 * math.sqrt(mean)) + 20
    below, above = [1.0], [1.0]
    for k in range(centre - 1, max(centre - reach, 0) - 1, -1):
        below.append(below[-1] / ratio(k))
    for k in range(centre, int(min(centre + reach, most))):
        above.append(above[-1] * ratio(k))
    return centre - len(below) + 1, list(accumulate(below[:0:-1] + above))
