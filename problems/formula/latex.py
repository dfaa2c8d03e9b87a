"""Printing a formula's tree as LaTeX."""

import re
from collections.abc import Callable
from fractions import Fraction

from problems.formula.print_template import GAP
from problems.formula.rounding import plain
from problems.formula.text import ATOM, POWER, PRODUCT, SIGN, SUM, arguments, binding
from problems.formula.tree import Call, Const, Name, Node, Value

_GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|chi"
    "|psi|omega|Gamma|Delta|Theta|Lambda|Sigma|Phi|Psi|Omega"
)
_INFIX = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "and": r"\land", "or": r"\lor"}
# Functions whose own shape groups their arguments.
_SHAPES = {
    "pi": r"\pi",
    "e": "e",
    "/": r"\frac{%s}{%s}",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor",
    "ceil": r"\left\lceil %s\right\rceil",
    "choose": r"\binom{%s}{%s}",
    "a": "a_{%s}",
    "index": "{%s}_{%s}",
    "if": r"(\text{if } %s \text{ then } %s \text{ else } %s)",
}
_FUNCTIONS = {
    **{name: "\\" + name for name in ("exp", "log", "min", "max", "sum", "prod", "Phi")},
    "phi": r"\varphi",
    "Phi_inv": r"\Phi^{-1}",
    "log10": r"\log_{10}",
    "asin": r"\arcsin",
    "list": "",
}
Symbols = Callable[[str], str]


def symbol(name: str) -> str:
    r"""The usual look of a name: `sigma` is \sigma, `tau_1` is \tau_1, and `xbar` is \bar{x}."""
    accented = re.fullmatch(rf"([A-Za-z]|{_GREEK.pattern})_?(bar|hat)", name)
    if accented:
        return rf"\{accented[2]}{{{symbol(accented[1])}}}"
    split = re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))", name)
    if split:
        return f"{symbol(split[1])}_{{{symbol(split[2] or split[3])}}}"
    if _GREEK.fullmatch(name):
        return "\\" + name
    if len(name) == 1 or name.isdigit() or name.startswith(GAP):
        return name
    return rf"\text{{{name.replace('_', ' ')}}}"


def to_latex(node: Node, symbols: Symbols = symbol) -> str:
    def within(arg: Node, level: int) -> str:
        text = to_latex(arg, symbols)
        return text if _binding(arg) >= level else bracketed(text)

    if isinstance(node, Const):
        return _constant(node.value)
    if isinstance(node, Name):
        return symbols(node.name)
    function, args = node.function, node.args
    if function in _SHAPES:
        return _SHAPES[function] % tuple(to_latex(arg, symbols) for arg in args)
    if function in ("neg", "not"):
        return ("-" if function == "neg" else r"\lnot ") + within(args[0], PRODUCT)
    if function == "^":
        return f"{within(args[0], ATOM)}^{{{to_latex(args[1], symbols)}}}"
    if function == "log" and not isinstance(args[0], Call):
        return rf"\log {within(args[0], ATOM)}"
    level = binding(node)
    if level == ATOM:
        name = _FUNCTIONS.get(function, rf"\operatorname{{{function}}}")
        shown = (
            (label and rf"\text{{{label[:-1]}}} = ") + _argument(label, arg, symbols)
            for label, arg in arguments(node)
        )
        return name + bracketed(", ".join(shown))
    left, right = within(args[0], level), within(args[1], level + (function != "*"))
    if right.startswith("-") and level >= SUM:
        right = bracketed(right)
    if function != "*":
        return f"{left} {_INFIX.get(function, function)} {right}"
    # Side by side, 2 and 3 would read as 23, 2 and ½ as a mixed number, log M and t as log(Mt).
    crossed = re.match(rf"[\d{GAP}]|\\frac", right) or re.search(r"\\log \S+$", left)
    return rf"{left} \times {right}" if crossed else rf"{left}\,{right}"


def _argument(label: str, node: Node, symbols: Symbols) -> str:
    if label == "lower.tail=" and isinstance(node, Const):
        return r"\text{TRUE}" if node.value else r"\text{FALSE}"
    return to_latex(node, symbols)


def bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _binding(node: Node) -> int:
    """Precedence in LaTeX, where a fraction or `log M` needs brackets only under a power."""
    match node:
        case Call(function="/" | "log"):
            return POWER
        case Const(value=Fraction() as value):
            return SIGN if value < 0 else POWER if "/" in plain(value) else ATOM
    return binding(node)


def _constant(value: Value) -> str:
    if isinstance(value, tuple):
        return bracketed(", ".join(map(_constant, value)))
    if isinstance(value, str):
        return symbol(value)
    return latex_fraction(plain(value))


def latex_fraction(number: str) -> str:
    """`-1/3` as a LaTeX fraction; any other number as it is."""
    return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", number)
