"""The printed tables of t, χ² and F, and `qt`, `qchisq` and `qf` as a student reads them there."""

import math
from collections.abc import Sequence
from fractions import Fraction

from problems.formula.distributions import qchisq, qf, qt
from problems.formula.printed_table import OffTableError, PrintedTable
from problems.formula.rounding import fixed, plain, rounded
from problems.formula.tree import Number

INFINITE_DF = 10**9  # degrees of freedom, in the row headed ∞
T_ROWS = (*range(1, 31), 35, 40, 50, 60, 80, 100, 120, 200, 1000, INFINITE_DF)
CHISQ_ROWS = (*range(1, 31), *range(40, 101, 10))
F_ROWS = (*range(2, 21), 24, 30, 40, 60, 120, INFINITE_DF)
F_COLUMNS = tuple(range(1, 9))
T_LEVELS = tuple(map(Fraction, ("0.8", "0.9", "0.95", "0.975", "0.99", "0.995", "0.999")))
CHISQ_LEVELS = tuple(
    map(Fraction, ("0.005", "0.01", "0.025", "0.05", "0.9", "0.95", "0.975", "0.99", "0.995"))
)
F_LEVELS = (Fraction("0.95"), Fraction("0.99"))
T_PLACES, CHISQ_PLACES, F_PLACES = 3, 3, 2
_BELOW = "A column is headed by the probability of a value below its entries."
_BETWEEN_ROWS = "Where the degrees of freedom fall between two rows, use either row."


def read_t(p: Number, df: Number, lower_tail: Number = 1) -> Fraction:
    above = p > 0.5
    size = qt(_listed(p if above else 1 - p, T_LEVELS, "t", "p"), _row(df, T_ROWS, "t"))
    return rounded(size if above == bool(lower_tail) else -size, T_PLACES)


def read_chisq(p: Number, df: Number, lower_tail: Number = 1) -> Fraction:
    level = _listed(p if lower_tail else 1 - p, CHISQ_LEVELS, "χ²", "p")
    return rounded(qchisq(level, _listed(df, CHISQ_ROWS, "χ²", "df")), CHISQ_PLACES)


def read_f(p: Number, df1: Number, df2: Number, lower_tail: Number = 1) -> Fraction:
    level = _listed(p if lower_tail else 1 - p, F_LEVELS, "F", "p")
    return rounded(qf(level, _listed(df1, F_COLUMNS, "F", "df1"), _row(df2, F_ROWS, "F")), F_PLACES)


def _listed(value: Number, listed: Sequence[Number], table: str, what: str) -> Number:
    if found := [each for each in listed if math.isclose(each, value, rel_tol=1e-12)]:
        return found[0]
    raise OffTableError(
        f"the {table} table has no {what} = {plain(value)}. "
        "If students have software, set `tables = []`"
    )


def _row(df: Number, rows: Sequence[int], table: str) -> Number:
    """The last row that is not above `df`. `conventions.py` also tries the next."""
    return _listed(max((row for row in rows if row <= df), default=df), rows, table, "df")


def t_table() -> PrintedTable:
    return PrintedTable(
        "Quantiles of the $t$ distribution",
        f"{_BELOW} {_BETWEEN_ROWS}",
        ("df", *map(plain, T_LEVELS)),
        tuple((_heading(df), *(fixed(read_t(p, df), T_PLACES) for p in T_LEVELS)) for df in T_ROWS),
    )


def chisq_table() -> PrintedTable:
    return PrintedTable(
        r"Quantiles of the $\chi^2$ distribution",
        _BELOW,
        ("df", *map(plain, CHISQ_LEVELS)),
        tuple(
            (str(df), *(fixed(read_chisq(p, df), CHISQ_PLACES) for p in CHISQ_LEVELS))
            for df in CHISQ_ROWS
        ),
    )


def f_table() -> PrintedTable:
    return PrintedTable(
        "Quantiles of the $F$ distribution",
        "The value with probability $p$ below it. Columns are the numerator's degrees of freedom, "
        f"and rows the denominator's. {_BETWEEN_ROWS}",
        ("df, $p$", *map(str, F_COLUMNS)),
        tuple(
            (
                f"{_heading(df2)}, {plain(p)}",
                *(fixed(read_f(p, df1, df2), F_PLACES) for df1 in F_COLUMNS),
            )
            for df2 in F_ROWS
            for p in F_LEVELS
        ),
    )


def _heading(df: int) -> str:
    return "∞" if df == INFINITE_DF else str(df)


TABLES = {"t": t_table, "chisq": chisq_table, "F": f_table}
