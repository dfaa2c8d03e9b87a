"""`riskdrill grade`: answer files in, marks out."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from riskdrill.commands import options
from riskdrill.console import default_workers, progress, quoted
from templates.formats import UPLOAD_LIMIT

if TYPE_CHECKING:
    from grader.marking.marks import Mark
    from grader.results import Results

_PART_FIELDS = ("label", "typed", "value", "verdict", "points", "mistake")
_DOUBT_FIELDS = ("file", "student", "label", "reason", "kind", "holds")


def grade(
    folder: options.Folder,
    files: Annotated[
        list[Path] | None,
        Argument(metavar="FILE…", help="Answer files and scans, or folders or zips of them."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where results go.  [default: DIR/instructor/results]"),
    ] = None,
    as_json: options.Json = False,
    upload_limit: options.UploadLimit = UPLOAD_LIMIT,
    workers: options.Workers = None,
) -> None:
    """Mark answer files, and write scores, feedback and gradebooks.

    It reads class tables (CSV, TSV, xlsx, xls, ods), a text file for each student, Google and
    Microsoft Forms exports, LMS downloads, and scans and photographs of PDF worksheets. Late work
    adds to what was graded before. With no FILE it marks that again, with the decisions in
    DIR/instructor/decisions.txt.
    """
    from problems.runtime.storage import ExamFolder
    from riskdrill import grading
    from templates.summary import summary

    results = grading.grade(
        folder,
        files or (),
        out,
        upload_limit=upload_limit,
        workers=workers or default_workers(),
        progress=progress,
    )
    exam = ExamFolder(folder)
    if as_json:
        print(json.dumps(_as_data(results)))
    else:
        print(summary(results, out or exam.results, exam.decisions, quoted(folder)), end="")


def _part(mark: "Mark") -> dict[str, object]:
    names = _PART_FIELDS if mark.written is None else (*_PART_FIELDS, "written")
    return {name: getattr(mark, name) for name in names}


def _as_data(results: "Results") -> dict[str, object]:
    from msgspec import to_builtins

    students = [
        {
            "student": script.student.id,
            "score": script.score,
            "max": script.max,
            "held": script.held,
            "parts": list(map(_part, script.marks)),
        }
        | ({"owner": {"id": script.owner.id, "name": script.owner.name}} if script.owner else {})
        for script in results.scripts
    ]
    return {
        "students": students,
        "missing": [student.id for student in results.missing],
        "review": [
            {name: getattr(doubt, name) for name in _DOUBT_FIELDS}
            | {"decisions": [each.line for each in doubt.options]}
            for doubt in results.review
        ],
        "changes": to_builtins(results.changes),
        "stale": results.stale,
        "left": [student.id for student in results.left],
        "notes": results.notes,
    }
