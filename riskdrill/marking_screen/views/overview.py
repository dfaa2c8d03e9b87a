"""The first page, with what is left to do, and the last, which grades."""

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from grader.review.doubts.records import Kind
from riskdrill import grading
from riskdrill.marking_screen.views.doubts import open_doubts, releases
from riskdrill.marking_screen.views.names import nameless_scripts
from riskdrill.marking_screen.views.scans import has_scans, pending_boxes
from riskdrill.marking_screen.views.written import progress
from riskdrill.marking_screen.web import current, open_exam, page

views = Blueprint("overview", __name__)


@views.get("/")
def start() -> str:
    now = current()
    doubts = open_doubts(now)
    return page(
        "overview.html",
        results=now.results,
        doubts=doubts,
        holding=[each for each in doubts if each.holds or each.kind is Kind.UNPLACED],
        has_scans=has_scans(now),
        boxes=len(pending_boxes(now)),
        nameless=nameless_scripts(now),
        written=[progress(now, label) for label in now.written_labels],
        own_file=open_exam().own_file,
    )


@views.post("/finish")
def finish() -> Response:
    exam = open_exam()
    exam.graded = (
        exam.refresh().decisions.all,
        grading.grade(exam.folder.root, workers=exam.workers),
    )
    return redirect(url_for(".finished"), 303)


@views.get("/finish")
def finished() -> str:
    exam, now = open_exam(), current()
    decisions, graded = exam.graded or (None, None)
    is_fresh = graded and decisions == now.decisions.all and graded.scripts == now.results.scripts
    files = (path for path in exam.folder.results.glob("[!.]*") if path.is_file())
    return page(
        "finish.html",
        results=graded if is_fresh else now.results,
        files=sorted(path.name for path in files) if is_fresh else [],
        folder=exam.folder.results,
        releases=[line for doubt in now.results.review for line in releases(doubt)],
    )
