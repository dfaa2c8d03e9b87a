"""Saying whose each scanned sheet with no name is, from the top of its first page."""

from flask import Blueprint, abort, request
from werkzeug import Response

from grader.results import Script
from grader.review.decisions.lines import line_of
from grader.review.decisions.named_sheets import is_nameless
from grader.scans.store import HEADING
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Snapshot
from riskdrill.marking_screen.web import current_snapshot, posted_text, render, save

views = Blueprint("names", __name__)


def nameless_scripts(snapshot: Snapshot) -> list[Script]:
    """The scanned scripts whose sheets were printed with no name, named since or not."""
    scanned = (
        each for each in snapshot.results.scripts if each.pages and not snapshot.key.exam.versions
    )
    return [each for each in scanned if each.owner or is_nameless(each.student)]


@views.get("/names")
def listing() -> str:
    snapshot = current_snapshot()
    return render(
        "names.html", scripts=nameless_scripts(snapshot), heading=HEADING, snapshot=snapshot
    )


@views.post("/names")
def name() -> Response:
    """Save a sheet's owner. With both fields empty, the sheet has no owner again."""
    if not (student := current_snapshot().by_alias.get(request.form["alias"])):
        abort(404, "There is no such sheet now.")
    words, identifier = posted_text("name").split(), posted_text("identifier")
    words += [f"({identifier})"] if identifier else []
    lines = [Line(line_of("name", student.id, *words))] if words else []
    return save(lines, request.form["replaced"].split(), f"Named sheet {student.id}")
