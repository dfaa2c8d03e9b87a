"""Checking scans: the pending boxes one at a time, and a contact sheet of the settled ones."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.scans.records import HANDWRITING
from problems.sheet import RubricPart
from riskdrill.marking_screen.snapshot import Answer, Snapshot
from riskdrill.marking_screen.web import current, page

views = Blueprint("scans", __name__)


def is_pending_box(answer: Answer) -> bool:
    """Written parts are marked against their rubric, and conflicts are settled as doubts."""
    is_read = answer.page and not isinstance(answer.part, RubricPart)
    return bool(is_read and answer.is_waiting and not (answer.conflict or answer.is_dropped))


def pending_boxes(now: Snapshot) -> list[Answer]:
    """Part by part, so that each is read before those that follow from it."""
    return [each for answers in now.by_part.values() for each in answers if is_pending_box(each)]


def has_scans(now: Snapshot) -> bool:
    return any(each.script.boxes for each in now.marked.graded)


def _address(answer: Answer) -> str:
    return url_for("scans.show", label=answer.exam_label, alias=answer.alias)


@views.get("/scans")
@views.get("/scans/after/<label>/<alias>")
def begin(label: str = "", alias: str = "") -> Response:
    """Go to the next pending box after that one, or else to the first, or else to the overview."""
    now = current()
    order, pending = {each: n for n, each in enumerate(now.parts)}, pending_boxes(now)
    after = (order.get(label, -1), alias)
    later = [each for each in pending if (order[each.exam_label], each.alias) > after]
    if pending:
        return redirect(_address((later or pending)[0]), 303)
    return redirect(url_for("overview.start" if label else "scans.settled"), 303)


@views.get("/scans/box/<label>/<alias>")
def show(label: str, alias: str) -> str | Response:
    now = current()
    answer = next((each for each in _scanned(now, label) if each.alias == alias), None)
    if answer is None:
        return begin(label, alias)
    return page(
        "box.html",
        answer=answer,
        reading=_reading(answer),
        left=len(pending_boxes(now)),
        following=url_for("scans.begin", label=label, alias=alias),
        whole="whole" in request.args,
        pages=dict.fromkeys([answer.page, *answer.graded.script.pages]),
    )


@views.get("/scans/settled")
@views.get("/scans/settled/<label>")
def settled(label: str = "") -> str:
    now = current()
    labels = now.automatic_labels
    if (label := label or next(iter(labels), "")) not in labels:
        abort(404)
    answers = [each for each in _scanned(now, label) if not each.is_waiting]
    answers.sort(key=lambda each: (each.mark.points, each.mark.verdict, each.alias))
    return page(
        "contact-sheet.html",
        label=label,
        labels=labels,
        title=now.parts[label][0].title,
        boxes=[(each, _reading(each)) for each in answers],
    )


def _scanned(now: Snapshot, label: str) -> list[Answer]:
    """The part's scanned answers, with the empty boxes."""
    scanned = (each.script for each in now.marked.graded if each.script.boxes)
    answers = (each for script in scanned for each in now.answers_of(script.student.id).values())
    return [each for each in answers if each.page and each.exam_label == label]


def _reading(answer: Answer) -> str:
    """A dash for an empty box, and nothing where there is no reading to agree with."""
    return "" if answer.mark.typed == HANDWRITING else answer.mark.typed or "-"
