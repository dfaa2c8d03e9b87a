"""Decimal rounding as people do it: halves go away from zero."""

import math
from decimal import Decimal
from fractions import Fraction

from problems.formula.tree import Number

MAX_PLACES = 12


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


def plain(value: Number) -> str:
    """As a person writes it: a short decimal where one is exact, else a fraction such as `1/3`.

    An irrational number gets four decimal places, or as many as four significant digits need.
    """
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        places = max(4, places_for(value, 4))
        text = fixed(value, places)
        return text.rstrip("0").rstrip(".") if is_exact_to(value, places) else text
    if 10**MAX_PLACES % value.denominator:
        return str(value)
    return fixed(value, MAX_PLACES).rstrip("0").rstrip(".")


def places_for(value: Number, digits: int) -> int:
    """The decimal places that show this many significant digits."""
    if abs(value) < 10.0**-MAX_PLACES:
        return 0
    return digits - 1 - math.floor(math.log10(abs(value)) + 1e-12)


def is_exact_to(value: Number, places: int) -> bool:
    """Whether rounding to these places changes nothing."""
    top, bottom = _scaled(value, places)
    return top % bottom == 0
