"""The class list, and one student's whole script."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.review.decisions.lines import line_of
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.views.doubts import open_doubts
from riskdrill.marking_screen.web import current_snapshot, render

views = Blueprint("students", __name__)


@views.get("/students")
def listing() -> str | Response:
    """The class list. A search that fits one student opens their script."""
    snapshot, wanted = current_snapshot(), request.args.get("q", "").strip()
    statuses = {each.id: "missing" for each in snapshot.results.missing}
    statuses |= {each.id: "left" for each in snapshot.results.left}
    statuses |= {student: "held" if s.held else "ready" for student, s in snapshot.scripts.items()}
    status = request.args.get("status")
    listed = (each for each in snapshot.search(wanted) if each.id in statuses)
    found = [each for each in listed if status in (None, statuses[each.id])]
    if wanted and len(found) == 1:
        return redirect(url_for(".show", alias=snapshot.alias(found[0].id)), 303)
    return render(
        "students.html",
        students=found,
        statuses=statuses,
        status=status,
        wanted=wanted,
        snapshot=snapshot,
    )


@views.get("/students/<alias>")
def show(alias: str) -> str:
    snapshot = current_snapshot()
    if not (student := snapshot.by_alias.get(alias)):
        abort(404, "There is no such student now.")
    aliases = list(snapshot.by_alias)
    at = aliases.index(alias)
    doubts = enumerate(open_doubts(snapshot), 1)
    return render(
        "script.html",
        student=student,
        script=snapshot.scripts.get(student.id),
        answers=list(snapshot.answers_of(student.id).values()),
        doubts=[(n, d) for n, d in doubts if student.id in (d.student, *d.holds)],
        has_left=student in snapshot.results.left,
        leaving=[Line(line_of("left", student.id))],
        previous=aliases[at - 1] if at else None,
        following=aliases[at + 1] if at + 1 < len(aliases) else None,
    )
