"""The `[sample]` table: data drawn from a variant's seed."""

from fractions import Fraction
from typing import Any

from problems.file.draw_space import SEED
from problems.formula.arithmetic import simplest
from problems.formula.evaluate import STREAM, Compiled, Values, compile_formula
from problems.formula.functions import RANDOM_FUNCTIONS
from problems.formula.rounding import MAX_PLACES, is_exact_to, places_for, rounded
from problems.formula.tree import Call, Const, FormulaError, Node, Value, names
from problems.seeded_random import Stream

_DIGITS = 4  # decimal places, or significant digits if that is more, of a value left unrounded
_LARGEST = 10**15


def compile_sample(name: str, tree: Node) -> Compiled:
    """The function that draws a sample. Its own stream makes it independent of the others."""
    run, used = compile_formula(_with_scalars(tree)), names(tree)

    def draw(values: Values) -> Value:
        inputs: dict[str, Any] = {each: values[each] for each in used}
        inputs[STREAM] = Stream("sample", str(values.get(SEED, 0)), name)
        drawn = run(inputs)
        return tuple(map(_as_printed, drawn)) if isinstance(drawn, tuple) else _as_printed(drawn)

    return draw


def _as_printed(value: Value) -> Value:
    """An exact decimal, so that no answer can rest on digits that the sheet leaves out."""
    if isinstance(value, str | tuple):
        return value
    if abs(int(value)) >= _LARGEST:
        raise FormulaError("a sampled value must be below 10^15")
    if isinstance(value, int):
        return int(value)  # True is stored as 1
    if isinstance(value, Fraction) and is_exact_to(value, MAX_PLACES):
        return value
    return simplest(rounded(value, min(max(_DIGITS, places_for(value, _DIGITS)), MAX_PLACES)))


def _with_scalars(node: Node) -> Node:
    """The tree with each `rnorm(1)` and the like made a number, as a list of one is in R."""
    if not isinstance(node, Call):
        return node
    if node.function == "index":
        return node
    call = Call(node.function, tuple(map(_with_scalars, node.args)))
    size = call.args[call.function == "sample" :][:1]
    single = call.function in RANDOM_FUNCTIONS and size == (Const(1),)
    return Call("index", (call, Const(0))) if single else call
