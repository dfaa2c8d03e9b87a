"""How far an answer moves when the constants, roots and logarithms in its working are rounded.

Each such step is moved by half a unit of its last figure, and the effects are added. That bound
also covers the same formula worked in another order, as with 1/√π = 0.5642 for √π = 1.772.
"""

import math
from collections.abc import Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from problems.formula.evaluate import Values, compile_formula, number, to_float
from problems.formula.functions import reads_tables
from problems.formula.rounding import is_exact_to, significant_places
from problems.formula.subformulas import Subformula, WithSubformulas, as_subformula
from problems.formula.tree import Call, FormulaError, Name, Node, as_list, calls, names

FIGURES = 4  # significant figures, which earn full credit
FEWER_FIGURES = 3  # earn half
_FEWEST_FIGURES = 2  # that must be left of a step which is rounded to the part's decimal places
_MAX_STEPS = 40
_LARGEST_POWER = 10  # a larger exact power is a term the size of the risk, not a factor

_SHIFT = "shift of the step"  # no author's name has spaces
_ARITHMETIC = frozenset({"*", "/"})
# Functions inside which nobody rounds, or through which no small change passes.
_OPAQUE = frozenset(
    {"<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "floor", "ceil", "round"}
)
# Functions that only add up or pick from their arguments, and so are no step to round.
_PASSING = frozenset(
    {"+", "-", "neg", "abs", "if", "min", "max", "list", "index", "len", "sum", "mean"}
    | {"sort", "each", "cycle", "where", "choose"}
)
_ROOTS_AND_LOGS = frozenset({"pi", "e", "sqrt", "exp", "log", "log10"})


class Drift(NamedTuple):
    """How far the answer can move, either way."""

    fine: float = 0  # with four figures
    coarse: float = 0  # with three, or with the part's decimal places


class _Step:
    """One step of a formula. Its value and size are shared with equal steps of other formulas."""

    def __init__(self, step: Call, tree: Node, parts: Set[str]) -> None:
        self._function = step.function
        self.value = Subformula.of(step)
        self.size = Subformula(f"size of {self.value}", self._size)
        self._shifted = compile_formula(_shifted(tree, step))
        # A probability or an earlier answer times a risk is a term the size of the risk.
        weighted = reads_tables(step) or not parts.isdisjoint(names(step))
        # A product such as √2·τ is itself the root of 2τ².
        self._scales_a_root = not weighted and not _ROOTS_AND_LOGS.isdisjoint(calls(step))

    def result(self, values: WithSubformulas, shift: float) -> float:
        """The whole formula, with this step's value moved by so much."""
        values[_SHIFT] = shift
        return to_float(self._shifted(values))

    def _size(self, values: Values) -> float:
        """The step's largest absolute value, or 0 where a student would not round it."""
        items = as_list(values[self.value])
        size = max(map(abs, map(to_float, items)), default=0.0)
        if float in map(type, items):
            rounds = self._function not in _ARITHMETIC or self._scales_a_root or size < 1
        else:
            small = size < (_LARGEST_POWER if self._function == "^" else 1)
            places = max(significant_places(size, FIGURES), 0)
            rounds = small and not all(is_exact_to(number(item), places) for item in items)
        return size if rounds else 0.0


class RoundedSteps:
    """The steps of a formula that a student may round. Sums and the result itself are not."""

    def __init__(self, tree: Node, parts: Set[str]) -> None:
        steps = [step for step in dict.fromkeys(_steps(tree)) if step != tree][:_MAX_STEPS]
        self._steps = [_Step(step, tree, parts) for step in steps]
        self.has_roots_or_logs = any(step.function in _ROOTS_AND_LOGS for step in steps)

    def drift(self, values: WithSubformulas, exact: float, places: int) -> Drift:
        fine = coarse = 0.0
        for step in self._steps:
            try:
                if not (size := values[step.size]):
                    continue
                last = significant_places(to_float(size), FIGURES)
                moved = abs(step.result(values, -1 / (2 * 10**last)) - exact)
            except FormulaError:  # a step in a branch that is not taken may have no value
                continue
            fewer = last - FIGURES + FEWER_FIGURES
            if places >= last - FIGURES + _FEWEST_FIGURES:
                fewer = min(fewer, places)
            fine, coarse = fine + moved, coarse + moved * math.pow(10, last - fewer)
        return Drift(fine, coarse)

    def extremes(self, values: WithSubformulas, exact: float, figures: int) -> tuple[float, float]:
        """The least and the greatest result of rounding some of the steps as they are written.

        A count needs this narrower measure: a bound would often accept one that is out by one.
        """
        low = high = exact
        for step in self._steps:
            with suppress(FormulaError):
                if size := to_float(values[step.size]):
                    value = to_float(values[step.value])
                    moved = (
                        step.result(values, round(value, significant_places(size, figures)) - value)
                        - exact
                    )
                    low, high = low + min(moved, 0), high + max(moved, 0)
        return low, high


def has_steps(functions: Set[str]) -> bool:
    """Whether a formula that calls these functions can hold a step that is rounded."""
    return not functions <= _PASSING | _OPAQUE | {"*"}


def _steps(node: Node) -> Iterator[Call]:
    if not isinstance(node, Call) or node.function in _OPAQUE:
        return
    if node.function not in _PASSING and has_steps(calls(node)):
        yield node
    for arg in node.args:
        yield from _steps(arg)


def _shifted(node: Node, step: Call) -> Node:
    """The tree with `_SHIFT` added to the step. The branches beside it become subformulas."""
    if node == step:
        return Call("+", (as_subformula(node), Name(_SHIFT)))
    if not isinstance(node, Call) or node.function in _OPAQUE:
        return node
    pairs = [(arg, _shifted(arg, step)) for arg in node.args]
    if all(new is old for old, new in pairs):
        return node
    return Call(
        node.function, tuple(as_subformula(old) if new is old else new for old, new in pairs)
    )
