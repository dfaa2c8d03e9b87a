"""What each operator and function computes. Rational arguments give exact results where one exists.

Scalar functions apply to lists element by element, as in R.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from typing import Any

from problems.formula import normal, tables
from problems.formula.rounding import MAX_PLACES, rounded
from problems.formula.tree import FormulaError, Node, Number, Value, calls

MAX_LIST = 1000
MAX_BITS = 4000  # of an exact number; about 1,200 digits


@dataclass(frozen=True)
class Function:
    compute: Callable[..., Any]
    least: int
    most: int
    on_lists: bool = False  # takes lists whole rather than element by element
    from_table: Callable[..., Any] | None = None


def simplest(value: Fraction) -> int | Fraction:
    """Whole numbers travel as `int`, which is twenty times faster than `Fraction`."""
    return value.numerator if value.denominator == 1 else value


def bits(value: int | Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def held(value: Number) -> Number:
    """A step on the way to a result, made a float before it grows too long to work with."""
    return value if isinstance(value, float) or bits(value) <= 4 * MAX_BITS else float(value)


def _divide(top: Number, bottom: Number) -> Number:
    if type(top) is float or type(bottom) is float:
        return top / bottom
    (a, b), (c, d) = top.as_integer_ratio(), bottom.as_integer_ratio()
    return _ratio(a * d, b * c)


def _ratio(top: int, bottom: int) -> int | Fraction:
    whole, rest = divmod(top, bottom)
    return Fraction(top, bottom) if rest else whole


def _arithmetic(compute: Callable[[Number, Number], Number]) -> Function:
    def simplified(a: Number, b: Number) -> Number:
        result = compute(a, b)
        return simplest(result) if type(result) is Fraction else result

    return Function(simplified, 2, 2)


def _power(base: Number, exponent: Number) -> Number:
    if not isinstance(base, float) and not isinstance(exponent, float):
        if exponent.denominator == 2:
            return _power(_sqrt(base), exponent.numerator)
        whole = exponent.numerator
        if exponent.denominator == 1 and bits(base) * abs(whole) <= MAX_BITS:
            power: Number = base ** abs(whole)
            return power if whole >= 0 else _divide(1, power)
    return math.pow(base, exponent)


def _sqrt(value: Number) -> Number:
    if isinstance(value, float):
        return math.sqrt(value)
    top, bottom = value.as_integer_ratio()
    above, below = math.isqrt(top), math.isqrt(bottom)
    exact = above * above == top and below * below == bottom
    return _ratio(above, below) if exact else math.sqrt(top / bottom)


def _whole(value: Value, most: int, what: str) -> int:
    if isinstance(value, str | tuple) or value != int(value) or not 0 <= value <= most:
        raise FormulaError(f"{what} must be a whole number from 0 to {most:,}")
    return int(value)


def _round(value: Number, places: Value = 0) -> Number:
    return simplest(rounded(value, _whole(places, MAX_PLACES, "places")))


def _choose(n: Value, k: Value) -> int:
    return math.comb(_whole(n, MAX_LIST, "n"), _whole(k, MAX_LIST, "k"))


def _items(value: Value) -> tuple[Any, ...]:
    if not isinstance(value, tuple):
        raise FormulaError("a list is needed, such as [1, 2, 3]")
    return value


def _total(values: Value) -> Number:
    items = _items(values)
    return _folded(operator.add, items, 0) if Fraction in map(type, items) else sum(items)


def _folded(join: Callable[[Number, Number], Number], values: Value, start: Number) -> Number:
    for item in _items(values):
        start = held(join(start, held(item)))
    return start


def _copies(values: Value, times: Value) -> int:
    return _whole(times, MAX_LIST // max(len(_items(values)), 1), "the number of copies")


def _each(values: tuple[Value, ...], times: Value) -> tuple[Value, ...]:
    copies = range(_copies(values, times))
    return tuple([item for item in values for _ in copies])


def _where(values: Value, keep: Value) -> tuple[Value, ...]:
    return tuple([item for item, kept in zip(_items(values), _items(keep), strict=True) if kept])


def _index(values: Value, index: Value) -> Any:
    return _items(values)[_whole(index, len(_items(values)) - 1, "the index")]


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    """Of one list, its least or greatest element; of several arguments, element by element."""
    return lambda *args: pick(_items(args[0])) if len(args) == 1 else broadcast(pick, args)


def broadcast(compute: Callable[..., Any], args: tuple[Any, ...] | list[Any]) -> Any:
    lengths, columns = set(), []
    for arg in args:
        if type(arg) is tuple:
            lengths.add(len(arg))
        columns.append(arg if type(arg) is tuple else repeat(arg))
    if len(lengths) > 1:
        raise FormulaError(f"lists of different lengths meet: {min(lengths)} and {max(lengths)}")
    return tuple(map(compute, *columns)) if lengths else compute(*args)


def _list(*items: Value) -> tuple[Value, ...]:
    if any(isinstance(item, tuple) for item in items):
        raise FormulaError("a list cannot hold lists")
    return items


FUNCTIONS: dict[str, Function] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": Function(_divide, 2, 2),
    "^": Function(_power, 2, 2),
    "neg": Function(operator.neg, 1, 1),
    "<": Function(operator.lt, 2, 2),
    "<=": Function(operator.le, 2, 2),
    ">": Function(operator.gt, 2, 2),
    ">=": Function(operator.ge, 2, 2),
    "==": Function(operator.eq, 2, 2),
    "!=": Function(operator.ne, 2, 2),
    "and": Function(lambda a, b: bool(a and b), 2, 2),
    "or": Function(lambda a, b: bool(a or b), 2, 2),
    "not": Function(operator.not_, 1, 1),
    "if": Function(lambda test, yes, no: yes if test else no, 3, 3),
    "pi": Function(lambda: math.pi, 0, 0),
    "e": Function(lambda: math.e, 0, 0),
    "sqrt": Function(_sqrt, 1, 1),
    "abs": Function(abs, 1, 1),
    "exp": Function(math.exp, 1, 1),
    "log": Function(math.log, 1, 1),
    "log10": Function(math.log10, 1, 1),
    "erf": Function(math.erf, 1, 1),
    "floor": Function(math.floor, 1, 1),
    "ceil": Function(math.ceil, 1, 1),
    "round": Function(_round, 1, 2),
    "choose": Function(_choose, 2, 2),
    "Phi": Function(normal.cdf, 1, 1, from_table=tables.read_cdf),
    "phi": Function(normal.density, 1, 1, from_table=tables.read_density),
    "Phi_inv": Function(normal.quantile, 1, 1, from_table=tables.read_quantile),
    "a": Function(normal.expected_max, 1, 1, from_table=tables.read_expected_max),
    "min": Function(_extreme(min), 1, MAX_LIST, on_lists=True),
    "max": Function(_extreme(max), 1, MAX_LIST, on_lists=True),
    "list": Function(_list, 0, MAX_LIST, on_lists=True),
    "index": Function(_index, 2, 2, on_lists=True),
    "len": Function(lambda xs: len(_items(xs)), 1, 1, on_lists=True),
    "sum": Function(_total, 1, 1, on_lists=True),
    "prod": Function(lambda xs: _folded(operator.mul, xs, 1), 1, 1, on_lists=True),
    "mean": Function(lambda xs: _divide(_total(xs), len(xs)), 1, 1, on_lists=True),
    "sort": Function(lambda xs: tuple(sorted(_items(xs))), 1, 1, on_lists=True),
    "each": Function(_each, 2, 2, on_lists=True),
    "cycle": Function(lambda xs, n: xs * _copies(xs, n), 2, 2, on_lists=True),
    "where": Function(_where, 2, 2, on_lists=True),
}
TABLE_FUNCTIONS = frozenset(name for name, each in FUNCTIONS.items() if each.from_table)


def reads_tables(node: Node) -> bool:
    return not TABLE_FUNCTIONS.isdisjoint(calls(node))
