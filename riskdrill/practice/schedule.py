"""Which problem comes next, and with which numbers. Only a solved problem leads to a harder one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from problems.course import Course, header_of, level
from problems.drawing import fresh_variants
from problems.exam.settings import Slot
from problems.sheet import Variant
from riskdrill.practice.history import Attempt
from riskdrill.practice.mastery import Round, is_mastered, marked_parts, rounds, times_solved
from riskdrill.practice.standing import UNTRIED, Standing, standing

_RESTING = 2  # problems that come between one and its return, once all are solved

Reason = Literal["onward", "again", "easier", "review", "mistake", "held"]


@dataclass(frozen=True)
class Step:
    slot: Slot
    reason: Reason


class Schedule:
    def __init__(self, course: Course, seed: str, *, free: bool = False) -> None:
        """Where the student has named the problems, `next` is `free` to reach any of them."""
        self.course, self._seed, self._free = course, seed, free
        self._slots = course.slots
        self._asked: list[Slot] = []
        self._answers_seen = 0
        self._variants: dict[Slot, Iterator[Variant]] = {}

    def next(self, attempts: Sequence[Attempt]) -> Step:
        played, now = rounds(attempts, self._slots), standing(attempts)
        solved = times_solved(played)
        solved.update(slot.name for slot in self._asked if not marked_parts(slot))
        unsolved = [slot for slot in self._slots if not solved[slot.name]]
        if not self._asked:
            step = self._repeated_mistake(now, solved)
        elif len(attempts) == self._answers_seen and marked_parts(self._asked[-1]):
            step = self._another(unsolved)
        elif marked_parts(self._asked[-1]) and not played[-1].solved:
            step = self._after_miss(played)
        else:
            step = self._review(now, solved)
        step = step or (Step(unsolved[0], "onward") if unsolved else self._weakest(now))
        self._asked.append(step.slot)
        self._answers_seen = len(attempts)
        return step

    def deal(self, slot: Slot, attempts: Sequence[Attempt]) -> Variant:
        if slot not in self._variants:
            seen = {attempt.numbers for attempt in attempts if attempt.problem == slot.name}
            self._variants[slot] = self._endless(slot, seen)
        return next(self._variants[slot])

    def _repeated_mistake(self, now: Standing, solved: Counter[str]) -> Step | None:
        slots = [slot for slot in self._slots if solved[slot.name] and _habits(slot, now)]
        return Step(max(slots, key=lambda slot: need(slot, now)), "mistake") if slots else None

    def _another(self, unsolved: Sequence[Slot]) -> Step | None:
        """For a problem that was left unanswered: another that is no harder and no further on."""
        if not unsolved:
            return None
        last, due = self._asked[-1], unsolved[0]
        within_reach = [
            slot
            for slot in self._slots
            if self._free
            or slot not in unsolved
            or (level(slot) <= level(due) and self.course.unit_of(slot) == self.course.unit_of(due))
        ]
        slot = min(within_reach, key=lambda s: (s == last, s not in unsolved, self._asked.count(s)))
        return Step(slot, "held" if slot == last and len(self._slots) > 1 else "onward")

    def _after_miss(self, played: Sequence[Round]) -> Step:
        last, unit_of = self._asked[-1], self.course.unit_of
        easier = [
            slot
            for slot in self._slots[: self._slots.index(last)]
            if level(slot) <= level(last)
            and unit_of(slot) == unit_of(last)
            and (unit_of(last) or header_of(slot).topic == header_of(last).topic)
        ]
        twice = list(played[-2:]) == [Round(last.name, solved=False)] * 2
        return Step(easier[-1], "easier") if twice and easier else Step(last, "again")

    def _review(self, now: Standing, solved: Counter[str]) -> Step | None:
        """Mastering a lesson brings back a problem from before the previous lesson."""
        last, units = self._asked[-1], self.course.units
        unit = self.course.unit_of(last)
        if not (unit and last in unit.problems and is_mastered(unit, solved)):
            return None
        earlier = units[: max(units.index(unit) - 1, 0)]
        slots = [slot for each in earlier for slot in each.problems if solved[slot.name]]
        if solved[last.name] > 1 or not slots:
            return None
        return Step(min(slots, key=lambda slot: (solved[slot.name], -need(slot, now))), "review")

    def _weakest(self, now: Standing) -> Step:
        resting = self._asked[::-1][: min(_RESTING, len(self._slots) - 1)]
        # Each return counts for less, so that no session is stuck on its three hardest problems.
        slot = max(
            (slot for slot in self._slots if slot not in resting),
            key=lambda slot: need(slot, now) / (1 + self._asked.count(slot)),
        )
        return Step(slot, "onward")

    def _endless(self, slot: Slot, seen: set[str]) -> Iterator[Variant]:
        """Numbers come round again only when all have been seen."""
        yield from fresh_variants(slot, self._seed, avoid=seen)
        while True:
            yield from fresh_variants(slot, f"{self._seed}/{len(self._asked)}")


def need(slot: Slot, now: Standing) -> float:
    """A problem's own weakness, its topic's, and more for each repeated mistake made on it."""
    strengths = now.problems.get(slot.name), now.topics.get(header_of(slot).topic)
    return sum(each.weakness if each else UNTRIED for each in strengths) + _habits(slot, now)


def _habits(slot: Slot, now: Standing) -> int:
    """How many repeated mistakes were last made on this problem, and are not mended."""
    habits = now.habits.values()
    return sum(h.last.problem == slot.name and h.times > 1 and not h.mended for h in habits)
