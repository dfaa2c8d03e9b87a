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
from riskdrill.practice.weaknesses import UNTRIED, Weaknesses, find_weaknesses

_GAP = 2  # other problems that are asked before one returns, once all are solved

Reason = Literal["onward", "again", "easier", "review", "mistake", "no other"]


@dataclass(frozen=True)
class Step:
    slot: Slot
    reason: Reason


class Schedule:
    """The order of one session's problems. It remembers which it has already given."""

    def __init__(self, course: Course, seed: str, *, free: bool = False) -> None:
        """`free` lets skipping reach any problem, as when the student named them."""
        self.course, self._seed, self._free = course, seed, free
        self._slots = course.slots
        self._asked: list[Slot] = []
        self._answers_seen = 0
        self._variants: dict[Slot, Iterator[Variant]] = {}

    def next(self, attempts: Sequence[Attempt]) -> Step:
        """The problem to ask weak, given the whole history so far."""
        played, weak = rounds(attempts, self._slots), find_weaknesses(attempts)
        solved = times_solved(played)
        solved.update(slot.name for slot in self._asked if not marked_parts(slot))
        unsolved = [slot for slot in self._slots if not solved[slot.name]]
        if not self._asked:
            step = self._repeated_mistake(weak, solved)
        elif len(attempts) == self._answers_seen and marked_parts(self._asked[-1]):
            step = self._after_skip(unsolved)
        elif marked_parts(self._asked[-1]) and not played[-1].solved:
            step = self._after_miss(played)
        else:
            step = self._review(weak, solved)
        step = step or (Step(unsolved[0], "onward") if unsolved else self._weakest(weak))
        self._asked.append(step.slot)
        self._answers_seen = len(attempts)
        return step

    def next_variant(self, slot: Slot, attempts: Sequence[Attempt]) -> Variant:
        if slot not in self._variants:
            seen = {attempt.numbers for attempt in attempts if attempt.problem == slot.name}
            self._variants[slot] = self._endless_variants(slot, seen)
        return next(self._variants[slot])

    def _repeated_mistake(self, weak: Weaknesses, solved: Counter[str]) -> Step | None:
        """A solved problem on which the student keeps making a named mistake."""
        slots = [s for s in self._slots if solved[s.name] and _repeated_mistakes(s, weak)]
        return Step(max(slots, key=lambda s: _priority(s, weak)), "mistake") if slots else None

    def _after_skip(self, unsolved: Sequence[Slot]) -> Step | None:
        """After a problem is left unanswered, another that is no harder and in no later lesson."""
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
        return Step(slot, "no other" if slot == last and len(self._slots) > 1 else "onward")

    def _after_miss(self, played: Sequence[Round]) -> Step:
        """The same problem again, or after two misses an easier one of its lesson or topic."""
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

    def _review(self, weak: Weaknesses, solved: Counter[str]) -> Step | None:
        """When a lesson has just been mastered, a problem from two or more lessons back."""
        last, units = self._asked[-1], self.course.units
        unit = self.course.unit_of(last)
        if not (unit and last in unit.problems and is_mastered(unit, solved)):
            return None
        earlier = units[: max(units.index(unit) - 1, 0)]
        slots = [slot for each in earlier for slot in each.problems if solved[slot.name]]
        if solved[last.name] > 1 or not slots:
            return None
        return Step(
            min(slots, key=lambda slot: (solved[slot.name], -_priority(slot, weak))), "review"
        )

    def _weakest(self, weak: Weaknesses) -> Step:
        recent = self._asked[::-1][: min(_GAP, len(self._slots) - 1)]
        # Each return counts for less, so that no session is stuck on its three hardest problems.
        slot = max(
            (slot for slot in self._slots if slot not in recent),
            key=lambda slot: _priority(slot, weak) / (1 + self._asked.count(slot)),
        )
        return Step(slot, "onward")

    def _endless_variants(self, slot: Slot, seen: set[str]) -> Iterator[Variant]:
        """Variants not yet seen, and then all of them again and again."""
        yield from fresh_variants(slot, self._seed, avoid=seen)
        while True:
            yield from fresh_variants(slot, f"{self._seed}/{len(self._asked)}")


def _priority(slot: Slot, weak: Weaknesses) -> float:
    """A problem's weakness, plus its topic's, plus 1 for each repeated mistake made on it."""
    tallies = weak.problems.get(slot.name), weak.topics.get(header_of(slot).topic)
    return sum(each.weakness if each else UNTRIED for each in tallies) + _repeated_mistakes(
        slot, weak
    )


def _repeated_mistakes(slot: Slot, weak: Weaknesses) -> int:
    """How many repeated mistakes were last made on this problem, and are not mended."""
    return sum(
        mistake.last.problem == slot.name and mistake.times > 1 and not mistake.mended
        for mistake in weak.mistakes.values()
    )
