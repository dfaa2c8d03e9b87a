"""Writing arithmetic on lists out term by term, as working shows it.

With xs = [5, 7], `sum((xs - m)^2)` becomes `(xs[0] - m)^2 + (xs[1] - m)^2`.
"""

from functools import reduce

from problems.formula.evaluate import Values, evaluate
from problems.formula.functions import FUNCTIONS
from problems.formula.tree import Call, Const, Name, Node

DOTS = Name("…")  # stands for the terms of a long list that are left out
_MOST_TERMS = 8
_OPERATORS = {"sum": "+", "prod": "*"}


def term_by_term(node: Node, values: Values) -> Node:
    """The tree with no list as an operand. The caller shows `index` and `len` as their values."""
    if not isinstance(node, Call) or node.function in ("index", "len"):
        return node
    if node.function in _OPERATORS and (terms := _terms(node.args[0], values)):
        return reduce(lambda left, right: Call(_OPERATORS[node.function], (left, right)), terms)
    if _is_elementwise(node) and (terms := _terms(node, values)):
        return Call("list", tuple(terms))
    args = [term_by_term(arg, values) for arg in node.args]
    args = [_bracketed(arg, values) for arg in args]  # so that two lists do not run together
    if len(args) == 1 and isinstance(only := args[0], Call) and only.function == "list":
        return Call(node.function, only.args)  # mean(1, 2), with one pair of brackets
    return Call(node.function, tuple(args))


def _is_elementwise(node: Call) -> bool:
    pairwise = node.function in ("min", "max") and len(node.args) > 1
    return pairwise or not FUNCTIONS[node.function].on_lists


def _bracketed(node: Node, values: Values) -> Node:
    terms = _terms(node, values) if isinstance(node, Name) else []
    return Call("list", tuple(terms)) if terms else node


def _terms(node: Node, values: Values) -> list[Node]:
    """A tree for each element of a list, or for a long list's ends. Empty for a number."""
    value = evaluate(node, values)
    count = len(value) if isinstance(value, tuple) else 0
    if count <= _MOST_TERMS:
        return [_element(node, index, values) for index in range(count)]
    first, second, last = (_element(node, index, values) for index in (0, 1, count - 1))
    return [first, second, DOTS, last]


def _element(node: Node, index: int, values: Values) -> Node:
    if not isinstance(evaluate(node, values), tuple):
        return term_by_term(node, values)
    if isinstance(node, Call) and node.function == "list":
        return term_by_term(node.args[index], values)
    if isinstance(node, Call) and _is_elementwise(node):
        return Call(node.function, tuple([_element(arg, index, values) for arg in node.args]))
    return Call("index", (node, Const(index)))
