"""The decimal places of a number part, and the ranges of its marking table."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from problems.formula.rounding import decimal, outward, places_for, units

MAX_PLACES = 10
_DIGITS = 3
_USUAL_PLACES, _PROBABILITY_PLACES = 2, 4
# Shares of the effect: the most that four-figure working adds to each side of the accepted range,
# that rounding the answer may move it for half credit, and that coarser working may.
_FINE_SHARE, _ROUNDED_SHARE, _COARSE_SHARE = 0.03, 0.05, 0.15
_ROUNDED_PROBABILITY = 0.005
_TIE_MARGIN = 1e-6  # of the last place

Span = tuple[Decimal, Decimal]


def places_needed(answer: float, optimism: float, least: int | None, probability: bool) -> int:
    """The decimal places that show the answer and the optimism to three significant digits."""
    floor = max(_USUAL_PLACES if least is None else least, _PROBABILITY_PLACES * probability)
    return min(max(floor, places_for(answer, _DIGITS), places_for(optimism, _DIGITS)), MAX_PLACES)


def span(low: float, high: float, places: int, integer: bool) -> Span:
    """`low` to `high` rounded outwards, and one wider in the last place unless it is a count."""
    spare = 0 if integer else 1
    below, above = outward(low, high, places)
    return decimal(below - spare, places), decimal(above + spare, places)


def written(low: float, high: float, places: int) -> list[float]:
    """The least and the most that is written down for these values. A half may go either way."""
    margin = _TIE_MARGIN / 10**places
    ends = dict.fromkeys([units(low - margin, places), units(high + margin, places)])
    return [count / 10**places for count in ends]


def fine_limit(answer: float, optimism: float) -> float:
    """The most that four-figure working may add to each side of a range."""
    return _FINE_SHARE * abs(optimism or answer)


def imprecise_reach(
    honest: Sequence[float],
    coarse: float,
    mistakes: Iterable[float],
    places: int,
    optimism: float,
    probability: bool,
) -> float:
    """How far from the key an answer earns half credit.

    That is as far as `coarse` working goes, or an honest value rounded to fewer places.
    """
    answer = honest[0]
    size = min(answer, 1 - answer) if probability else abs(answer)
    if probability:
        limit, most = min(_ROUNDED_PROBABILITY, _COARSE_SHARE * size), size / 2
    else:
        limit = _ROUNDED_SHARE * min(size, abs(optimism or size))
        most = min(_COARSE_SHARE * abs(optimism or size), size / 2)
    nearest = min((abs(value - answer) for value in mistakes), default=float("inf"))
    distances = (
        abs(units(value, fewer) / 10**fewer - answer)
        for value in {answer, min(honest), max(honest)}
        for fewer in range(places)
    )
    rounded = [each for each in distances if each <= limit * (1 + 1e-9) and each < nearest]
    return max([min(coarse, most), *rounded])


def within(answer: float, reach: float, places: int) -> Span:
    """The values with so many places that are no further than `reach` from the answer."""
    high, low = outward(answer + reach, answer - reach, places)
    return decimal(low, places), decimal(high, places)
