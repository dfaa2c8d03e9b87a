"""One student's total, from their scores: weights and dropped scores."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.term.records import Score
from grader.term.settings import Settings


def add_up(scores: Sequence[Score], settings: Settings) -> tuple[float | None, tuple[Score, ...]]:
    """The total in percent, if any score counts, and the scores with the dropped ones marked.

    An excused exam's weight goes to the rest of its group, and an empty group's to the others.
    """
    means, dropped = [], set()
    for group in settings.groups:
        counted = {
            exam: (percent, settings.exams[exam].weight)
            for exam in group.exams
            if (percent := scores[exam].percent) is not None and settings.exams[exam].weight
        }
        if counted and group.weight:
            kept = _exams_to_keep(counted, max(len(counted) - group.drop_lowest, 1))
            dropped |= counted.keys() - set(kept)
            means.append((_mean([counted[exam] for exam in kept]), group.weight))
    marked = tuple(replace(score, dropped=exam in dropped) for exam, score in enumerate(scores))
    return round(_mean(means), 2) if means else None, marked


def _mean(weighted: Sequence[tuple[float, float]]) -> float:
    return sum(value * weight for value, weight in weighted) / sum(w for _, w in weighted)


def _exams_to_keep(scores: dict[int, tuple[float, float]], keep: int) -> list[int]:
    """The exams with the highest weighted mean. Under unequal weights, the lowest may stay.

    Dinkelbach's method: keep the exams that most exceed the current mean, until it stops rising.
    """
    kept, mean = [*scores], -1.0
    while True:
        excess = {exam: weight * (value - mean) for exam, (value, weight) in scores.items()}
        better = sorted(scores, key=excess.__getitem__, reverse=True)[:keep]
        if (new := _mean([scores[exam] for exam in better])) <= mean:
            return kept
        kept, mean = better, new
