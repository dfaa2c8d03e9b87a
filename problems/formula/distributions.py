"""The t, χ², F and binomial distributions, with R's names and arguments.

Each tail is computed directly, since 1 − p loses a small tail's digits. SciPy takes 0.4 s to
import, so that waits for the first call.
"""

import math
from importlib import import_module

from problems.formula.arithmetic import require, whole
from problems.formula.tree import Number

MAX_TRIALS = 100_000


def pt(q: Number, df: Number, lower_tail: Number = 1) -> float:
    require(df > 0, "pt", "df above 0")
    return _special("stdtr", df, q if lower_tail else -q)


def qt(p: Number, df: Number, lower_tail: Number = 1) -> float:
    require(df > 0, "qt", "df above 0")
    require(0 < p < 1, "qt", "p between 0 and 1")
    return _special("stdtrit", df, p) * (1 if lower_tail else -1)


def pchisq(q: Number, df: Number, lower_tail: Number = 1) -> float:
    require(df > 0, "pchisq", "df above 0")
    return _special("gammainc" if lower_tail else "gammaincc", df / 2, max(q, 0) / 2)


def qchisq(p: Number, df: Number, lower_tail: Number = 1) -> float:
    require(df > 0, "qchisq", "df above 0")
    require(0 < p < 1, "qchisq", "p between 0 and 1")
    return 2 * _special("gammaincinv" if lower_tail else "gammainccinv", df / 2, p)


def pf(q: Number, df1: Number, df2: Number, lower_tail: Number = 1) -> float:
    require(df1 > 0 and df2 > 0, "pf", "df1 and df2 above 0")
    return _special("fdtr" if lower_tail else "fdtrc", df1, df2, max(q, 0))


def qf(p: Number, df1: Number, df2: Number, lower_tail: Number = 1) -> float:
    """F = (df2/df1)·B/(1 − B), where B is beta. B and 1 − B are each found directly."""
    require(df1 > 0 and df2 > 0, "qf", "df1 and df2 above 0")
    require(0 < p < 1, "qf", "p between 0 and 1")
    of_share, of_rest = ("betaincinv", "betainccinv")[:: 1 if lower_tail else -1]
    share, rest = _special(of_share, df1 / 2, df2 / 2, p), _special(of_rest, df2 / 2, df1 / 2, p)
    return df2 * share / (df1 * rest)


def dbinom(x: Number, size: Number, prob: Number) -> float:
    n = trials("dbinom", size, prob)
    if x != int(x) or not 0 <= x <= n:
        return 0.0
    log_ways = -math.log(n + 1) - _special("betaln", n - x + 1, x + 1)
    return math.exp(log_ways + _special("xlogy", x, prob) + _special("xlog1py", n - x, -prob))


def pbinom(q: Number, size: Number, prob: Number, lower_tail: Number = 1) -> float:
    n, k = trials("pbinom", size, prob), math.floor(q)
    if not 0 <= k < n:
        return float((k >= n) == bool(lower_tail))
    return _special("betaincc" if lower_tail else "betainc", k + 1, n - k, prob)


def trials(function: str, size: Number, prob: Number) -> int:
    require(0 <= prob <= 1, function, "prob from 0 to 1")
    return whole(size, MAX_TRIALS, f"the size of {function}()")


def _special(name: str, *args: Number) -> float:
    return float(getattr(import_module("scipy.special"), name)(*map(float, args)))
