"""How far an answer moves when the constants, roots and logarithms in its working are rounded.

Each such step is moved by half a unit of its last figure, and the effects are added. That bound
also covers the same formula worked in another order, as with 1/√π = 0.5642 for √π = 1.772.
"""

import math
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from problems.formula.evaluate import Compiled, Values, compile_formula, number, to_float
from problems.formula.functions import reads_tables
from problems.formula.rounding import is_exact_to, places_for
from problems.formula.tree import Call, FormulaError, Name, Node, Value, as_list, calls, names
from problems.parts.scopes import Overlay

FIGURES = 4  # significant figures, which earn full credit
FEWER_FIGURES = 3  # earn half
_FEWEST_FIGURES = 2  # that must be left of a step which is rounded to the part's decimal places
_MAX_STEPS = 40
_LARGEST_POWER = 10  # a larger exact power is a term the size of the risk, not a factor

_SHIFT = "shift of the step"  # no author's name has spaces
_ARITHMETIC = frozenset({"*", "/"})
# Nobody rounds inside these, or no small change passes through them.
_OPAQUE = frozenset(
    {"<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "floor", "ceil", "round"}
)
# These only add up or pick from their arguments.
_PASSING = frozenset(
    {"+", "-", "neg", "abs", "if", "min", "max", "list", "index", "len", "sum", "mean"}
    | {"sort", "each", "cycle", "where", "choose"}
)
_ROOTS_AND_LOGS = frozenset({"pi", "e", "sqrt", "exp", "log", "log10"})


class Drift(NamedTuple):
    """How far the answer can move, either way."""

    fine: float = 0  # with four figures
    coarse: float = 0  # with three, or with the part's decimal places


@dataclass(frozen=True)
class _Step:
    function: str
    value: Compiled
    shifted: Compiled  # the whole formula, with this step's value moved by `_SHIFT`
    scales_a_root: bool  # a product such as √2·τ, which is itself the root of 2τ²

    def result(self, values: Values, shift: float) -> float:
        return to_float(self.shifted(Overlay(values, [(_SHIFT, shift)])))

    def size(self, value: Value) -> float:
        """Its largest value that a student would round, or 0 if there is none."""
        items = as_list(value)
        size = max(map(abs, map(to_float, items)), default=0)
        if float in map(type, items):
            rounds = self.function not in _ARITHMETIC or self.scales_a_root or size < 1
        else:
            small = size < (_LARGEST_POWER if self.function == "^" else 1)
            places = max(places_for(size, FIGURES), 0)
            rounds = small and not all(is_exact_to(number(item), places) for item in items)
        return size if rounds else 0


class RoundedSteps:
    """The steps of a formula that a student may round. Sums and the result itself are not."""

    def __init__(self, tree: Node, parts: Set[str]) -> None:
        steps = [step for step in dict.fromkeys(_steps(tree)) if step != tree][:_MAX_STEPS]
        self._steps = [_compiled(step, tree, parts) for step in steps]
        self.has_roots_or_logs = any(step.function in _ROOTS_AND_LOGS for step in steps)

    def drift(self, values: Values, exact: float, places: int) -> Drift:
        fine = coarse = 0.0
        for step in self._steps:
            # A step in a branch that is not taken may have no value.
            with suppress(FormulaError):
                if not (size := step.size(step.value(values))):
                    continue
                last = places_for(size, FIGURES)
                moved = abs(step.result(values, -0.5 / 10**last) - exact)
                fewer = last - FIGURES + FEWER_FIGURES
                if places >= last - FIGURES + _FEWEST_FIGURES:
                    fewer = min(fewer, places)
                fine, coarse = fine + moved, coarse + moved * math.pow(10, last - fewer)
        return Drift(fine, coarse)

    def reached(self, values: Values, exact: float, figures: int) -> tuple[float, float]:
        """The least and the most that come of rounding some of the steps, just as they are written.

        A count needs this narrower measure: a bound would often accept one that is out by one.
        """
        low = high = exact
        for step in self._steps:
            with suppress(FormulaError):
                if size := step.size(value := step.value(values)):
                    value = to_float(value)
                    moved = (
                        step.result(values, round(value, places_for(size, figures)) - value) - exact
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


def _compiled(step: Call, tree: Node, parts: Set[str]) -> _Step:
    def shifted(node: Node) -> Node:
        if node == step:
            return Call("+", (node, Name(_SHIFT)))
        if not isinstance(node, Call) or node.function in _OPAQUE:
            return node
        return Call(node.function, tuple(map(shifted, node.args)))

    # A probability or an earlier answer times a risk is a term the size of the risk.
    weighted = reads_tables(step) or not parts.isdisjoint(names(step))
    rooted = not _ROOTS_AND_LOGS.isdisjoint(calls(step))
    return _Step(
        step.function,
        compile_formula(step),
        compile_formula(shifted(tree)),
        rooted and not weighted,
    )
