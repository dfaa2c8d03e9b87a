"""Four wrong numbers to stand beside a right one, so that nothing but the mathematics tells."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from problems.formula.rounding import units
from problems.seeded_random import Stream
from problems.sheet import NumberPart

COUNT = 5
_TRIES = 40
_ROUND = 5000  # a number with a larger denominator looks like any other


@dataclass(frozen=True)
class Question:
    answer: float
    places: int
    gap: float  # the least distance between choices, which keeps a table user's value nearest
    scale: float  # how far off a plausible wrong answer is
    least: float
    most: float


def question_for(part: NumberPart, optimism: float) -> Question:
    reach = max(part.answer - float(part.accept.low), float(part.accept.high) - part.answer)
    gap = 1 if part.integer else 2 * (reach + 10.0**-part.places)  # allowing for their rounding
    size = abs(part.answer) or 1
    scale = min(size, 1 - size, 0.3) if part.probability else min(abs(optimism) or size / 2, size)
    # An invented choice of the other sign would stand out.
    least = part.least if part.least is not None else 0 if part.answer > 0 else -math.inf
    most = part.most if part.most is not None else 0 if part.answer < 0 else math.inf
    return Question(part.answer, part.places, gap, max(scale, 4 * gap), least, most)


def choose(
    question: Question, named: Sequence[float], carried: Sequence[float], stream: Stream
) -> list[float] | None:
    """Five values in order. The answer's rank is uniform, and named mistakes go in first."""
    # A lone pair x and −x, or p and 1 − p, would point at the answer. So others get twins too.
    totals = [n for n in (0, 1) if any(math.isclose(n - x, question.answer) for x in named)]
    for rank in stream.shuffled(range(COUNT)):
        chosen = [question.answer]
        room = {-1: rank, 1: COUNT - 1 - rank}  # places left below and above the answer
        for value in named:
            _add(value, chosen, room, question)
        invented = (
            _invented(question, chosen, room, attempt // _TRIES, stream)
            for attempt in range(_TRIES * COUNT)
        )
        for value in chain(carried, invented):
            for twin in [total - other for total in totals for other in chosen[1:]]:
                _add(twin, chosen, room, question)
            if question.least < value < question.most:
                _add(value, chosen, room, question)
            if len(chosen) == COUNT:
                return sorted(chosen)
    return None


def _add(value: float, chosen: list[float], room: dict[int, int], question: Question) -> None:
    side = 1 if value > question.answer else -1
    if room[side] and all(abs(value - other) >= question.gap for other in chosen):
        room[side] -= 1
        chosen.append(value)


def _invented(
    question: Question, chosen: list[float], room: dict[int, int], squeeze: int, stream: Stream
) -> float:
    """A value near any of those chosen and as round as it, so the answer heads no cluster.

    Each `squeeze` halves the steps, for a side where larger ones did not fit.
    """
    model = stream.choice(chosen)
    step = question.scale * stream.between(0.15, 1) / 2**squeeze
    if not room[1] or not room[-1]:
        side = 1 if room[1] else -1
        model = model if (model - question.answer) * side >= 0 else question.answer
    grid: int = _denominator(model) * 2**squeeze
    finest: int = 10**question.places
    if not grid or grid > finest:
        return units(model + stream.choice((-step, step)), question.places) / finest
    direction = stream.choice((-1, 1))
    count = round(model * grid) + direction * max(1, round(step * grid))
    while not squeeze and math.gcd(count, grid) > 1:
        count += direction
    return count / grid


def _denominator(value: float) -> int:
    """The denominator of a round number, and 0 for any other."""
    ratio = Fraction(value).limit_denominator(_ROUND)
    return ratio.denominator if math.isclose(ratio, value, rel_tol=1e-13) else 0
