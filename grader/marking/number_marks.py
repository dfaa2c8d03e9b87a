"""Marking a number: its part's table first, then follow-through."""

import re
from decimal import ROUND_05UP, Context
from fractions import Fraction

from grader.marking.follow_through import Carried, Earlier, follows
from grader.marking.marks import Mark
from grader.typed import FormulaError, Reading, bound_asked, read_number, show_number
from problems.exam.settings import Credits
from problems.sheet import Band, NumberPart, Variant, Verdict

# The verdicts that a number can earn, from the worst to the best.
_RANKED = (
    Verdict.WRONG,
    Verdict.MISTAKE,
    Verdict.IMPRECISE,
    Verdict.FOLLOW_THROUGH,
    Verdict.CORRECT,
)
_RANK = {verdict: rank for rank, verdict in enumerate(_RANKED)}
# Decimals compare far faster than fractions. Rounded this way, no inexact quotient ends in 0.
_NEVER_ONTO_AN_EDGE = Context(prec=50, rounding=ROUND_05UP)
_BARE = re.compile(r"[-\d.,]*")
_PERCENT = re.compile(r"%|per ?cent|pct", re.IGNORECASE)


def mark_number(
    variant: Variant, part: NumberPart, typed: str, earlier: Earlier, credits: Credits
) -> tuple[Mark, Carried]:
    """The mark of the best honest reading, and what later parts may carry forward."""
    in_percent = bool(_PERCENT.search(typed)) and may_be_in_percent(variant, part)
    bound = None if _BARE.fullmatch(typed) else bound_asked(part.ask)
    readings = read_number(typed, in_percent=in_percent, whole=part.integer, bound=bound)

    def judge(reading: Reading, value: Fraction) -> Mark:
        band = _band(part, value)
        verdict, credit = (band.verdict, band.credit) if band else (Verdict.WRONG, credits.wrong)
        may_follow = verdict is not Verdict.CORRECT and credit <= credits.follow_through
        if may_follow and follows(value, part, earlier, variant.given):
            verdict, credit = Verdict.FOLLOW_THROUGH, credits.follow_through
            band = band if band and band.mistake else None
        return Mark(
            label=part.label,
            typed=typed,
            verdict=verdict,
            points=credit * part.points,
            value=float(reading.value),
            read_as=reading.shown + _others(reading, readings),
            mistake=band.mistake if band else None,
            feedback=band.feedback if band else "",
        )

    tried = [
        (judge(reading, value), reading)
        for reading in readings
        for value in (reading.value, *reading.working)
    ]
    mark, reading = max(tried, key=lambda each: _merit(part, *each))
    if mark.verdict in (Verdict.WRONG, Verdict.MISTAKE) and reading.caution:
        raise FormulaError(reading.caution)
    # Once a reading fits something, it is what the student meant.
    meant = readings if mark.verdict is Verdict.WRONG else (reading,)
    values = tuple(value for each in meant for value in (each.value, *each.working))
    right = mark.verdict is Verdict.CORRECT
    return mark, Carried(values, part.places, right, grounded=mark.verdict is not Verdict.WRONG)


def may_be_in_percent(variant: Variant, part: NumberPart) -> bool:
    return not part.probability and bool(_PERCENT.search(variant.stem + part.ask))


def _band(part: NumberPart, value: Fraction) -> Band | None:
    decimal = _NEVER_ONTO_AN_EDGE.divide(value.numerator, value.denominator)
    return next((band for band in part.table if band.low <= decimal <= band.high), None)


def _merit(part: NumberPart, mark: Mark, reading: Reading) -> tuple[float, int, bool, float]:
    distance = abs((mark.value or 0) - part.answer)
    # `0.5 (1/2)` is likelier one value said twice than a product.
    return mark.points, _RANK[mark.verdict], bool(reading.working), -distance


def _others(reading: Reading, readings: tuple[Reading, ...]) -> str:
    others = [show_number(other.value, 9) for other in readings if other is not reading]
    return f" (it could also mean {' or '.join(others[:3])})" if others else ""
