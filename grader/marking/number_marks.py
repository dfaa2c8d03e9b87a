"""Marking a number: its part's table first, then follow-through."""

import re
from decimal import ROUND_05UP, Context
from fractions import Fraction

from grader.marking.allowance import near_reach
from grader.marking.follow_through import Basis, Carried, Earlier, number_basis
from grader.marking.marks import Mark, Marked, followed, rests_on
from grader.typed import FormulaError, Reading, read_number, show_number
from problems.exam.settings import Credits
from problems.sheet import Band, Bound, NumberPart, Variant, Verdict

# The verdicts that a number can earn, from the worst to the best.
_RANKED = (
    Verdict.WRONG,
    Verdict.MISTAKE,
    Verdict.IMPRECISE,
    Verdict.FOLLOW_THROUGH,
    Verdict.CORRECT,
)
_RANK = {verdict: rank for rank, verdict in enumerate(_RANKED)}
# Decimals compare far faster than fractions. ROUND_05UP never rounds onto a range's end.
_DIVISION = Context(prec=50, rounding=ROUND_05UP)
_PERCENT = re.compile(r"%|per ?cent|pct", re.IGNORECASE)


def mark_number(
    variant: Variant, part: NumberPart, typed: str, earlier: Earlier, credits: Credits
) -> Marked:
    """The mark of the best honest reading."""
    in_percent = bool(_PERCENT.search(typed)) and may_be_in_percent(variant, part)
    bounds = _bounds(variant, part)
    readings = read_number(typed, in_percent=in_percent, whole=part.integer, bounds=bounds)

    def judge(reading: Reading, value: Fraction) -> tuple[Mark, Reading, Basis | None]:
        band = _band(part, value)
        verdict, credit = (band.verdict, band.credit) if band else (Verdict.WRONG, credits.wrong)
        mark = Mark(
            label=part.label,
            typed=typed,
            verdict=verdict,
            points=credit * part.points,
            value=float(reading.value),
            read_as=reading.shown + _others(reading, readings),
            mistake=band.mistake if band else None,
            feedback=band.feedback if band else "",
        )
        if verdict is Verdict.CORRECT or credit > credits.follow_through:
            return mark, reading, None
        basis = number_basis(value, part, earlier, variant.given)
        return (
            followed(mark, credits.follow_through * part.points) if basis else mark,
            reading,
            basis,
        )

    tried = [judge(each, value) for each in readings for value in (each.value, *each.working)]
    mark, reading, basis = max(tried, key=lambda each: _preference(part, *each))
    if mark.verdict in (Verdict.WRONG, Verdict.MISTAKE) and reading.caution:
        raise FormulaError(reading.caution)
    # Once a reading fits something, it is what the student meant.
    meant = readings if mark.verdict is Verdict.WRONG else (reading,)
    values = tuple(value for each in meant for value in (each.value, *each.working))
    right = mark.verdict is Verdict.CORRECT
    near = right or abs(float(reading.value) - part.answer) <= near_reach(variant, part)
    carried = Carried(values, part.places, right=right, far_off=rests_on(mark, basis, near=near))
    return Marked(mark, carried, basis)


def may_be_in_percent(variant: Variant, part: NumberPart) -> bool:
    """Whether the question has a percent sign, so that one in the answer may be only a unit."""
    return not part.probability and "%" in variant.stem + part.ask


def _bounds(variant: Variant, part: NumberPart) -> tuple[Bound, ...]:
    """The sides from which the part may ask for a limit. A version 1 key does not store them."""
    if variant.drawn is None and not part.quantity:
        return "lower", "upper"
    return (part.bound,) if part.bound else ()


def _band(part: NumberPart, value: Fraction) -> Band | None:
    decimal = _DIVISION.divide(value.numerator, value.denominator)
    return next((band for band in part.table if band.low <= decimal <= band.high), None)


def _preference(
    part: NumberPart, mark: Mark, reading: Reading, basis: Basis | None
) -> tuple[float, int, bool, bool, float]:
    """The sort key by which the best of a text's readings is chosen."""
    distance = abs((mark.value or 0) - part.answer)
    sound = not (basis and basis.suspect)
    # `0.5 (1/2)` is likelier one value said twice than a product.
    return mark.points, _RANK[mark.verdict], sound, bool(reading.working), -distance


def _others(reading: Reading, readings: tuple[Reading, ...]) -> str:
    others = [show_number(other.value, 9) for other in readings if other is not reading]
    return f" (it could also mean {' or '.join(others[:3])})" if others else ""
