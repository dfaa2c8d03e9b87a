"""A graded class, as reports and gradebooks see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.answers.submission import Sender
from grader.marking.marks import Mark
from grader.review.doubts.records import Doubt
from problems.sheet import FormulaPart, Record, Sheet, Student, TextPart, Variant


class Asked(Record, frozen=True):
    """One question of an LMS quiz: a variant from any sheet, whole or some parts of it."""

    sheet: int  # its sheet's index in the key
    position: int  # its index on that sheet
    number: int  # its number in the student's script
    letters: str = ""  # the parts that were asked, if not all were

    def of(self, whole: Variant) -> Variant:
        """The variant as the student had it, numbered and labelled like the marks."""
        parts = tuple(
            replace(
                part.as_choice() if isinstance(part, FormulaPart | TextPart) else part,
                label=f"{self.number}{part.letter}",
            )
            for part in whole.parts
            if not self.letters or part.letter in self.letters
        )
        return replace(whole, number=self.number, parts=parts)


class Script(Record, frozen=True):
    """One student's marked work."""

    student: Student
    # Its index in the key, which students of one lettered version share. None for an LMS quiz.
    sheet: int | None
    file: str  # a safe file name without extension, unique in the class
    marks: tuple[Mark, ...]  # one for every part of `variants`, in their order
    score: float
    max: float
    dropped: tuple[str, ...] = ()  # labels of the parts that count in neither the score nor the max
    asked: tuple[Asked, ...] = ()  # what an LMS quiz drew, in place of a sheet
    held: bool = False  # a doubt could change the score, which must reach no gradebook
    dropped_points: tuple[float, ...] = ()  # what each dropped part would have earned
    files: tuple[str, ...] = ()  # for each mark, the hand-in that its answer is from, if any
    senders: tuple[Sender, ...] = ()  # of the student's hand-ins, the latest last
    timestamps: tuple[str, ...] = ()  # of the answers that count, as an LMS or a form wrote them
    pages: tuple[str, ...] = ()  # the IDs of the scanned pages that count, in the sheet's order
    boxes: dict[str, str] = {}  # by label, the page that a scanned answer is on
    owner: Student | None = None  # of a sheet with no name, where a decision says whose it is

    @property
    def person(self) -> Student:
        """The student as gradebooks know them."""
        return self.owner or self.student

    @property
    def is_answered(self) -> bool:
        """Whether any part was marked. A student may be held for work that could not be."""
        return not all(mark.is_empty for mark in self.marks)

    def variants(self, sheets: Sequence[Sheet]) -> tuple[Variant, ...]:
        """The problems that this student had."""
        if self.sheet is None:
            return tuple(each.of(sheets[each.sheet].problems[each.position]) for each in self.asked)
        return sheets[self.sheet].problems


class Lookalike(Record, frozen=True):
    """A script whose wrong answers are right on another sheet."""

    student: Student
    sheet: int  # the index of the sheet on which the answers are right
    labels: tuple[str, ...]  # of those answers, on the student's own sheet
    wrong: int  # how many of the student's answers were compared
    chance: float  # that an honest class has so close a fit anywhere


class Change(Record, frozen=True, omit_defaults=False):
    """A student whose marks differ from the last run's. A score is None where there is none."""

    student: str
    before: float | None
    after: float | None
    labels: tuple[str, ...]
    reason: str


class Results(Record, frozen=True):
    """One run's scripts, doubts and changes."""

    scripts: tuple[Script, ...]  # the held ones too
    missing: tuple[Student, ...]
    review: tuple[Doubt, ...]
    notes: tuple[str, ...] = ()  # what was left unread and cannot have cost a mark
    left: tuple[Student, ...] = ()  # who handed nothing in, and are not awaited
    lookalikes: tuple[Lookalike, ...] = ()
    changes: tuple[Change, ...] = ()
    # The score that an earlier run's gradebooks had for each student who is now held or has none.
    stale: dict[str, float] = {}
    returns: dict[str, str] = {}  # the files written for an LMS or a mail merge, and their uses
    outside_moodle: int = 0  # how many ready students the files for a Moodle assignment leave out

    @property
    def ready(self) -> tuple[Script, ...]:
        """The scripts that may be posted and returned."""
        return tuple(script for script in self.scripts if not script.held)

    @property
    def held(self) -> tuple[Script, ...]:
        return tuple(script for script in self.scripts if script.held)

    @property
    def answered(self) -> tuple[Script, ...]:
        """The scripts that count in statistics."""
        return tuple(script for script in self.scripts if script.is_answered)
