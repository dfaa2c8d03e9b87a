"""An answer's closed form, as text that SymPy reads: `100 - 10/sqrt(pi)`."""

from collections.abc import Sequence

from problems.file.definitions import Definitions, Formula, Scope
from problems.formula.evaluate import Values, compile_formula
from problems.formula.parse import parse
from problems.formula.print_template import Filler, PrintTemplate
from problems.formula.text import operand, to_text
from problems.formula.tree import Call, FormulaError, Name, Node, calls, substitute

_LONGEST = 600  # characters, past which a closed form is no use to a reader
_IRRATIONAL = frozenset(
    {"pi", "e", "sqrt", "^", "exp", "log", "log10", "erf", "Phi", "phi", "Phi_inv", "a"}
)
_KNOWN_TO_SYMPY = frozenset({*"+-*/^", "neg", "if", "pi", "e", "sqrt", "exp", "log", "erf", "abs"})
_SPELT_OUT = {
    "Phi": parse("(1 + erf(x/sqrt(2)))/2"),
    "phi": parse("exp(-x^2/2)/sqrt(2*pi)"),
    "log10": parse("log(x)/log(10)"),
}
_EXPECTED_MAX: dict[object, str] = {
    1: "0",
    2: "(1/sqrt(pi))",
    3: "(3/(2*sqrt(pi)))",
    4: "(6*atan(sqrt(2))/pi^(3/2))",
    5: "(5*(1 + 6*asin(1/3)/pi)/(4*sqrt(pi)))",
}


class ClosedForm:
    """A part's closed form, from whichever of its formulas is shortest when written out."""

    def __init__(self, routes: Sequence[Formula], definitions: Definitions) -> None:
        def irrational(node: Node) -> bool:
            return not _IRRATIONAL.isdisjoint(definitions.functions(node))

        def filler(node: Node) -> Filler[Values] | None:
            if isinstance(node, Call) and irrational(node):
                if node.function == "a":
                    return _expected_max(node.args[0])
                if node.function in _KNOWN_TO_SYMPY:
                    return None
            return _rational(node)

        trees = [definitions.written_out(r.tree, lambda n: irrational(Name(n))) for r in routes]
        spelt = [_spelt_out(tree) for tree in trees if tree and len(to_text(tree)) < _LONGEST]
        shortest = min(spelt, key=lambda tree: len(to_text(tree)), default=None)
        self._template = PrintTemplate(shortest, to_text, filler) if shortest else None

    def text(self, values: Scope) -> str | None:
        try:
            return self._template.fill(values, values) if self._template else None
        except FormulaError:
            return None


def _spelt_out(node: Node) -> Node:
    if not isinstance(node, Call) or _SPELT_OUT.keys().isdisjoint(calls(node)):
        return node
    args = tuple(map(_spelt_out, node.args))
    if node.function in _SPELT_OUT:
        return substitute(_SPELT_OUT[node.function], {"x": args[0]})
    return Call(node.function, args)


def _rational(node: Node) -> Filler[Values]:
    compute = compile_formula(node)

    def fill(values: Values) -> str:
        value = compute(values)
        if isinstance(value, float | tuple):
            raise FormulaError("no closed form")
        return operand(value)

    return fill


def _expected_max(node: Node) -> Filler[Values]:
    compute = compile_formula(node)

    def fill(values: Values) -> str:
        if form := _EXPECTED_MAX.get(compute(values)):
            return form
        raise FormulaError("no closed form")

    return fill
