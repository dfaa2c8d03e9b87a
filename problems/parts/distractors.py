"""Choosing four wrong numbers for a choice, so that no pattern gives the right one away."""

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
_IMPLAUSIBLE_SHARE = 0.5  # the share of questions that may offer a mistake that is not plausible
_RISK_SIZED = 5  # times the effect
_MIRROR_SHARE = 0.3  # the share that may offer a mirror image
_ROUND = 5000  # a number with a larger denominator looks like any other


@dataclass(frozen=True)
class Question:
    """What the choice of distractors needs to know of a number part."""

    answer: float
    places: int
    gap: float  # the least distance between choices, which keeps a table user's value nearest
    scale: float  # how far off a plausible wrong answer is
    least: float
    most: float
    mirrors: tuple[float, ...]  # each is half-way between the answer and a named mistake
    plausible: tuple[float, float]  # within the bounds, and on the answer's side of each risk


def question_for(part: NumberPart, optimism: float, centres: Sequence[float]) -> Question:
    """`centres` are the numbers, such as a risk, about which a wrong sign may mirror the answer."""
    answer = part.answer
    reach = max(answer - float(part.accept.low), float(part.accept.high) - answer)
    gap = 2 * reach + (1 if part.integer else 2 * 10.0**-part.places)  # allowing for rounding
    size = abs(answer) or 1
    scale = min(size, 1 - size, 0.3) if part.probability else min(abs(optimism) or size / 2, size)
    # An invented choice of the other sign would stand out.
    least = part.least if part.least is not None else 0 if answer > 0 else -math.inf
    most = part.most if part.most is not None else 0 if answer < 0 else math.inf
    mistakes = [band.value for band in part.mistakes if band.value is not None]
    mirrors = tuple(
        centre
        for centre in dict.fromkeys([0, 0.5, *centres, *mistakes])
        if any(math.isclose(2 * centre - answer, value, abs_tol=1e-12) for value in mistakes)
    )
    # So would one beyond a mirror, where there is room for them all on the answer's side of it.
    for centre in mirrors:
        if abs(centre - answer) > 2 * COUNT * gap:
            least, most = (
                (max(least, centre), most) if centre < answer else (least, min(most, centre))
            )
    risks = [centre for centre in centres if abs(centre) > _RISK_SIZED * scale]
    plausible = (
        max([least, *(risk for risk in risks if risk < answer)]),
        min([most, *(risk for risk in risks if risk > answer)]),
    )
    return Question(answer, part.places, gap, max(scale, 4 * gap), least, most, mirrors, plausible)


def choose(
    question: Question, named: Sequence[float], carried: Sequence[float], stream: Stream
) -> list[float] | None:
    """Five values in order. The answer's rank is uniform, and named mistakes go in first.

    A pair such as x and −x, R ± x or p and 1 − p would point at the answer. So a mirror image is
    offered only by `_with_mirror_image`, which does not know which value is right.
    """
    images = [2 * centre - question.answer for centre in question.mirrors]
    named = [x for x in named if not any(math.isclose(x, image, abs_tol=1e-12) for image in images)]
    # A student may see that a value is on the wrong side, so the answer is not always next to one.
    if stream.random() >= _IMPLAUSIBLE_SHARE:
        named = [x for x in named if question.plausible[0] < x < question.plausible[1]]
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
            if question.least < value < question.most:
                _add(value, chosen, room, question)
            if len(chosen) == COUNT:
                return _with_mirror_image(sorted(chosen), question, stream)
    return None


def _with_mirror_image(values: list[float], question: Question, stream: Stream) -> list[float]:
    """At random, replace the outermost wrong value by the mirror image of any other value."""
    if not question.mirrors or stream.random() >= _MIRROR_SHARE:
        return values
    centre = question.mirrors[0]
    *kept, outermost = values if question.answer < centre else values[::-1]
    image = 2 * centre - stream.choice(kept)
    beyond = (image - kept[-1]) * math.copysign(1, centre - question.answer) >= question.gap
    return sorted([*kept, image]) if beyond and outermost != question.answer else values


def _add(value: float, chosen: list[float], room: dict[int, int], question: Question) -> None:
    side = 1 if value > question.answer else -1
    if room[side] and all(abs(value - other) >= question.gap for other in chosen):
        room[side] -= 1
        chosen.append(value)


def _invented(
    question: Question, chosen: list[float], room: dict[int, int], halvings: int, stream: Stream
) -> float:
    """A value near any of those chosen and as round as it, so none cluster on the answer.

    `halvings` shrinks the steps, for a side where larger ones did not fit.
    """
    model = stream.choice(chosen)
    step = question.scale * stream.between(0.15, 1) / 2**halvings
    if not room[1] or not room[-1]:
        side = 1 if room[1] else -1
        model = model if (model - question.answer) * side >= 0 else question.answer
    grid: int = _denominator(model) * 2**halvings
    finest: int = 10**question.places
    if not grid or grid > finest:
        return units(model + stream.choice((-step, step)), question.places) / finest
    direction = stream.choice((-1, 1))
    count = round(model * grid) + direction * max(1, round(step * grid))
    while not halvings and math.gcd(count, grid) > 1:
        count += direction
    return count / grid


def _denominator(value: float) -> int:
    """The denominator of a round number, and 0 for any other."""
    ratio = Fraction(value).limit_denominator(_ROUND)
    return ratio.denominator if math.isclose(ratio, value, rel_tol=1e-13) else 0
