"""What a history says about a student: how sure each topic is, and which mistakes keep coming."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from grader.marking.marks import RIGHT
from problems.sheet import Verdict
from riskdrill.practice.history import Attempt

UNTRIED = 0.25  # the weakness of what has not been asked yet
_MEMORY = 0.7  # the weight of all that came before the latest answer
_TO_MEND = 2  # right first answers in a row, on the part where a mistake was last made

_NEAR = (Verdict.IMPRECISE, Verdict.PARTIAL)


@dataclass(frozen=True)
class Strength:
    answered: int
    right: int  # at the first try
    weakness: float  # from 0 to 1; recent answers count most


@dataclass(frozen=True)
class Habit:
    """A named mistake, as last made."""

    last: Attempt
    times: int  # on different parts or numbers
    mended: bool


@dataclass(frozen=True)
class Standing:
    topics: dict[str, Strength]
    problems: dict[str, Strength]
    habits: dict[str, Habit]


def standing(attempts: Sequence[Attempt]) -> Standing:
    firsts = [attempt for attempt in attempts if attempt.tries == 1]
    topics, problems = (_strengths(firsts, attrgetter(key)) for key in ("topic", "problem"))
    return Standing(topics, problems, _habits(attempts))


def _strengths(firsts: list[Attempt], key: Callable[[Attempt], str]) -> dict[str, Strength]:
    strengths: dict[str, Strength] = defaultdict(lambda: Strength(0, 0, UNTRIED))
    for attempt in firsts:
        before, right = strengths[key(attempt)], attempt.verdict in RIGHT
        miss = 0.5 if (right and attempt.hinted) or attempt.verdict in _NEAR else float(not right)
        weakness = _MEMORY * before.weakness + (1 - _MEMORY) * miss
        strengths[key(attempt)] = Strength(before.answered + 1, before.right + right, weakness)
    return dict(strengths)


def _habits(attempts: Sequence[Attempt]) -> dict[str, Habit]:
    last: dict[str, Attempt] = {}
    occasions: dict[str, set[tuple[str, str, str]]] = defaultdict(set)
    streaks: Counter[tuple[str, str]] = Counter()
    for attempt in attempts:
        where = attempt.problem, attempt.part
        if attempt.mistake:
            last[attempt.mistake] = attempt
            occasions[attempt.mistake].add((*where, attempt.numbers))
        if attempt.mistake or attempt.verdict not in RIGHT:
            streaks[where] = 0
        elif attempt.tries == 1:
            streaks[where] += 1
    return {
        name: Habit(each, len(occasions[name]), streaks[each.problem, each.part] >= _TO_MEND)
        for name, each in last.items()
    }
