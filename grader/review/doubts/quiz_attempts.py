"""Doubts about attempts at an LMS quiz."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from grader.review.doubts.answers import unmarked_answer_doubts, unsettled
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import MarkedPaper
from problems.formula.rounding import trimmed

_LMS_ROUNDING = 0.005  # of a grade, and of the share that an LMS stores for each answer


def quiz_doubts(
    student: str, attempt: Attempt, marked: Mapping[Attempt, MarkedPaper], rule: str
) -> Iterator[Doubt]:
    """`attempt` is the one of those `marked` that counts under the `rule`."""
    yield from _below_lms(
        student, attempt, marked[attempt], marked if rule == "best" else [attempt]
    )
    if rule == "best":
        yield from _in_other_attempts(student, attempt, marked)


def _in_other_attempts(
    student: str, best: Attempt, marked: Mapping[Attempt, MarkedPaper]
) -> Iterator[Doubt]:
    """A doubt for each other attempt whose unmarked answers could make it the best."""
    for attempt, each in marked.items():
        if attempt is best or not attempt.paper.asked:
            continue
        waiting = sum(attempt.paper.parts[mark.label].points for mark in unsettled(each.counted))
        could_win = waiting and each.score + waiting > marked[best].score
        if could_win and (doubt := next(unmarked_answer_doubts(student, attempt, each), None)):
            evidence = f"{doubt.evidence} It is in another attempt, which could be the best."
            use = option("To mark that attempt", "withdraw", best.work[-1].shown.ref, student)
            yield replace(doubt, evidence=evidence, options=(use, release(student)))


def _below_lms(
    student: str, attempt: Attempt, marked: MarkedPaper, eligible: Iterable[Attempt]
) -> Iterator[Doubt]:
    """A doubt if the regrade is below the LMS's highest grade among the `eligible` attempts.

    A teacher may have raised the grade there, which posting would undo. A decision about one of
    the student's own answers shows that the instructor has looked.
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
