"""Printing a number or a formula to show a student how their text was read."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from grader.typed.words import GREEK
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, Name, Node, Number

_DIGITS = 12
_NAMES = {**GREEK, "pi": "π", "e": "e"}
_FUNCTIONS = {"sqrt": "√", "log": "ln", "Phi": "Φ", "phi": "φ", "Phi_inv": "Φ⁻¹"}
_SIGNS = str.maketrans({"-": "−", "*": "×"})


@lru_cache(maxsize=4096)
def show_number(value: Number, digits: int = _DIGITS) -> str:
    number = Decimal(f"{float(value):.{digits}g}")
    return format(number, "f" if abs(number.adjusted()) < _DIGITS else "e").translate(_SIGNS)


def show_formula(node: Node) -> str:
    """The formula as text, with every bracket and sign that the reading depends on."""
    return to_text(_with_symbols(node)).translate(_SIGNS).replace("√(π)", "√π")


def _with_symbols(node: Node) -> Node:
    match node:
        case Const(value=int(value) | (Fraction() as value)):
            return Name(show_number(value))
        case Name(name) | Call(name, ()):
            stem, mark, index = name.partition("_")
            return Name(_NAMES.get(stem, stem) + mark + index)
        case Call(function, args):
            return Call(_FUNCTIONS.get(function, function), tuple(map(_with_symbols, args)))
    return node
