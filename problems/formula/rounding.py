"""Decimal rounding as people do it: halves go away from zero."""

import math
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from problems.formula.tree import Number

MAX_PLACES = 12
# A float this close to a boundary, relative to its size, is on it but for rounding noise.
_NOISE = 1e-13
_SHIFTED = Context(prec=MAX_PREC).scaleb  # with no rounding


def units(value: Number, places: int) -> int:
    """The value rounded, counted in units of its last place."""
    scale: int = 10**places
    if isinstance(value, float):
        size = math.floor(_nudged(abs(value) * scale) + 0.5)
        return size if value >= 0 else -size
    top, bottom = value.as_integer_ratio()
    size = (2 * abs(top) * scale + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def outward(low: Number, high: Number, places: int) -> tuple[int, int]:
    """`low` rounded down and `high` rounded up, in units of the last place."""
    scale = 10**places
    return math.floor(_nudged(low * scale)), -math.floor(_nudged(-high * scale))


def _nudged(scaled: float) -> float:
    noise = abs(scaled) * _NOISE + 1e-9
    return scaled + noise if noise < 0.01 else scaled


def is_exact_to(value: Number, places: int) -> bool:
    """Whether rounding to these places changes nothing."""
    if isinstance(value, float):
        below, above = outward(value, value, places)
        return below >= above
    return not 10**places % value.denominator


def decimal(count: int, places: int) -> Decimal:
    """`count` units of the last place. Print it with the format "f"."""
    return _SHIFTED(count, -places)


def rounded(value: Number, places: int) -> Fraction:
    return Fraction(units(value, places), 10**places)


def fixed(value: Number, places: int) -> str:
    count = units(value, places)
    digits = str(abs(count)).zfill(places + 1)
    return "-" * (count < 0) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def trimmed(value: Number, places: int) -> str:
    """The value with at most so many decimal places, which must be one or more."""
    return fixed(value, places).rstrip("0").removesuffix(".")


def plain(value: Number) -> str:
    """A number as a person writes it: a decimal where one is exact, else a fraction like `1/3`.

    An irrational number gets four decimal places, or as many as four significant digits need.
    """
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, float):
        places = max(4, places_for(value, 4))
        return (trimmed if is_exact_to(value, places) else fixed)(value, places)
    return _plain_ratio(*value.as_integer_ratio())


@lru_cache(maxsize=1 << 12)
def _plain_ratio(top: int, bottom: int) -> str:
    value = Fraction(top, bottom)
    if not is_exact_to(value, MAX_PLACES):
        return str(value)
    return trimmed(value, MAX_PLACES)


def places_for(value: Number, digits: int) -> int:
    """The decimal places that show this many significant digits, or 0 if it would print as 0."""
    size = abs(float(value))
    return significant_places(size, digits) if size >= 10.0**-MAX_PLACES else 0


def significant_places(size: float, digits: int) -> int:
    """The decimal places that hold this many significant digits, however small the size."""
    return digits - 1 - math.floor(math.log10(size) + 1e-12) if size else 0
