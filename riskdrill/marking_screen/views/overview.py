"""The first page, with what is left to do, and the last, which grades."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from grader.review.doubts.records import Kind
from riskdrill import grading
from riskdrill.marking_screen.views.doubts import open_doubts, releases
from riskdrill.marking_screen.views.names import nameless_scripts
from riskdrill.marking_screen.views.scans import has_scans, pending_boxes
from riskdrill.marking_screen.views.written import progress
from riskdrill.marking_screen.web import current_snapshot, open_exam, render

views = Blueprint("overview", __name__)


@views.get("/")
def start() -> str:
    snapshot = current_snapshot()
    doubts = open_doubts(snapshot)
    return render(
        "overview.html",
        results=snapshot.results,
        doubts=doubts,
        holding=[each for each in doubts if each.holds or each.kind is Kind.UNPLACED],
        has_scans=has_scans(snapshot),
        boxes=len(pending_boxes(snapshot)),
        nameless=nameless_scripts(snapshot),
        written=[progress(snapshot, label) for label in snapshot.written_labels],
        own_file=open_exam().own_file,
    )


@views.post("/finish")
def finish() -> Response:
    exam = open_exam()
    exam.finished = (
        exam.refresh().decisions.all,
        grading.grade(exam.folder.root, workers=exam.workers),
    )
    return redirect(url_for(".finished"), 303)


@views.get("/finish")
def finished() -> str:
    exam, snapshot = open_exam(), current_snapshot()
    decisions, graded = exam.finished or (None, None)
    is_fresh = (
        graded
        and decisions == snapshot.decisions.all
        and graded.scripts == snapshot.results.scripts
    )
    files = (path for path in exam.folder.results.glob("[!.]*") if path.is_file())
    return render(
        "finish.html",
        results=graded if is_fresh else snapshot.results,
        files=sorted(path.name for path in files) if is_fresh else [],
        folder=exam.folder.results,
        releases=[line for doubt in snapshot.results.review for line in releases(doubt)],
    )
