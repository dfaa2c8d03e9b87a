"""Arithmetic that stays exact on rational numbers, and checks on a function's arguments."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from problems.formula.tree import FormulaError, Number, Value

MAX_BITS = 4000  # of an exact number; about 1,200 digits


def simplest(value: Fraction) -> int | Fraction:
    """The value as an `int` if it is whole, which is twenty times faster than a `Fraction`."""
    return value.numerator if value.denominator == 1 else value


def bits(value: int | Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def size_limited(value: Number) -> Number:
    """An intermediate result, made a float before it grows too long to work with."""
    return value if isinstance(value, float) or bits(value) <= 4 * MAX_BITS else float(value)


def divide(top: Number, bottom: Number) -> Number:
    if type(top) is float or type(bottom) is float:
        return top / bottom
    (a, b), (c, d) = top.as_integer_ratio(), bottom.as_integer_ratio()
    return _ratio(a * d, b * c)


def _ratio(top: int, bottom: int) -> int | Fraction:
    quotient, rest = divmod(top, bottom)
    return Fraction(top, bottom) if rest else quotient


def power(base: Number, exponent: Number) -> Number:
    if not isinstance(base, float) and not isinstance(exponent, float):
        if exponent.denominator == 2:
            return power(sqrt(base), exponent.numerator)
        count = exponent.numerator
        if exponent.denominator == 1 and bits(base) * abs(count) <= MAX_BITS:
            result: Number = base ** abs(count)
            return result if count >= 0 else divide(1, result)
    return math.pow(base, exponent)


def sqrt(value: Number) -> Number:
    if isinstance(value, float):
        return math.sqrt(value)
    top, bottom = value.as_integer_ratio()
    above, below = math.isqrt(top), math.isqrt(bottom)
    exact = above * above == top and below * below == bottom
    return _ratio(above, below) if exact else math.sqrt(top / bottom)


def total(values: Value) -> Number:
    terms = items(values)
    return folded(operator.add, terms, 0) if Fraction in map(type, terms) else sum(terms)


def folded(join: Callable[[Number, Number], Number], values: Value, start: Number) -> Number:
    for item in items(values):
        start = size_limited(join(start, size_limited(item)))
    return start


def whole(value: Value, most: int, what: str) -> int:
    """An argument that must be a whole number from 0 to `most`."""
    if isinstance(value, str | tuple) or value != int(value) or not 0 <= value <= most:
        raise FormulaError(f"{what} must be a whole number from 0 to {most:,}")
    return int(value)


def items(value: Value) -> tuple[Any, ...]:
    """An argument that must be a list."""
    if not isinstance(value, tuple):
        raise FormulaError("a list is needed, such as [1, 2, 3]")
    return value


def require(holds: bool, function: str, what: str) -> None:
    """Raise "f() needs …" unless a condition on a function's arguments holds."""
    if not holds:
        raise FormulaError(f"{function}() needs {what}")
