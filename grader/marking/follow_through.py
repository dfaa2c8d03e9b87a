"""Follow-through: a part's formula, worked with the student's own earlier answers.

`problems/parts/follow_through.py` writes these formulas. `allowance.py` decides whether the script
as a whole lets a result count.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from grader.typed.numbers import MAX_VALUE
from problems.formula.evaluate import Compiled, compile_formula, number
from problems.formula.functions import reads_tables
from problems.formula.parse import parse
from problems.formula.rounding import outward, rounded, units
from problems.formula.tree import (
    Call,
    Const,
    FormulaError,
    Name,
    Node,
    Number,
    as_list,
    names,
    substitute,
)
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Record

MAX_COMBINATIONS = 64  # of the readings of several ambiguous answers
_MOST_DRIFT = 0.05  # of a result: how far an earlier answer's unwritten digits may move it


class Carried(Record, frozen=True):
    """An earlier part, as later ones see it: the readings of a number, or a formula."""

    values: tuple[Number, ...] = ()
    places: int = 0
    formula: Node | None = None
    symbols: tuple[str, ...] = ()
    right: bool = False
    from_key: bool = False  # the key stands in for an answer that is missing
    far_off: frozenset[str] = frozenset()  # the labels of the far-off answers that it rests on


Earlier = Mapping[str, Carried]


class Basis(Record, frozen=True):
    """What an answer that follows through rests on."""

    far_off: frozenset[str]  # the labels of the far-off answers that it was worked from
    # The answer shows no work: it is 0 or a number from the question, comes from a wrong 0 or from
    # a formula with no symbol, or is impossible and comes from a far-off answer.
    suspect: bool = False


class _Inputs(Record, frozen=True):
    """A follow-through formula with the student's formulas in it, and a reading of each number."""

    tree: Node
    numbers: Mapping[str, Carried]
    values: tuple[Number, ...]
    right: bool  # every earlier answer that it uses is right
    basis: Basis

    def results(self, *ways: Sequence[Number]) -> list[Number]:
        """The formula's results for each set of values: exact, and by the printed tables."""
        results = []
        for values in dict.fromkeys(map(tuple, ways)):
            bound = dict(zip(self.numbers, values, strict=True))
            for run in _compiled(self.tree):
                with suppress(FormulaError):
                    results.append(number(run(bound)))
        return [result for result in results if -MAX_VALUE < result < MAX_VALUE]

    @property
    def as_rounded(self) -> list[Number]:
        pairs = zip(self.values, self.numbers.values(), strict=True)
        return [rounded(value, each.places) for value, each in pairs]

    @property
    def with_values(self) -> Node:
        pairs = zip(self.numbers, map(Const, self.values), strict=True)
        return substitute(self.tree, dict(pairs))


def number_basis(
    value: Fraction, part: NumberPart, earlier: Earlier, given: Sequence[float]
) -> Basis | None:
    """The soundest basis on which the value follows from earlier answers, if there is one.

    `given` has the question's own numbers.
    """
    found = []
    for inputs in _inputs(map(parse, part.follow), earlier):
        if not (results := inputs.results(inputs.values, inputs.as_rounded)):
            continue
        if _within(value, results, part) or _from_unrounded(value, results[0], inputs, part):
            far_off = inputs.basis.far_off
            suspect = inputs.basis.suspect or any(
                _needs_no_work(each, part, given) or (far_off and _is_impossible(each, part))
                for each in (results[0], value)
            )
            found.append(Basis(far_off, suspect))
    return min(found, key=lambda basis: (basis.suspect, len(basis.far_off)), default=None)


def following_choices(part: ChoicePart, earlier: Earlier) -> Iterator[tuple[list[bool], Basis]]:
    """Which choices are right, given the student's own earlier answers."""
    if any(choice.follow for choice in part.choices):
        tests = [parse(each.follow) if each.follow else Const(each.right) for each in part.choices]
        for inputs in _inputs([Call("list", tuple(tests))], earlier):
            with suppress(FormulaError):
                truths = as_list(compile_formula(inputs.with_values)({}))
                yield [bool(truth) for truth in truths], inputs.basis


def following_formulas(part: FormulaPart, earlier: Earlier) -> Iterator[tuple[Node, Basis]]:
    """The formulas that are right, given the student's own wrong earlier answers."""
    symbols = [symbol.name for symbol in part.symbols]
    for inputs in _inputs(map(parse, part.follow), earlier, symbols):
        if not inputs.right:
            yield inputs.with_values, inputs.basis


def implied_number(part: NumberPart, earlier: Earlier) -> Carried:
    """What stands in for a missing number: what the earlier work implies, or else the key."""
    for inputs in _inputs(map(parse, part.follow), earlier):
        if not inputs.right and (results := inputs.results(inputs.values)):
            return Carried(tuple(results), part.places, far_off=inputs.basis.far_off)
    return Carried((part.answer,), part.places, right=True, from_key=True)


def implied_formula(part: FormulaPart, earlier: Earlier) -> Carried:
    symbols = tuple(symbol.name for symbol in part.symbols)
    for tree, basis in following_formulas(part, earlier):
        return Carried(formula=tree, symbols=symbols, far_off=basis.far_off)
    return Carried(formula=parse(part.answer), symbols=symbols, right=True, from_key=True)


def _inputs(
    trees: Iterable[Node], earlier: Earlier, symbols: Sequence[str] = ()
) -> Iterator[_Inputs]:
    """Each follow-through formula, under each combination of the earlier answers' readings."""
    for general in trees:
        formulas: list[Carried] = []
        tree = _with_formulas(general, earlier, formulas)
        needed = sorted(names(tree).difference(symbols))
        numbers = {name: earlier[name] for name in needed if name in earlier}
        used = [*formulas, *numbers.values()]
        if len(numbers) < len(needed) or all(each.from_key for each in used):
            continue
        right = all(each.right for each in used)
        constant = any(each.formula and not names(each.formula) for each in formulas)
        far_off = frozenset[str]().union(*(each.far_off for each in used))
        for values in islice(
            product(*(each.values for each in numbers.values())), MAX_COMBINATIONS
        ):
            pairs = zip(values, numbers.values(), strict=True)
            from_zero = any(not value and not each.right for value, each in pairs)
            yield _Inputs(tree, numbers, values, right, Basis(far_off, from_zero or constant))


def _with_formulas(node: Node, earlier: Earlier, used: list[Carried]) -> Node:
    """The tree with the student's formula for each `name[[x, y]]`. Those parts join `used`."""
    if not isinstance(node, Call):
        return node
    match node.function, tuple(_with_formulas(arg, earlier, used) for arg in node.args):
        case "index", (Name(name), Call("list", at)) if name in earlier:
            used.append(carried := earlier[name])
            assert carried.formula is not None
            return substitute(carried.formula, dict(zip(carried.symbols, at, strict=True)))
        case function, args:
            return Call(function, args)


@lru_cache(maxsize=4096)
def _compiled(tree: Node) -> list[Compiled]:
    return [
        compile_formula(tree, tables=each) for each in dict.fromkeys((False, reads_tables(tree)))
    ]


def _within(value: Fraction, results: list[Number], part: NumberPart) -> bool:
    """Whether the value lies among the results, give or take one unit of the last place."""
    if part.integer:
        return value in results
    least, most = min(results), max(results)
    if part.leeway:
        # The effect of a rounded constant grows with the result.
        leeway = part.leeway * max(1, abs(float(results[0]) / (part.answer or 1)))
        least, most = least - leeway, most + leeway
    low, high = outward(least, most, part.places)
    return bool(low - 1 <= value * 10**part.places <= high + 1)


def _from_unrounded(value: Fraction, result: Number, inputs: _Inputs, part: NumberPart) -> bool:
    """Whether the value follows from what the earlier answers were before they were rounded."""
    if inputs.right or abs(float(value - result)) > _MOST_DRIFT * abs(float(result)) + part.integer:
        return False
    ends = map(_before_rounding, inputs.values, inputs.numbers.values())
    results = inputs.results(*islice(product(*ends), MAX_COMBINATIONS))
    reached = [units(each, part.places) for each in results]
    if not reached or (part.integer and value.denominator > 1):
        return False
    return bool(min(reached) <= value * 10**part.places <= max(reached))


def _before_rounding(value: Number, earlier: Carried) -> list[Number]:
    """The least and the most that the value may have been before rounding. A count is exact."""
    if not earlier.places or value != rounded(value, earlier.places):
        return [value]
    half = Fraction(1, 2 * 10**earlier.places)
    return [value - half, value + half]


def _is_impossible(result: Number, part: NumberPart) -> bool:
    too_low = part.least is not None and float(result) < part.least
    return too_low or (part.most is not None and float(result) > part.most)


def _needs_no_work(result: Number, part: NumberPart, given: Sequence[float]) -> bool:
    """Whether the result is 0 or a number from the question."""
    return units(result, part.places) in {0, *(units(each, part.places) for each in given)}
