"""The records of a term: each exam's results, and the totals that they add up to."""

from enum import StrEnum

from problems.sheet import Record, Student

Topics = dict[str, tuple[float, float]]  # the points earned and the points asked, by topic


class State(StrEnum):
    """A student's state in one exam, or in the whole term. A score of zero is `MARKED`."""

    MARKED = "marked"
    MISSING = "missing"
    EXCUSED = "excused"
    HELD = "held"
    LEFT = "left"


class Sitting(Record, frozen=True):
    """One student in one exam, as `grade` reports them."""

    student: Student
    state: State
    score: float = 0
    max: float = 0
    timestamps: tuple[str, ...] = ()  # of the answers that count, as the LMS or form wrote them
    topics: Topics = {}


class GradedExam(Record, frozen=True):
    name: str  # the name of its folder
    title: str
    sittings: tuple[Sitting, ...]
    has_roster: bool  # else it knows only those who handed in
    unowned: tuple[str, ...] = ()  # files that may be the work of a student who seems missing


class Score(Record, frozen=True, omit_defaults=False):
    """What one exam gives to one student's total."""

    exam: str
    state: State
    percent: float | None  # after any penalty; provisional if held, and None if not counted
    score: float | None = None
    max: float | None = None
    days_late: int = 0
    penalty: float = 0  # in percent of the exam
    dropped: bool = False


class TermDoubt(Record, frozen=True, omit_defaults=False):
    kind: str  # "unmatched", "unlisted", "held", "unowned" or "missing"
    student: str
    exam: str
    reason: str


class TermStudent(Record, frozen=True):
    student: Student
    state: State
    total: float | None  # in percent; None for a student who is held, has left or is all excused
    provisional: float | None  # the total as things stand, even then
    scores: tuple[Score, ...]  # for each exam
    topics: tuple[Topics, ...]  # for each exam


class TermExam(Record, frozen=True, omit_defaults=False):
    name: str
    title: str
    group: str
    share: float  # of the total, in percent


class Term(Record, frozen=True):
    title: str
    exams: tuple[TermExam, ...]
    students: tuple[TermStudent, ...]
    doubts: tuple[TermDoubt, ...]
    notes: tuple[str, ...]

    def having(self, state: str) -> tuple[TermStudent, ...]:
        return tuple(each for each in self.students if each.state == state)
