"""The records of a marker's decisions, indexed for grading."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.ledger.entries import Binding
from problems.errors import UserError

EVERYONE = "all"
ATTEMPT_RULES = ("best", "first", "last")  # which attempt at an LMS quiz counts
IN_EXAM = "exam:"  # before a label: as the exam file numbers the problems, and not a shuffled sheet
ABOUT_AN_ANSWER = ("mark", "read", "tick", "comment")
NO_ITEMS = "none"  # as what a `tick` gives
FINGERPRINT_DIGITS = 8  # hexadecimal digits


@dataclass(frozen=True)
class Decision:
    where: str  # the file and the line
    text: str  # its words, whatever their spacing and comments
    verb: str
    file: str = ""
    student: str = ""  # an ID, a version or everyone
    part: str = ""
    in_exam: bool = False  # the part was written as `exam:1a`
    answer: str = ""
    points: str = ""
    note: str = ""
    sheet: str = ""
    owner: str = ""  # of a sheet with no name
    rule: str = ""
    items: tuple[int, ...] = ()  # of a rubric, counted from 1
    overruled: str = ""  # the text of the decision that it takes back
    time: str = ""  # when the marking screen wrote it
    fingerprint: str = ""  # of the work that the marking screen showed
    # The work that it was written for, which is None until a run has applied it.
    binding: Binding | None = field(default=None, compare=False)

    @property
    def is_general(self) -> bool:
        """Whether it is about the whole class, and so names a part in the exam's own order."""
        return self.verb in ("drop", "worth") or self.student == EVERYONE

    @property
    def is_about_an_answer(self) -> bool:
        return self.verb in ABOUT_AN_ANSWER and not self.is_general

    @property
    def unstamped(self) -> str:
        """The text without the marking screen's time and fingerprint."""
        return self.text.partition("] ")[2] if self.time else self.text

    def is_for(self, key: str) -> bool:
        """Whether it was written for the work that has this key."""
        return self.binding is not None and (
            key in self.binding.work or fingerprint_of(key) == self.fingerprint
        )

    @property
    def source(self) -> str:
        """The name of the file that it is written in."""
        return self.where.rpartition(", line")[0]

    def error(self, why: str) -> UserError:
        return UserError(f"{self.where}: {why}")


class Decisions:
    """All the decisions in their order, indexed by student and by the work they are bound to."""

    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        self.all = tuple(decisions)
        self._about: dict[tuple[str, str], list[tuple[int, Decision]]] = defaultdict(list)
        self._on: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        self._on_answers: dict[str, list[Decision]] = defaultdict(list)
        for order, each in enumerate(self.all):
            if each.is_about_an_answer:
                self._on_answers[each.student].append(each)
                continue
            self._about[each.verb, each.student or EVERYONE].append((order, each))
            for work in each.binding.work if each.binding else ():
                self._on[each.verb, work].append(each)

    @property
    def attempt_rule(self) -> str:
        """Which attempt at an LMS quiz counts: one of `ATTEMPT_RULES`."""
        return next((each.rule for each in reversed(self.about("attempts", EVERYONE))), "best")

    def about(self, verb: str, *students: str) -> list[Decision]:
        """The decisions with this verb that name these students, other than those `on_answers`."""
        found = dict(pair for student in students for pair in self._about.get((verb, student), ()))
        return [found[order] for order in sorted(found)]

    def on_answers(self, student: str) -> Sequence[Decision]:
        """The student's own marks, readings, ticks and comments."""
        return self._on_answers.get(student, ())

    def on(self, verb: str, work: str) -> Sequence[Decision]:
        """The decisions with this verb that are bound to the work, or doubt, with this key."""
        return self._on.get((verb, work), ())

    def bound(self, bindings: Mapping[Decision, Binding]) -> "Decisions":
        """A copy in which these decisions have these bindings."""
        if not bindings:
            return self
        return Decisions(replace(d, binding=bindings[d]) if d in bindings else d for d in self.all)

    def remembered(self, stored: Mapping[str, Sequence[Binding]]) -> "Decisions":
        """A copy with the ledger's bindings. If a repeated line was deleted, its oldest goes."""
        counts = Counter(each.text for each in self.all if each.text in stored)
        left = {text: iter(stored[text][-count:]) for text, count in counts.items()}
        return Decisions(
            replace(d, binding=next(left[d.text], None)) if d.text in left else d for d in self.all
        )

    def bindings(self) -> dict[str, tuple[Binding, ...]]:
        """The bindings for the ledger to store, by text. An answer's fingerprint needs none."""
        stored: dict[str, tuple[Binding, ...]] = {}
        for each in self.all:
            if each.binding and not (each.fingerprint and each.is_about_an_answer):
                stored[each.text] = (*stored.get(each.text, ()), each.binding)
        return stored


def fingerprint_of(key: str) -> str:
    """The start of a key, as a line from the marking screen carries it."""
    return key[:FINGERPRINT_DIGITS]
