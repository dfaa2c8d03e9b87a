"""What a history says about a student: how weak each topic is, and which mistakes they make."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.marking.marks import RIGHT
from problems.sheet import Verdict
from riskdrill.practice.history import Attempt

UNTRIED = 0.25  # the weakness of a topic or problem that has not been asked yet
_EARLIER_WEIGHT = 0.7  # in a weakness, of all the answers before the latest
_RIGHT_TO_MEND = 2  # right first tries in a row, at the part where a mistake was last made


@dataclass(frozen=True)
class Tally:
    """The first tries at the parts of one topic or one problem."""

    answered: int
    right: int
    weakness: float  # a moving average of misses, from 0 to 1


@dataclass(frozen=True)
class MadeMistake:
    """A named mistake that the student has made."""

    last: Attempt
    times: int  # on different parts or variants
    mended: bool


@dataclass(frozen=True)
class Weaknesses:
    topics: dict[str, Tally]
    problems: dict[str, Tally]
    mistakes: dict[str, MadeMistake]


def find_weaknesses(attempts: Sequence[Attempt]) -> Weaknesses:
    first_tries = [attempt for attempt in attempts if attempt.tries == 1]
    return Weaknesses(
        topics=_tallies(first_tries, lambda attempt: attempt.topic),
        problems=_tallies(first_tries, lambda attempt: attempt.problem),
        mistakes=_mistakes(attempts),
    )


def _tallies(first_tries: list[Attempt], key: Callable[[Attempt], str]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for attempt in first_tries:
        before = tallies.get(key(attempt), Tally(0, 0, UNTRIED))
        tallies[key(attempt)] = Tally(
            answered=before.answered + 1,
            right=before.right + (attempt.verdict in RIGHT),
            weakness=_EARLIER_WEIGHT * before.weakness + (1 - _EARLIER_WEIGHT) * _miss(attempt),
        )
    return tallies


def _miss(attempt: Attempt) -> float:
    """0 for a right answer, 1 for a wrong one, and 0.5 if it is hinted or nearly right."""
    if attempt.verdict in RIGHT:
        return 0.5 if attempt.hinted else 0
    return 0.5 if attempt.verdict in (Verdict.IMPRECISE, Verdict.PARTIAL) else 1


def _mistakes(attempts: Sequence[Attempt]) -> dict[str, MadeMistake]:
    last: dict[str, Attempt] = {}
    occasions: dict[str, set[tuple[str, str, str]]] = defaultdict(set)
    right_in_a_row: Counter[tuple[str, str]] = Counter()
    for attempt in attempts:
        part = attempt.problem, attempt.part
        if attempt.mistake:
            last[attempt.mistake] = attempt
            occasions[attempt.mistake].add((*part, attempt.numbers))
        if attempt.mistake or attempt.verdict not in RIGHT:
            right_in_a_row[part] = 0
        elif attempt.tries == 1:
            right_in_a_row[part] += 1
    return {
        name: MadeMistake(
            last=attempt,
            times=len(occasions[name]),
            mended=right_in_a_row[attempt.problem, attempt.part] >= _RIGHT_TO_MEND,
        )
        for name, attempt in last.items()
    }
