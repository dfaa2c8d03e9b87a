"""Decimal rounding as people do it: halves go away from zero."""

from decimal import Decimal
from fractions import Fraction

from problems.formula.tree import Number


def _scaled(value: Number, places: int) -> tuple[int, int]:
    """value·10^places as a ratio. A float within rounding noise of a half-unit counts as on it."""
    if isinstance(value, float):
        doubled = value * 2 * 10**places
        if abs(doubled - round(doubled)) <= 1e-12 * abs(doubled):
            return round(doubled), 2
    top, bottom = value.as_integer_ratio()
    return top * 10**places, bottom


def units(value: Number, places: int) -> int:
    """The value rounded, counted in units of its last place."""
    top, bottom = _scaled(value, places)
    size: int = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def units_below(value: Number, places: int) -> int:
    top, bottom = _scaled(value, places)
    return top // bottom


def units_above(value: Number, places: int) -> int:
    top, bottom = _scaled(value, places)
    return -(-top // bottom)


def decimal(count: int, places: int) -> Decimal:
    """`count` units of the last place. Print it with the format "f"."""
    return Decimal(f"{count}e-{places}")


def rounded(value: Number, places: int) -> Fraction:
    return Fraction(units(value, places), 10**places)


def fixed(value: Number, places: int) -> str:
    return format(decimal(units(value, places), places), "f")
