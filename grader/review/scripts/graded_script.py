"""Building a student's script from the attempt that counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.ledger.entries import Binding
from grader.results import Script
from grader.review.decisions.records import Decision
from grader.review.doubts.records import Doubt
from grader.review.scripts.attempts import AnswerKeys, Attempt
from grader.review.scripts.marker import MarkedPaper
from grader.review.scripts.sittings import Sitting
from grader.statistics.right_answers import RightAnswer, right_answers


@dataclass(frozen=True)
class GradedScript:
    """A script, with what the checks of the whole class need to know about it."""

    script: Script
    doubts: Sequence[Doubt]
    origins: Mapping[str, str]  # by label, the work that its answer is from
    on_paper: frozenset[str]  # the work that points given on paper count from
    points: Mapping[str, float]  # each part's maximum
    in_exam: Mapping[str, str]  # each part's label in the exam's own order
    never_offered: Sequence[str]  # the parts for which no hand-in has even an empty cell or line
    bindings: Mapping[Decision, Binding]  # of the decisions that this run is the first to apply
    applied: frozenset[Decision]  # each `accept` that fitted an answer
    right_answers: Sequence[RightAnswer]  # of its sheet; none for an LMS quiz
    keys: Mapping[str, AnswerKeys]  # by label


def graded_script(
    sitting: Sitting,
    attempt: Attempt,
    marked: Mapping[Attempt, MarkedPaper],
    doubts: Sequence[Doubt],
    bindings: Mapping[Decision, Binding],
) -> GradedScript:
    """`attempt` is the one of those `marked` that counts."""
    paper = attempt.paper
    offered = {paper.labels.get(name) for e in attempt.work for name in e.submission.answers}
    offered |= attempt.on_paper.keys()
    return GradedScript(
        script=_script(sitting, attempt, marked[attempt]),
        doubts=doubts,
        origins={label: each.answer.origin.work for label, each in attempt.counted.items()},
        on_paper=frozenset(each.answer.origin.work for each in attempt.on_paper.values()),
        points={label: part.points for label, part in paper.parts.items()},
        in_exam=paper.exam_labels,
        never_offered=[label for label in paper.parts if label not in offered],
        bindings=bindings,
        applied=frozenset().union(*(each.applied for each in marked.values())),
        right_answers=[] if paper.asked else right_answers(paper.variants),
        keys={label: attempt.keys(label) for label in paper.parts},
    )


def _script(sitting: Sitting, attempt: Attempt, marked: MarkedPaper) -> Script:
    paper, dropped = attempt.paper, marked.dropped
    timestamps = (each.submission.timestamp for each in attempt.origins.values())
    latest_first = dict.fromkeys(each.submission.sender for each in reversed(sitting.work))
    counted = {**attempt.on_paper, **attempt.counted}
    refs = {label: each.answer.origin.shown.ref for label, each in counted.items()}
    return Script(
        student=sitting.student,
        sheet=paper.sheet,
        file=sitting.file,
        marks=tuple(replace(m, points=0.0) if m.label in dropped else m for m in marked.marks),
        score=marked.score,
        max=round(sum(p.points for label, p in paper.parts.items() if label not in dropped), 9),
        dropped=dropped,
        asked=paper.asked,
        dropped_points=tuple(mark.points for mark in marked.marks if mark.label in dropped),
        files=tuple(refs.get(label, "") for label in paper.parts),
        senders=tuple(sender for sender in reversed(latest_first) if sender),
        pages=attempt.booklet.pages,
        boxes={label: box.page for label, box in attempt.scanned.items()},
        timestamps=tuple(filter(None, timestamps)),
    )
