"""Reading a typed answer as one number."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from grader.typed.ambiguities import Ambiguity, Suppose, every_reading
from grader.typed.bounds import limit_stated
from grader.typed.characters import plain
from grader.typed.expressions import expression
from grader.typed.labels_and_units import members, undecorated, without_labels, without_unit
from grader.typed.numerals import standard_numerals
from grader.typed.showing import show_formula, show_number
from problems.formula.evaluate import evaluate, number
from problems.formula.functions import reads_tables
from problems.formula.tree import FormulaError, Node, Number
from problems.sheet import Bound

MAX_VALUE = 10**100

_PLAIN = re.compile(r"-?(?:[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})")
_ONE_COMMA = re.compile(r"-?[0-9]{1,30},[0-9]{1,30}")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL = re.compile(
    r"[-+]? *(\d*\.?\d+)(?:(?: ?e| *[x*·] *10\^)[({]?([-+]?\d{1,3})[)}]?)? *(%)?", re.IGNORECASE
)
_RESTATED = re.compile(r"(.*\S) +\((?:[=≈]|or\b|i\.e\.)? *(.+)\)")
_OR = re.compile(r",? +or +", re.IGNORECASE)
_PERCENT = re.compile(r" *(?:%|per ?cent|pct)$", re.IGNORECASE)
_POINTS = re.compile(r" *(?:percentage points?|% points?|pp)$", re.IGNORECASE)
_SPAN = re.compile(r"(\d*\.?\d+)( *- *)(\d*\.?\d+)%?")


@dataclass(frozen=True, slots=True)
class Reading:
    """One honest reading of a text."""

    value: Fraction  # of a chain, its last member
    shown: str
    working: tuple[Fraction, ...] = ()  # a chain's earlier members, which agree with the last
    # Why the text may not be one number, such as a range. The reading then counts only if right.
    caution: str = ""


@dataclass(frozen=True)
class _Member:
    """One step of a chain such as `a = b ≈ c`."""

    value: Fraction
    shown: str
    unit: Fraction = Fraction(0)  # of the last place, where it is a decimal
    tree: Node | None = None
    caution: str = ""


def read_number(
    typed: str, *, in_percent: bool = False, whole: bool = False, bounds: Collection[Bound] = ()
) -> tuple[Reading, ...]:
    """Every honest reading, the most usual first. Raises `FormulaError` with the reason if none.

    `in_percent` says that the question's own unit may be percent, so that 92% may mean 92.
    `whole` says that it asks for a whole number, so that 2.500 may mean 2500
    and `49.2 → 50` holds.
    `bounds` has the sides from which it may ask for a limit, so that `n ≥ 50` may mean 50.
    """
    if whole and _THOUSANDS.fullmatch(typed.strip()):
        return *read_number(typed), *read_number(typed.replace(".", ""))
    if _PLAIN.fullmatch(typed):
        return (_decimal_reading(typed),)
    if _ONE_COMMA.fullmatch(typed):
        return tuple(
            map(_decimal_reading, every_reading(lambda suppose: standard_numerals(typed, suppose)))
        )
    text = undecorated(plain(typed))
    try:
        return _readings(text, in_percent, whole)
    except FormulaError:
        if (limit := limit_stated(text, bounds)) is None:
            raise
        return read_number(limit, in_percent=in_percent, whole=whole)


@lru_cache(maxsize=4096)  # the check for a shifted row reads a cell before it is marked
def _readings(text: str, in_percent: bool, whole: bool) -> tuple[Reading, ...]:
    readings = every_reading(lambda suppose: _reading(text, suppose, in_percent, whole))
    if len(readings) == 1:
        return (readings[0],)
    distinct = {reading.value: reading for reading in reversed(readings)}
    return tuple(reading for reading in readings if distinct[reading.value] is reading)


def _decimal_reading(text: str) -> Reading:
    return Reading(Fraction(Decimal(text)), text.replace("-", "−"))


def _reading(text: str, suppose: Suppose, in_percent: bool, whole: bool) -> Reading:
    *working, last = without_labels(members(text))
    restated = _RESTATED.fullmatch(without_unit(last))
    hedged = (
        restated.groups()
        if restated and suppose(Ambiguity.BRACKET_RESTATES)
        else _OR.split(last, maxsplit=2)
    )
    chain = [_member(each, suppose, in_percent) for each in (*working, *hedged)]
    if not all(_same(a, b) for a, b in combinations(chain[len(working) :], 2)):
        raise FormulaError("it gives more than one answer, and one is needed")
    for earlier, later in combinations(chain, 2):
        if not (_agree(earlier, later) or (whole and _is_next_whole(earlier, later))):
            raise FormulaError(f"its steps disagree: {_stated(earlier)}, but then {_stated(later)}")
    if len(chain) == 1:
        return Reading(chain[0].value, _stated(chain[0]), caution=chain[0].caution)
    shown = " = ".join([*(member.shown for member in chain[:-1]), _stated(chain[-1])])
    return Reading(chain[-1].value, shown, tuple(member.value for member in chain[:-1]))


def _member(text: str, suppose: Suppose, in_percent: bool) -> _Member:
    text, in_points = _POINTS.subn("%", text)
    text = without_unit(text)
    if (in_percent or in_points) and _PERCENT.search(text) and suppose(Ambiguity.PERCENT_IS_UNIT):
        text = _PERCENT.sub("", text)
    text = standard_numerals(text, suppose)
    if _PLAIN.fullmatch(text):
        return _Member(Fraction(Decimal(text)), text.replace("-", "−"), _last_place(text))
    tree = expression(text, suppose)
    value = _exact(number(evaluate(tree)))
    if unit := _last_place(text):
        return _Member(value, show_number(value), unit)
    return _Member(value, show_formula(tree), tree=tree, caution=_caution(text))


def _exact(value: Number) -> Fraction:
    if not -MAX_VALUE < value < MAX_VALUE:
        raise FormulaError("a number is too large")
    # A float's last digits are noise: √2·√2 is 2.
    return Fraction(Decimal(f"{value:.14g}")) if isinstance(value, float) else Fraction(value)


def _last_place(text: str) -> Fraction:
    if not (decimal := _DECIMAL.fullmatch(text)):
        return Fraction(0)
    digits, exponent, percent = decimal.groups()
    places = len(digits.partition(".")[2]) - int(exponent or 0) + (2 if percent else 0)
    return Fraction(1, 10**places) if places >= 0 else Fraction(10**-places)


def _stated(member: _Member) -> str:
    value = show_number(member.value, 9)
    return member.shown if member.unit or member.shown == value else f"{member.shown} = {value}"


def _agree(earlier: _Member, later: _Member) -> bool:
    """Whether a later step equals an earlier one, once rounded, cut short or read from tables."""
    unit = later.unit or earlier.unit
    if not unit:
        return _gap(earlier, later) <= abs(later.value) / 1000
    if unit >= 1:
        return _gap(earlier, later) <= Fraction(1, 2)
    # Working with rounded numbers moves a fine last place by one.
    worked = unit <= Fraction(1, 1000) and bool(earlier.tree or later.tree)
    return _gap(earlier, later) < unit * (Fraction(3, 2) if worked else 1)


def _is_next_whole(earlier: _Member, later: _Member) -> bool:
    """Whether a later step is an earlier one rounded up or down, as a count may be."""
    return later.unit == 1 and _gap(earlier, later) < 1


def _same(one: _Member, other: _Member) -> bool:
    """Whether `A or B` is one answer in two forms. `99.6 or 100` is a hedge, not a rounding."""
    gap, unit = abs(one.value - other.value), max(one.unit, other.unit)
    return gap == 0 or (unit <= Fraction(1, 100) and gap <= unit / 2)


def _gap(one: _Member, other: _Member) -> Fraction:
    return min(abs(a - b) for a in _exact_and_tabled(one) for b in _exact_and_tabled(other))


def _exact_and_tabled(member: _Member) -> list[Fraction]:
    values = [member.value]
    if member.tree and reads_tables(member.tree):
        with suppress(FormulaError):
            values.append(_exact(number(evaluate(member.tree, tables=True))))
    return values


def _caution(text: str) -> str:
    """Why arithmetic may not have been meant as arithmetic, or "" if it surely was."""
    span = _SPAN.fullmatch(text)
    if span and (Fraction(span[1]) < Fraction(span[3]) or span[2] == " -"):
        return "it may be a range or two values rather than a subtraction"
    if re.fullmatch(r"[(\[] *\d*\.?\d+ *[)\]]", text):
        return "brackets around a number may mean that it is negative, or an interval"
    if re.fullmatch(r"-?\d+\.\d+\(\d+\)|.*(?:[\d)%π]|pi) +\(.+\)", text):
        return "the bracket may hold repeating digits or a second value rather than a factor"
    return ""
