"""A graded class, as reports and gradebooks see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.marking.marks import Mark
from problems.sheet import FormulaPart, Record, Sheet, Student, Variant


class Asked(Record, frozen=True):
    """One question of an LMS quiz: a variant from any sheet, whole or a single part of it."""

    sheet: int  # its sheet's index in the key
    position: int  # its index on that sheet
    number: int  # its number in the student's script
    letter: str = ""  # the only part that was asked, if not all were

    def of(self, whole: Variant) -> Variant:
        """The variant as the student had it, numbered and labelled like the marks."""
        parts = tuple(
            replace(
                part.as_choice() if isinstance(part, FormulaPart) else part,
                label=f"{self.number}{part.letter}",
            )
            for part in whole.parts
            if self.letter in ("", part.letter)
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

    def variants(self, sheets: Sequence[Sheet]) -> tuple[Variant, ...]:
        """The problems that this student had."""
        if self.sheet is None:
            return tuple(each.of(sheets[each.sheet].problems[each.position]) for each in self.asked)
        return sheets[self.sheet].problems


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
    notes: tuple[str, ...] = ()  # what was left unread and cannot have cost a mark
