"""A graded class, as reports and gradebooks see it."""

from grader.marks import Mark
from problems.sheet import Record, Student


class Script(Record, frozen=True):
    """One student's marked work."""

    student: Student
    sheet: int  # its index in the key; students of one lettered version share it
    file: str  # a safe file name without extension, unique in the class
    marks: tuple[Mark, ...]  # in the sheet's order, one for every part
    score: float
    max: float
    dropped: tuple[str, ...] = ()  # labels of the parts that count in neither the score nor the max


class Review(Record, frozen=True, omit_defaults=False):
    """Something for the instructor to look at. Every text is plain."""

    file: str
    student: str | None
    label: str | None
    reason: str


class Results(Record, frozen=True):
    scripts: tuple[Script, ...]
    missing: tuple[Student, ...]
    review: tuple[Review, ...]
