"""The decimal places of a number part, and the ranges of its marking table."""

from collections.abc import Sequence
from decimal import Decimal

from problems.formula.rounding import decimal, outward, places_for, units

MAX_PLACES = 10
_DIGITS = 3
_USUAL_PLACES, _PROBABILITY_PLACES = 2, 4
_IMPRECISE_SHARE, _IMPRECISE_PROBABILITY = 0.05, 0.005


def places_needed(answer: float, optimism: float, least: int | None, probability: bool) -> int:
    """Enough to show both the answer and the optimism to three significant digits."""
    floor = max(_USUAL_PLACES if least is None else least, _PROBABILITY_PLACES * probability)
    return min(max(floor, places_for(answer, _DIGITS), places_for(optimism, _DIGITS)), MAX_PLACES)


def span(values: Sequence[float], places: int, integer: bool) -> tuple[Decimal, Decimal]:
    """The smallest interval that holds them, widened by one in the last place unless a count."""
    spare = 0 if integer else 1
    below, above = outward(min(values), max(values), places)
    return decimal(below - spare, places), decimal(above + spare, places)


def imprecise(
    honest: Sequence[float], places: int, optimism: float, probability: bool
) -> list[Decimal]:
    """The honest values rounded to fewer places, where that leaves them near enough."""
    answer = honest[0]
    near = _IMPRECISE_SHARE * min(abs(answer), abs(optimism or answer))
    limit = (_IMPRECISE_PROBABILITY if probability else near) * (1 + 1e-9)
    roundings = {
        units(value, fewer) * 10 ** (places - fewer)
        for value in {answer, min(honest), max(honest)}
        for fewer in range(places)
    }
    close = [count for count in roundings if abs(count / 10**places - answer) <= limit]
    return [decimal(count, places) for count in sorted(close)]
