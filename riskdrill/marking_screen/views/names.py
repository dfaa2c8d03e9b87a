"""Saying whose each scanned sheet with no name is, from the top of its first page."""

from flask import Blueprint, abort, request
from werkzeug import Response

from grader.results import Script
from grader.review.decisions.lines import line_of
from grader.review.decisions.named_sheets import is_nameless
from grader.scans.store import HEADING
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.snapshot import Snapshot, decision_id
from riskdrill.marking_screen.web import current, page, posted_text, save

views = Blueprint("names", __name__)


def nameless_scripts(now: Snapshot) -> list[Script]:
    """With those that have been named since."""
    scanned = (each for each in now.results.scripts if each.pages and not now.key.exam.versions)
    return [each for each in scanned if each.owner or is_nameless(each.student)]


@views.get("/names")
def listing() -> str:
    now = current()
    scripts = nameless_scripts(now)
    shown = {
        each.student.id: " ".join(map(decision_id, now.decisions.about("name", each.student.id)))
        for each in scripts
    }
    return page("names.html", scripts=scripts, replaced=shown, heading=HEADING, now=now)


@views.post("/names")
def name() -> Response:
    """With both fields empty, the sheet has no name again."""
    if not (student := current().by_alias.get(request.form["alias"])):
        abort(404, "There is no such sheet now.")
    words, identifier = posted_text("name").split(), posted_text("identifier")
    words += [f"({identifier})"] if identifier else []
    lines = [Line(line_of("name", student.id, *words))] if words else []
    return save(lines, request.form["replaced"].split(), f"Named sheet {student.id}")
