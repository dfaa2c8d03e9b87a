"""The solver, for Python callers."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from problems import solver
from problems.sheet import SolveOptions

Real = int | float | Fraction | Decimal | str
Reals = Real | Iterable[Real]


def solve(
    risks: Reals,
    *,
    count: int | None = None,
    sd: Reals | None = None,
    rho: Real | None = None,
    errors: Reals | None = None,
    probs: Reals | None = None,
    ties: Literal["split", "first"] = "split",
) -> solver.Solution:
    """What choosing the lowest score does. The arguments are the options of `riskdrill solve`.

    >>> solve([100, 100], sd=10).expected_min.exact
    '100 - 10/sqrt(pi)'

    A model that makes no sense raises `UserError`.
    """
    given = dict(risks=risks, count=count, sd=sd, rho=rho, errors=errors, probs=probs, ties=ties)
    options: SolveOptions = {
        name: _text(value)
        if isinstance(value, str) or not isinstance(value, Iterable)
        else [_text(each) for each in value]
        for name, value in given.items()
        if value is not None
    }
    return solver.solve(options)


def _text(number: Real) -> str:
    """A float stands for the simple fraction that gives it, so that 1/3 three times sums to 1."""
    if isinstance(number, float) and abs(number) < 1e6:
        simple = Fraction(number).limit_denominator(10_000)
        if float(simple) == number:
            return str(simple)
    return str(Decimal(number) if type(number) is int else number)  # str() refuses long integers
