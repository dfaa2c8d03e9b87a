"""A formula's value at a point, to 100 digits and with no overflow."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from mpmath import MPContext

from problems.formula.evaluate import evaluate, number
from problems.formula.tree import Call, FormulaError, Node, Number

_MP = MPContext()  # of its own, since SymPy shares mpmath's default one
_MP.dps = 100
_NOISE = _MP.mpf("1e-60")  # what cancellation leaves of a zero
_LARGEST_EXPONENT = 10**30  # the work of a power grows with the digits of its exponent


def _bounded(value: Any) -> Any:
    if abs(value) > _LARGEST_EXPONENT:
        raise FormulaError("a number is too large")
    return value


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, exponent: base ** _bounded(exponent),
    "neg": operator.neg,
    "abs": abs,
    "pi": lambda: +_MP.pi,
    "e": lambda: +_MP.e,
    "sqrt": _MP.sqrt,
    "exp": lambda x: _MP.exp(_bounded(x)),
    "log": _MP.log,
    "log10": _MP.log10,
    "erf": lambda x: _MP.erf(_bounded(x)),
    "Phi": lambda z: _MP.ncdf(_bounded(z)),
    "phi": lambda z: _MP.npdf(_bounded(z)),
}


def agree(one: Node, other: Node, point: Mapping[str, Number], tolerance: float) -> bool:
    try:
        a, b = _value(one, point), _value(other, point)
    except (FormulaError, ZeroDivisionError):
        return False
    return bool(abs(a - b) <= tolerance * abs(b) + _NOISE)


def _value(node: Node, point: Mapping[str, Number]) -> Any:
    if isinstance(node, Call) and node.function in _FUNCTIONS:
        value = _FUNCTIONS[node.function](*[_value(arg, point) for arg in node.args])
    else:
        value = _MP.fdiv(*number(evaluate(node, point)).as_integer_ratio())
    if not isinstance(value, _MP.mpf) or not _MP.isfinite(value):
        raise FormulaError("it has no real value")
    return value
