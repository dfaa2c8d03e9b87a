"""The built-in conditions that reject a degenerate sample.

A sample is drawn again if it has no spread, if a formula would divide by zero, if the winner of a
comparison is tied, if a test is too close to call, or if a comparison turns on the quantile rule.
"""

from collections.abc import Iterable, Iterator

from problems.errors import UserError
from problems.file.definitions import Definitions, Formula, Scope
from problems.formula.conventions import QUANTILES, by_other_quantile_types
from problems.formula.functions import RANDOM_FUNCTIONS
from problems.formula.parse import parse
from problems.formula.tree import Call, Const, Name, Node, calls, names, substitute, walk
from problems.runtime.time_limit import OutOfTimeError

# What each condition says, in the words of a rejection, and its formula.
_SPREAD = "the values have some spread", parse("len(x) < 2 or min(x) != max(x)")
_DIVISOR = "the divisor is not 0", parse("sum(c(x == 0)) == 0")
_ONE_WINNER = "the winner is not tied", parse("sum(x) == 1")
_CLEAR = "the test is clear of its boundary", parse("abs(x - y) > 0.02*max(abs(x), abs(y))")
_AGREED = "every quantile rule gives the same outcome", parse("sum(c(x != y)) == 0")
_ENOUGH = "the subset has enough values", parse("len(x) >= y")
_Condition = tuple[str, Node]
_FEWEST = {"mean": 1, "median": 1, "quantile": 1, "IQR": 1, "sd": 2, "var": 2}  # values it needs
# A comparison that rests on one of these is a test: of a p-value, or against a critical value.
_DISTRIBUTIONS = frozenset({"Phi", "Phi_inv", "pt", "qt", "pchisq", "qchisq", "pf", "qf", "pbinom"})


def sample_conditions(definitions: Definitions) -> list[Formula]:
    found: dict[Node, Formula] = {}

    def add(said: _Condition, source: Formula) -> None:
        words, condition = said
        usable = names(condition) <= definitions.known  # not a figure's x, or a formula's symbol
        if usable and condition not in found and definitions.is_sampled(condition):
            found[condition] = Formula(condition, source.location.near(words))

    for name in definitions.samples:
        if calls(definitions.formulas[name].tree) & RANDOM_FUNCTIONS:
            add(_of(_SPREAD, Name(name)), definitions.formulas[name])
    for formula in definitions.everything if definitions.samples else ():
        for node in walk(formula.tree):
            for condition in _conditions(node, definitions):
                add(condition, formula)
    return list(found.values())


def first_failed(conditions: Iterable[Formula], values: Scope) -> Formula | None:
    """The first false condition. One that has no value is skipped, as its formula reports that."""
    for condition in conditions:
        try:
            if not condition.value(values):
                return condition
        except OutOfTimeError:
            raise
        except UserError:
            continue
    return None


def _conditions(node: Node, definitions: Definitions) -> Iterator[_Condition]:
    match node:
        case Call("/", (_, divisor)):
            yield _of(_DIVISOR, divisor)
        case Call(function, (x, *_)) if function in _FEWEST:
            if definitions.functions(x) & {"where", "index"}:
                yield _of(_ENOUGH, x, Const(_FEWEST[function]))
        case Call("cor", (x, y, *_)):
            yield from (_of(_SPREAD, x), _of(_SPREAD, y))
        case Call("which.min" | "which.max" as function, (x,)):
            best = Call(function.removeprefix("which."), (x,))
            yield _of(_ONE_WINNER, Call("==", (x, best)))
        case Call("index", (Call("where" | "index", (_, Call("==") as test)), Const(0))):
            yield _of(_ONE_WINNER, test)
        case Call("<" | "<=" | ">" | ">=", (x, y)):
            uses = definitions.functions(node)
            if uses & _DISTRIBUTIONS:
                yield _of(_CLEAR, x, y)
            if uses & QUANTILES:
                in_full = definitions.written_out(node, lambda _: True) or node
                for other in by_other_quantile_types(in_full):
                    yield _of(_AGREED, node, other)


def _of(condition: _Condition, *operands: Node) -> _Condition:
    words, formula = condition
    return words, substitute(formula, dict(zip("xy", operands, strict=False)))
