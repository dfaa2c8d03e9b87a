"""Checking scans: the pending boxes one at a time, and a contact sheet of the settled ones."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.scans.records import HANDWRITING
from problems.sheet import RubricPart
from riskdrill.marking_screen.snapshot import Answer, Snapshot
from riskdrill.marking_screen.web import current_snapshot, render

views = Blueprint("scans", __name__)


def is_pending_box(answer: Answer) -> bool:
    """Whether it is checked here. A written part or a conflict has a page of its own."""
    is_box = answer.page and not isinstance(answer.part, RubricPart)
    return bool(is_box and answer.is_waiting and not (answer.conflict or answer.is_dropped))


def pending_boxes(snapshot: Snapshot) -> list[Answer]:
    """The boxes to check, part by part, so that each comes before those that follow from it."""
    return [
        each for answers in snapshot.by_part.values() for each in answers if is_pending_box(each)
    ]


def has_scans(snapshot: Snapshot) -> bool:
    return any(each.script.boxes for each in snapshot.marked.graded)


def _address(answer: Answer) -> str:
    return url_for("scans.show", label=answer.exam_label, alias=answer.alias)


@views.get("/scans")
@views.get("/scans/after/<label>/<alias>")
def begin(label: str = "", alias: str = "") -> Response:
    """Go to the next pending box after that one, or else to the first, or else to the overview."""
    snapshot = current_snapshot()
    order, pending = {each: n for n, each in enumerate(snapshot.parts)}, pending_boxes(snapshot)
    after = (order.get(label, -1), alias)
    later = [each for each in pending if (order[each.exam_label], each.alias) > after]
    if pending:
        return redirect(_address((later or pending)[0]), 303)
    return redirect(url_for("overview.start" if label else "scans.settled"), 303)


@views.get("/scans/box/<label>/<alias>")
def show(label: str, alias: str) -> str | Response:
    snapshot = current_snapshot()
    answer = next((each for each in _scanned(snapshot, label) if each.alias == alias), None)
    if answer is None:
        return begin(label, alias)
    return render(
        "box.html",
        answer=answer,
        reading=_reading(answer),
        left=len(pending_boxes(snapshot)),
        following=url_for("scans.begin", label=label, alias=alias),
        whole="whole" in request.args,
        pages=dict.fromkeys([answer.page, *answer.graded.script.pages]),
    )


@views.get("/scans/settled")
@views.get("/scans/settled/<label>")
def settled(label: str = "") -> str:
    snapshot = current_snapshot()
    labels = snapshot.automatic_labels
    if (label := label or next(iter(labels), "")) not in labels:
        abort(404)
    answers = [each for each in _scanned(snapshot, label) if not each.is_waiting]
    answers.sort(key=lambda each: (each.mark.points, each.mark.verdict, each.alias))
    return render(
        "contact-sheet.html",
        label=label,
        labels=labels,
        title=snapshot.parts[label][0].title,
        boxes=[(each, _reading(each)) for each in answers],
    )


def _scanned(snapshot: Snapshot, label: str) -> list[Answer]:
    """The part's scanned answers, with the empty boxes."""
    scanned = (each.script for each in snapshot.marked.graded if each.script.boxes)
    answers = (
        each for script in scanned for each in snapshot.answers_of(script.student.id).values()
    )
    return [each for each in answers if each.page and each.exam_label == label]


def _reading(answer: Answer) -> str:
    """The text to offer: a dash for an empty box, and nothing where no reading could be made."""
    return "" if answer.mark.typed == HANDWRITING else answer.mark.typed or "-"
