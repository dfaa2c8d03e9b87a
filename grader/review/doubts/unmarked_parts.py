"""Doubts about parts that are being marked on paper, and have no points yet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.answers.submission import first_few
from grader.marking.marks import Mark
from grader.review.doubts.records import Doubt, Kind, option, release
from grader.review.scripts.graded_script import GradedScript


def unmarked_doubts(graded: Sequence[GradedScript]) -> Iterator[Doubt]:
    """Once any points are given on paper, a doubt for each student with an empty part.

    The part is simply a 0 if the student handed in answers, and the class mostly typed that part.
    """
    if not any(each.on_paper for each in graded):
        return
    # By exam label: how many more students typed an answer than have points alone.
    lead: Counter[str] = Counter()
    for each in graded:
        for mark in each.script.marks:
            lead[each.in_exam[mark.label]] += 1 if mark.typed else -mark.decided
    for each in (each for each in graded if each.script.is_answered and not each.script.asked):
        has_answers = each.origins or each.script.boxes
        empty = (mark.label for mark in each.script.marks if _has_nothing(mark, each))
        if labels := [e for e in empty if not (has_answers and lead[each.in_exam[e]] > 0)]:
            yield _doubt(each.script.student.id, labels)


def _has_nothing(mark: Mark, graded: GradedScript) -> bool:
    """Whether the part has neither answer nor points. An empty scanned box is a real blank."""
    script = graded.script
    return mark.is_empty and mark.label not in script.dropped and mark.label not in script.boxes


def _doubt(student: str, labels: list[str]) -> Doubt:
    evidence = (
        f"Not marked yet: {first_few(labels)}, with neither an answer nor points. "
        "Fill in the points workbook, with 0 for no work, and grade it again."
    )
    options = (option("To give points", "mark", student, labels[0], "POINTS"), release(student))
    holds, about = (student,), tuple(labels)
    return Doubt(Kind.PAPER_POINTS, evidence, "", "", student, labels[0], holds, options, about)
