"""Marking written answers: one part at a time across the class, against its rubric."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.review.decisions.lines import line_of
from grader.review.decisions.points import item_points
from grader.review.decisions.records import EVERYONE, IN_EXAM, NO_ITEMS, Decision
from problems.sheet import RubricPart
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Answer, Snapshot
from riskdrill.marking_screen.views.doubts import buttons
from riskdrill.marking_screen.web import (
    answer_line,
    check_points,
    current_snapshot,
    posted_answers,
    posted_text,
    render,
    save,
)
from templates import wording

views = Blueprint("written", __name__)


@dataclass(frozen=True)
class Progress:
    label: str
    title: str
    marked: int
    total: int


def progress(snapshot: Snapshot, label: str) -> Progress:
    answers = snapshot.by_part[label]
    marked = sum(not each.is_waiting for each in answers)
    return Progress(label, snapshot.parts[label][0].title, marked, len(answers))


@views.get("/written")
@views.get("/written/<label>")
def begin(label: str = "") -> Response:
    """Go to the first answer that is waiting, or else to the first of all."""
    snapshot = current_snapshot()
    labels = [each for each in snapshot.written_labels if label in ("", each)]
    answers = [answer for each in labels for answer in snapshot.by_part[each]]
    first = next((each for each in answers if each.is_waiting), answers[0] if answers else None)
    return redirect(_address(first) if first else url_for("overview.start"), 303)


def _address(answer: Answer) -> str:
    names = request.args.get("names")
    return url_for("written.show", label=answer.exam_label, alias=answer.alias, names=names)


@views.get("/written/<label>/<alias>")
def show(label: str, alias: str) -> str | Response:
    snapshot = current_snapshot()
    if label not in snapshot.written_labels:
        abort(404)
    answers = snapshot.by_part[label]
    at = next((index for index, each in enumerate(answers) if each.alias == alias), None)
    if at is None:
        return begin(label)
    answer, worth_decisions = answers[at], _worth_decisions(snapshot, label)
    waiting = next((each for each in (*answers[at + 1 :], *answers[:at]) if each.is_waiting), None)
    return render(
        "written.html",
        answer=answer,
        typed_id=line_of(answer.student.id),
        number=at + 1,
        progress=progress(snapshot, label),
        points=item_points(answer.part, worth_decisions),
        ticked=[n for n, (_, is_ticked) in enumerate(answer.mark.rubric, 1) if is_ticked],
        worth_decisions=worth_decisions,
        comments=_comments(answers),
        identical=[] if answer.is_waiting else _identical(answer, answers),
        conflict_buttons=list(buttons(snapshot, answer.conflict)) if answer.conflict else [],
        previous=_address(answers[at - 1]) if at else None,
        following=_address(answers[at + 1]) if at + 1 < len(answers) else None,
        waiting=_address(waiting) if waiting else None,
        names=request.args.get("names"),
    )


def _worth_decisions(snapshot: Snapshot, label: str) -> list[Decision]:
    return [each for each in snapshot.decisions.about("worth", EVERYONE) if each.part == label]


def _comments(answers: Sequence[Answer]) -> list[str]:
    """The comments made on this part, in order of first use, so that each keeps its key."""
    made = [d for each in answers for d in each.decisions if d.verb == "comment"]
    return list(dict.fromkeys(each.note for each in sorted(made, key=lambda each: each.time)))


def _identical(answer: Answer, answers: Sequence[Answer]) -> list[Answer]:
    """The unmarked answers with the same words to the same question."""
    words, question = _words(answer), _question(answer)
    waiting = (each for each in answers if each.is_waiting and not (each.page or each.conflict))
    return [a for a in waiting if _question(a) == question and _words(a) == words]


def _words(answer: Answer) -> list[str]:
    return answer.mark.typed.casefold().split()


def _question(answer: Answer) -> object:
    """What must match for two answers to share marks: the ask, the rubric and the model answer."""
    part = answer.part
    assert isinstance(part, RubricPart)
    return part.ask, part.rubric, part.answer or answer.variant.numbers


@views.post("/written/tick")
def tick() -> Response:
    items = request.form["items"].split()
    summary = f"Ticked {wording.listed(items) or 'no item'}"
    answers, comments = posted_answers(), request.form.getlist("comment")
    lines = [answer_line("tick", each, *items or [NO_ITEMS]) for each in answers]
    lines += [answer_line("comment", each, text) for each in answers for text in comments]
    if len(answers) > 1:
        summary += f" for {len(answers):,} answers"
    return save(lines, [old for each in answers for old in each.replaced], summary)


@views.post("/written/worth")
def worth() -> Response:
    snapshot, label, points = current_snapshot(), request.form["label"], posted_text("points")
    if label not in snapshot.written_labels:
        abort(404)
    check_points(points, snapshot.parts[label][1])
    item = request.form["item"]
    line = Line(line_of("worth", IN_EXAM * snapshot.key.exam.shuffle + label, item, points))
    summary = f"Made item {item} of {label} worth {points}"
    return save([line], request.form["replaced"].split(), summary)
