"""A formula's value at a point, to 100 digits and with no overflow. SymPy only sees numbers."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import sympy

from problems.formula.evaluate import evaluate, number
from problems.formula.tree import Call, FormulaError, Node, Number

_DIGITS = 100
_NOISE = sympy.Float("1e-60")  # what cancellation leaves of a zero
_LARGEST_EXPONENT = 10**30  # the work of a power grows with the digits of its exponent

_PI = sympy.pi.evalf(_DIGITS)
_ROOT_TWO = sympy.sqrt(2).evalf(_DIGITS)


def _moderate(value: Any) -> Any:
    if abs(value) > _LARGEST_EXPONENT:
        raise FormulaError("a number is too large")
    return value


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda base, exponent: base ** _moderate(exponent),
    "neg": operator.neg,
    "abs": abs,
    "pi": lambda: _PI,
    "e": lambda: sympy.E,
    "sqrt": sympy.sqrt,
    "exp": lambda x: sympy.exp(_moderate(x)),
    "log": sympy.log,
    "log10": lambda x: sympy.log(x) / sympy.log(10),
    "erf": lambda x: sympy.erf(_moderate(x)),
    "Phi": lambda z: sympy.erfc(-_moderate(z) / _ROOT_TWO) / 2,
    "phi": lambda z: sympy.exp(-(_moderate(z) ** 2) / 2) / sympy.sqrt(2 * _PI),
}


def agree(one: Node, other: Node, point: Mapping[str, Number], tolerance: float) -> bool:
    try:
        a, b = _value(one, point), _value(other, point)
    except (FormulaError, ZeroDivisionError):
        return False
    return bool(abs(a - b) <= tolerance * abs(b) + _NOISE)


def _value(node: Node, point: Mapping[str, Number]) -> Any:
    if isinstance(node, Call) and node.function in _FUNCTIONS:
        result = _FUNCTIONS[node.function](*[_value(arg, point) for arg in node.args])
    else:
        result = sympy.Rational(*number(evaluate(node, point)).as_integer_ratio())
    value = result.evalf(_DIGITS)
    if not (value.is_Float or value.is_Rational):
        raise FormulaError("it has no real value")
    return value
