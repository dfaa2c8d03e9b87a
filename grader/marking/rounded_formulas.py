"""Whether a formula is another one but for the rounding of its decimals, as 0.3015σ is σ/√11."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from grader.marking.equivalence import TOLERANCE, Point, values_of
from problems.formula.evaluate import Compiled, compile_formula, value_at
from problems.formula.tree import Call, Const, Node
from problems.sheet import Symbol

ENOUGH_DIGITS = 3
MAX_DECIMALS = 8
_TRUSTED_DIGITS = 4  # any more come from a calculator that was fed rounded numbers
_NEAR = 0.05


def precise_ones(decimals: Iterable[Decimal]) -> list[Decimal]:
    return [each for each in decimals if len(each.as_tuple().digits) >= ENOUGH_DIGITS]


def rounds_to(
    key: Node, answer: Node, decimals: Sequence[Decimal], symbols: tuple[Symbol, ...]
) -> bool:
    """Whether, at every test point, these decimals' rounding accounts for the whole difference."""
    if not 0 < len(decimals) <= MAX_DECIMALS or not _is_near(key, answer, symbols):
        return False
    run = compile_formula(answer)
    nudged = [
        [compile_formula(_replaced(answer, Fraction(each), end)) for end in _ends(each)]
        for each in decimals
    ]
    return all(_reaches(value, run, nudged, point) for point, value in values_of(key, symbols))


def _is_near(key: Node, answer: Node, symbols: tuple[Symbol, ...]) -> bool:
    """Without this, decimals that cancel, as in `(100.0 − 100.0)σ`, could stand for anything."""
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


def _ends(decimal: Decimal) -> tuple[Fraction, Fraction]:
    """The least and the most that it may have been before it was rounded or cut short."""
    digits = min(len(decimal.as_tuple().digits), _TRUSTED_DIGITS)
    unit = Fraction(10) ** (decimal.adjusted() - digits + 1)
    return Fraction(decimal) - unit / 2, Fraction(decimal) + unit * 99 / 100


def _replaced(node: Node, old: Fraction, new: Fraction) -> Node:
    # Moving the bound in min(ρ, 0.99) would make it another function, not a closer one.
    if isinstance(node, Call) and node.function not in ("min", "max"):
        return Call(node.function, tuple(_replaced(arg, old, new) for arg in node.args))
    return Const(new) if node == Const(old) else node


def _reaches(value: float, run: Compiled, nudged: list[list[Compiled]], point: Point) -> bool:
    """Over so short a way a formula is all but linear, so the decimals' effects add up."""
    low = high = found = value_at(run, point) or 0
    for ends in nudged:
        moves = [moved - found for end in ends if (moved := value_at(end, point)) is not None]
        low, high = low + min([0, *moves]), high + max([0, *moves])
    noise = TOLERANCE * abs(value)
    return low - noise <= value <= high + noise
