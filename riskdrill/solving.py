"""The solver, for Python callers."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from problems import solver

Real = int | float | Fraction | Decimal | str
Reals = Real | Iterable[Real]


def solve(
    risks: Reals,
    *,
    count: Real | None = None,
    sd: Reals | None = None,
    rho: Real | None = None,
    errors: Reals | None = None,
    probs: Reals | None = None,
    ties: str = "split",
) -> solver.Solution:
    """What choosing the lowest score does. The arguments are the options of `riskdrill solve`.

    >>> solve([100, 100], sd=10).expected_min.exact
    '100 - 10/sqrt(pi)'

    A model that makes no sense raises `UserError`.
    """
    lists = {"risks": risks, "sd": sd, "errors": errors, "probs": probs}
    singles = {"count": count, "rho": rho, "ties": ties}
    given = (lists | singles).items()
    return solver.solve({name: _texts(value) for name, value in given if value is not None})


def _texts(numbers: Reals) -> list[str] | str:
    if isinstance(numbers, str) or not isinstance(numbers, Iterable):
        return _text(numbers)
    return [_text(number) for number in numbers]


def _text(number: Real) -> str:
    """A float stands for the simple fraction that gives it, so that 1/3 three times sums to 1."""
    if isinstance(number, float) and abs(number) < 1e6:
        simple = Fraction(number).limit_denominator(10_000)
        if float(simple) == number:
            return str(simple)
    return str(Decimal(number) if type(number) is int else number)  # str() refuses long integers
