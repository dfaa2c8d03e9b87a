"""The printed tables, and the normal functions as a student reads them from those tables."""

from fractions import Fraction
from functools import cache

from problems.formula import critical_values, normal
from problems.formula.printed_table import OffTableError, PrintedTable
from problems.formula.rounding import fixed, rounded, units
from problems.formula.tree import Number
from problems.sheet import TableName

Z_PLACES = 2
PLACES = 4
Z_ROWS = 35  # z = 0.00 to 3.49
COUNTS = (
    *range(2, 21),
    *(24, 25, 30, 32, 36, 40, 45, 48, 50, 60, 64, 70, 75, 80, 90, 100, 120, 125, 150, 200),
    *(250, 300, 400, 500, 600, 750, 800, 1000, 2000, 5000, 10000),
)


def _hundredths(z: Number) -> int:
    count = units(z, Z_PLACES)
    if abs(count) >= Z_ROWS * 10:
        raise OffTableError(f"z = {fixed(z, Z_PLACES)} is beyond the table, which ends at 3.49")
    return count


def read_cdf(z: Number) -> Fraction:
    return rounded(normal.cdf(_hundredths(z) / 100), PLACES)


def read_density(z: Number) -> Fraction:
    return rounded(normal.density(_hundredths(z) / 100), PLACES)


def read_quantile(p: Number) -> Fraction:
    """The z whose printed Φ is nearest to p. Among equal entries, the one nearest to the true z."""
    row = _hundredths(normal.quantile(p))

    def distance(count: int) -> tuple[Fraction, int]:
        return abs(rounded(normal.cdf(count / 100), PLACES) - Fraction(p)), abs(count - row)

    return Fraction(min((row - 1, row, row + 1), key=distance), 100)


@cache
def read_expected_max(count: Number) -> Fraction:
    if count != 1 and count not in COUNTS:
        listed = ", ".join(str(each) for each in COUNTS if each > 20)
        raise OffTableError(f"the a_M table has no M = {count}; it has 2 to 20, {listed}")
    return rounded(normal.expected_max(count), PLACES)


@cache
def printed_table(name: TableName) -> PrintedTable:
    if name in critical_values.TABLES:
        return critical_values.TABLES[name]()
    if name == "a":
        depth = 10
        pairs = [(str(count), fixed(read_expected_max(count), PLACES)) for count in COUNTS]
        return PrintedTable(
            "Expected maximum $a_M$",
            "$a_M$ is the expected value of the largest of $M$ independent $N(0, 1)$ variables.",
            ("$M$", "$a_M$") * (len(pairs) // depth),
            tuple(sum(pairs[row::depth], ()) for row in range(depth)),
        )
    read, title, rule = {
        "Phi": (read_cdf, r"distribution function $\Phi(z)$", r"$\Phi(-z) = 1 - \Phi(z)$"),
        "phi": (read_density, r"density $\varphi(z)$", r"$\varphi(-z) = \varphi(z)$"),
    }[name]
    return PrintedTable(
        f"Standard normal {title}",
        f"Round $z$ to two decimal places. For negative values, {rule}.",
        ("$z$", *(f".0{column}" for column in range(10))),
        tuple(
            (f"{row / 10:.1f}", *(fixed(read(row / 10 + i / 100), PLACES) for i in range(10)))
            for row in range(Z_ROWS)
        ),
    )
