"""Doubts about attempts at an LMS quiz."""

from collections.abc import Iterable, Iterator

from grader.review.doubts.records import (
    Doubt,
    Kind,
    doubt_on,
    option,
    release,
)
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import MarkedPaper
from problems.formula.rounding import trimmed

_LMS_ROUNDING = 0.005  # of a grade, and of the share that an LMS stores for each answer


def below_lms(
    student: str, attempt: Attempt, marked: MarkedPaper, eligible: Iterable[Attempt]
) -> Iterator[Doubt]:
    """A teacher may have raised the grade in the LMS, which posting would undo.

    The LMS keeps the highest grade of the `eligible` attempts. A decision about one of the
    student's own answers shows that the instructor has looked.
    """
    most = sum(part.points for part in attempt.paper.parts.values())
    lasts = (each.work[-1] for each in eligible if each.work)
    grades = {each: each.submission.lms_grade for each in lasts if each.submission.lms_grade}
    was_marked = any(not each[-1].is_general for each in marked.given.values())
    was_read = any(mark.written is not None for mark in marked.marks)
    if not (attempt.paper.asked and grades and most) or was_marked or was_read:
        return
    highest = max(grades, key=lambda each: grades[each][0] / grades[each][1])
    (grade, out_of), score = grades[highest], sum(mark.points for mark in marked.marks)
    if score / most < (grade - _LMS_ROUNDING) / out_of - _LMS_ROUNDING:
        evidence = (
            f"The LMS has {trimmed(grade, 2)} out of {trimmed(out_of, 2)}, but the answers earn "
            f"{trimmed(score, 2)} out of {trimmed(most, 2)}. Somebody may have raised it there."
        )
        give = option("To give points", "mark", student, "PART", "POINTS")
        yield doubt_on(highest, Kind.BELOW_LMS, evidence, give, release(student), student=student)
