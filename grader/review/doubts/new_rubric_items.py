"""Doubts about written answers that were ticked before a rekey added items to their rubric."""

from collections.abc import Iterator

from grader.review.decisions.records import NO_ITEMS
from grader.review.doubts.records import Doubt, Kind, option
from grader.review.scripts.answer_bindings import items_seen
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import MarkedPaper
from problems.sheet import RubricPart


def new_item_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """A doubt for each such answer, until it is ticked again or given points directly."""
    for label, scoring in marked.given.items():
        part = attempt.paper.parts.get(label)
        is_scored_otherwise = label in attempt.on_paper or any(d.verb == "mark" for d in scoring)
        if not isinstance(part, RubricPart) or label in marked.dropped or is_scored_otherwise:
            continue
        tick, size = scoring[-1], len(part.rubric)
        if new_items := range(items_seen(tick, attempt) + 1, size + 1):
            texts = (f"item {n}, '{part.rubric[n - 1].text}'" for n in new_items)
            evidence = f"This answer was ticked before the rubric gained {', and '.join(texts)}."
            ticked = list(map(str, tick.items))
            options = (
                option("If it earns that", "tick", student, label, *ticked, *map(str, new_items)),
                option("If it does not", "tick", student, label, *ticked or [NO_ITEMS]),
            )
            about = (attempt.keys(label).of("tick"),)
            yield Doubt(
                Kind.NEW_RUBRIC_ITEM, evidence, "", "", student, label, (student,), options, about
            )
