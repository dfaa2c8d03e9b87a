"""Whether a formula is another one but for the rounding of its decimals, as 0.3015σ is σ/√11."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from grader.marking.equivalence import TOLERANCE, Point, values_of
from problems.formula.evaluate import Compiled, compile_formula, to_float, value_at
from problems.formula.tree import Call, Const, FormulaError, Name, Node
from problems.sheet import Symbol

ENOUGH_DIGITS = 3
MAX_DECIMALS = 8
_TRUSTED_DIGITS = 4  # any more come from a calculator that was fed rounded numbers
_NEAR = 0.05
_MAX_FREED = 2 * MAX_DECIMALS
_STEPS, _NUDGE = 6, 1e-3  # of the fit, and the share of a decimal's range that measures its slope
_FITTED = 1e-8  # the largest miss, as a share of the size of the key's terms
_RANK_CUT = 1e-7  # below it, two decimals have the same effect, as in 0.56σ/4.69

_Ends = tuple[float, float]


def precise_decimals(decimals: Iterable[Decimal]) -> list[Decimal]:
    return [each for each in decimals if len(each.as_tuple().digits) >= ENOUGH_DIGITS]


def rounds_to(
    key: Node, answer: Node, decimals: Sequence[Decimal], symbols: tuple[Symbol, ...]
) -> bool:
    """Whether some values that round to these decimals make the answer the key."""
    if not 0 < len(decimals) <= MAX_DECIMALS or not _is_near(key, answer, symbols):
        return False
    ends: dict[str, _Ends] = {}
    named = _with_decimals_named(answer, {Fraction(each): _ends(each) for each in decimals}, ends)
    size = compile_formula(_size(key))
    targets = [(p, value, value_at(size, p) or 1) for p, value in values_of(key, symbols)]
    return 0 < len(ends) <= _MAX_FREED and _fits(compile_formula(named), ends, targets)


def _is_near(key: Node, answer: Node, symbols: tuple[Symbol, ...]) -> bool:
    """Whether the answer, with its decimals as typed, is near the key.

    Decimals that cancel, as in `(100.0 − 100.0)σ`, could otherwise stand for anything.
    """
    run, size = compile_formula(answer), compile_formula(_size(key))
    expected = values_of(key, symbols)
    return bool(expected) and all(
        (found := value_at(run, point)) is not None
        and abs(found - value) <= _NEAR * (value_at(size, point) or 0) + TOLERANCE
        for point, value in expected
    )


def _size(node: Node) -> Node:
    """The formula with its terms' sizes added up, which is not 0 where they cancel."""
    match node:
        case Call("+" | "-", terms):
            return Call("+", tuple(map(_size, terms)))
        case Call("*", factors):
            return Call("*", tuple(map(_size, factors)))
        case Call("/", (top, bottom)):
            return Call("/", (_size(top), Call("abs", (bottom,))))
    return Call("abs", (node,))


def _ends(decimal: Decimal) -> _Ends:
    """The least and the most that the decimal may have been before it was rounded or cut short."""
    digits = min(len(decimal.as_tuple().digits), _TRUSTED_DIGITS)
    unit = 10.0 ** (decimal.adjusted() - digits + 1)
    return float(decimal) - unit / 2, float(decimal) + unit * 0.99


def _with_decimals_named(
    node: Node, decimals: Mapping[Fraction, _Ends], ends: dict[str, _Ends]
) -> Node:
    """The tree with a name of its own for each of these decimals. The names join `ends`."""
    # Moving the bound in min(ρ, 0.99) would make it another function, not a closer one.
    if isinstance(node, Call) and node.function not in ("min", "max"):
        return Call(
            node.function, tuple(_with_decimals_named(arg, decimals, ends) for arg in node.args)
        )
    match node:
        case Const(int() | Fraction() as value) if Fraction(value) in decimals:
            name = f"decimal {len(ends)}"
            ends[name] = decimals[Fraction(value)]
            return Name(name)
    return node


def _fits(
    run: Compiled, ends: Mapping[str, _Ends], targets: Sequence[tuple[Point, float, float]]
) -> bool:
    """Whether some values within these ends make the formula meet every target.

    A target is a test point, with the key's value and size there.
    Gauss-Newton steps fit them. A value that leaves its range is held at the end that it passed.
    """
    import numpy as np

    def misses(values: Iterable[float]) -> list[float]:
        bound = dict(zip(ends, map(float, values), strict=True))
        return [
            (to_float(run({**point, **bound})) - value) / size for point, value, size in targets
        ]

    low, high = np.array(list(ends.values())).T
    values, free = (low + high) / 2, np.ones(len(ends), dtype=bool)
    nudges = np.diag((high - low) * _NUDGE)
    with suppress(FormulaError):
        for _ in range(len(ends) + _STEPS):
            missed = np.array(misses(values))
            if np.abs(missed).max() <= _FITTED:
                return True
            if not free.any():
                break
            slopes = np.array([misses(values + nudge) - missed for nudge in nudges[free]]).T
            step = np.linalg.lstsq(slopes, -missed, rcond=_RANK_CUT)[0]
            values = values + step @ nudges[free]
            free &= (low <= values) & (values <= high)
            values = values.clip(low, high)
    return False
