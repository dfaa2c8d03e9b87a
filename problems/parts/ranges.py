"""The marking table of a number part. Bounds are counted in units of the last decimal place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from problems.formula.rounding import decimal, places_for, units, units_above, units_below
from problems.sheet import Band, Verdict

MAX_PLACES = 10
_DIGITS = 3
_USUAL_PLACES, _PROBABILITY_PLACES = 2, 4
_IMPRECISE_SHARE, _IMPRECISE_PROBABILITY = 0.05, 0.005


@dataclass(frozen=True, slots=True)
class Span:
    low: int
    high: int
    places: int

    def touches(self, other: "Span") -> bool:
        return self.low <= other.high and other.low <= self.high

    def band(
        self,
        verdict: Verdict,
        credit: float,
        feedback: str = "",
        mistake: str | None = None,
        value: float | None = None,
    ) -> Band:
        low, high = decimal(self.low, self.places), decimal(self.high, self.places)
        return Band(low, high, verdict, credit, feedback, mistake, value)


def places_needed(answer: float, optimism: float, least: int | None, probability: bool) -> int:
    """Enough to show both the answer and the optimism to three significant digits."""
    floor = max(_USUAL_PLACES if least is None else least, _PROBABILITY_PLACES * probability)
    return min(max(floor, places_for(answer, _DIGITS), places_for(optimism, _DIGITS)), MAX_PLACES)


def span(values: Sequence[float], places: int, *, integer: bool = False) -> Span:
    """The smallest interval that holds the values, widened by a unit unless they are counts."""
    low, high = units_below(min(values), places), units_above(max(values), places)
    return Span(low, high, places) if integer else Span(low - 1, high + 1, places)


def imprecise(
    honest: Sequence[float], optimism: float, probability: bool, taken: Sequence[Span]
) -> Iterator[Span]:
    """The near enough roundings to fewer places that no other row of the table holds."""
    answer, places = honest[0], taken[0].places
    near = _IMPRECISE_SHARE * min(abs(answer), abs(optimism or answer))
    limit = (_IMPRECISE_PROBABILITY if probability else near) * (1 + 1e-9)
    roundings = {
        units(value, fewer) * 10 ** (places - fewer)
        for value in {answer, min(honest), max(honest)}
        for fewer in range(places)
    }
    for count in sorted(roundings):
        close = abs(count / 10**places - answer) <= limit
        if close and not any(other.low <= count <= other.high for other in taken):
            yield Span(count, count, places)
