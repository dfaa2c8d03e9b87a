"""Which problems a history shows to be solved, and so which lessons are mastered."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.marking.marks import RIGHT
from problems.course import Unit, header_of
from problems.exam.settings import Slot
from riskdrill.practice.history import Attempt


@dataclass(frozen=True)
class Round:
    """One pass through the parts of one variant."""

    problem: str
    solved: bool  # every marked part was answered rightly before its answer was shown


def rounds(attempts: Sequence[Attempt], slots: Iterable[Slot]) -> list[Round]:
    """The rounds played on these problems, oldest first. A second first try starts a new round."""
    parts = {slot.name: marked_parts(slot) for slot in slots}
    found: list[tuple[str, dict[str, bool]]] = []
    latest: dict[tuple[str, str], dict[str, bool]] = {}
    for attempt in attempts:
        variant = attempt.problem, attempt.numbers
        if variant not in latest or (attempt.tries == 1 and attempt.part in latest[variant]):
            latest[variant] = {}
            found.append((attempt.problem, latest[variant]))
        latest[variant][attempt.part] = attempt.verdict in RIGHT
    return [
        Round(name, all(right.get(part) for part in parts[name]))
        for name, right in found
        if name in parts
    ]


def marked_parts(slot: Slot) -> list[str]:
    """The names of a problem's parts, without the written ones, which students mark themselves."""
    return [name for name, keys in header_of(slot).parts.items() if "rubric" not in keys]


def times_solved(played: Iterable[Round]) -> Counter[str]:
    return Counter(each.problem for each in played if each.solved)


def is_mastered(unit: Unit, solved: Counter[str]) -> bool:
    return bool(unit.problems) and all(solved[slot.name] for slot in unit.problems)
