"""Which problem comes next, and with which numbers."""

from collections.abc import Iterator, Sequence
from functools import cache

from problems.drawing import fresh_variants
from problems.exam.settings import Slot
from problems.file.header import split
from problems.sheet import Variant
from riskdrill.practice.history import Attempt
from riskdrill.practice.standing import UNTRIED, Standing, standing

_RESTING = 2  # problems that come between one and its return


class Schedule:
    def __init__(self, slots: Sequence[Slot], seed: str) -> None:
        self._slots, self._seed = slots, seed
        self._asked: list[Slot] = []
        self._variants: dict[Slot, Iterator[Variant]] = {}

    def next(self, attempts: Sequence[Attempt]) -> Variant:
        resting = self._asked[::-1][: min(_RESTING, len(self._slots) - 1)]
        now = standing(attempts)
        # Each return counts for less, so that no session is stuck on its three hardest problems.
        slot = max(
            (slot for slot in self._slots if slot not in resting),
            key=lambda slot: need(slot, now) / (1 + self._asked.count(slot)),
        )
        self._asked.append(slot)
        if slot not in self._variants:
            seen = {attempt.numbers for attempt in attempts if attempt.problem == slot.name}
            self._variants[slot] = self._endless(slot, seen)
        return next(self._variants[slot])

    def _endless(self, slot: Slot, seen: set[str]) -> Iterator[Variant]:
        """Numbers come round again only when all have been seen."""
        yield from fresh_variants(slot, self._seed, avoid=seen)
        while True:
            yield from fresh_variants(slot, f"{self._seed}/{len(self._asked)}")


def need(slot: Slot, now: Standing) -> float:
    """A problem's own weakness, its topic's, and more for each repeated mistake made on it."""
    if not now.problems:
        return UNTRIED
    strengths = now.problems.get(slot.name), now.topics.get(_topic(slot))
    habits = [
        habit
        for habit in now.habits.values()
        if habit.last.problem == slot.name and habit.times > 1 and not habit.mended
    ]
    return sum(each.weakness if each else UNTRIED for each in strengths) + len(habits)


@cache
def _topic(slot: Slot) -> str:
    return split(f"{slot.name}.md", slot.source).header.topic
