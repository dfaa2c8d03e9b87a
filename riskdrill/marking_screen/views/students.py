"""The class list, and one student's whole script."""

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from grader.review.decisions.lines import line_of
from riskdrill.marking_screen.open_exam import Line
from riskdrill.marking_screen.views.doubts import open_doubts
from riskdrill.marking_screen.web import current, page

views = Blueprint("students", __name__)


@views.get("/students")
def listing() -> str | Response:
    """A search that fits one student opens their script."""
    now, wanted = current(), request.args.get("q", "").strip()
    statuses = {each.id: "missing" for each in now.results.missing}
    statuses |= {each.id: "left" for each in now.results.left}
    statuses |= {student: "held" if s.held else "ready" for student, s in now.scripts.items()}
    status, words = request.args.get("status"), wanted.casefold().split()
    found = [
        each
        for each in now.students.values()
        if each.id in statuses
        and status in (None, statuses[each.id])
        and all(word in f"{each.name} {each.id} {each.email}".casefold() for word in words)
    ]
    if wanted and len(found) == 1:
        return redirect(url_for(".show", alias=now.alias(found[0].id)), 303)
    return page(
        "students.html", students=found, statuses=statuses, status=status, wanted=wanted, now=now
    )


@views.get("/students/<alias>")
def show(alias: str) -> str:
    now = current()
    if not (student := now.by_alias.get(alias)):
        abort(404, "There is no such student now.")
    aliases = list(now.by_alias)
    at = aliases.index(alias)
    doubts = enumerate(open_doubts(now), 1)
    return page(
        "script.html",
        student=student,
        script=now.scripts.get(student.id),
        answers=list(now.answers_of(student.id).values()),
        doubts=[(n, d) for n, d in doubts if student.id in (d.student, *d.holds)],
        has_left=student in now.results.left,
        leaving=[Line(line_of("left", student.id))],
        previous=aliases[at - 1] if at else None,
        following=aliases[at + 1] if at + 1 < len(aliases) else None,
    )
