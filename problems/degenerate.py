"""Conditions that a sample must meet without its author saying so.

A sample is drawn again if it has no spread, if a formula would divide by zero, if the winner of a
comparison is tied, if a test is too close to call, or if a comparison turns on the quantile rule.
"""

from collections.abc import Iterable, Iterator

from problems.errors import UserError
from problems.file.definitions import Definitions, Formula, Scope
from problems.formula.conventions import QUANTILES, by_other_quantile_types
from problems.formula.functions import RANDOM_FUNCTIONS
from problems.formula.parse import parse
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, Name, Node, calls, names, substitute, walk
from problems.runtime.time_limit import OutOfTimeError

_SPREAD = parse("len(x) < 2 or min(x) != max(x)")
_NOT_ZERO = parse("sum(c(x == 0)) == 0")
_JUST_ONE = parse("sum(x) == 1")
_CLEAR = parse("abs(x - y) > 0.02*max(abs(x), abs(y))")
# A comparison that rests on one of these is a test: of a p-value, or against a critical value.
_DISTRIBUTIONS = frozenset({"Phi", "Phi_inv", "pt", "qt", "pchisq", "qchisq", "pf", "qf", "pbinom"})


def sample_conditions(definitions: Definitions) -> list[Formula]:
    found: dict[Node, Formula] = {}

    def add(condition: Node, source: Formula) -> None:
        usable = names(condition) <= definitions.known  # not a figure's x, or a formula's symbol
        if usable and condition not in found and definitions.is_sampled(condition):
            found[condition] = Formula(condition, source.place.near(to_text(condition)))

    for name in definitions.samples:
        if calls(definitions.formulas[name].tree) & RANDOM_FUNCTIONS:
            add(_of(_SPREAD, Name(name)), definitions.formulas[name])
    for formula in definitions.everything if definitions.samples else ():
        for node in walk(formula.tree):
            for condition in _conditions(node, definitions):
                add(condition, formula)
    return list(found.values())


def first_failed(conditions: Iterable[Formula], values: Scope) -> Formula | None:
    """A condition that has no value is passed over: the formula behind it reports any fault."""
    for condition in conditions:
        try:
            if not condition.value(values):
                return condition
        except OutOfTimeError:
            raise
        except UserError:
            continue
    return None


def _conditions(node: Node, definitions: Definitions) -> Iterator[Node]:
    match node:
        case Call("/", (_, divisor)):
            yield _of(_NOT_ZERO, divisor)
        case Call("cor", (x, y, *_)):
            yield from (_of(_SPREAD, x), _of(_SPREAD, y))
        case Call("which.min" | "which.max" as function, (x,)):
            best = Call(function.removeprefix("which."), (x,))
            yield _of(_JUST_ONE, Call("==", (x, best)))
        case Call("index", (Call("where", (_, Call("==") as test)), Const(0))):
            yield _of(_JUST_ONE, test)
        case Call("<" | "<=" | ">" | ">=", (x, y)):
            uses = definitions.functions(node)
            if uses & _DISTRIBUTIONS:
                yield substitute(_CLEAR, {"x": x, "y": y})
            if uses & QUANTILES:
                in_full = definitions.written_out(node, lambda _: True) or node
                for other in by_other_quantile_types(in_full):
                    yield _of(_NOT_ZERO, Call("==", (node, other)))


def _of(condition: Node, x: Node) -> Node:
    return substitute(condition, {"x": x})
