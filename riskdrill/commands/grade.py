"""`riskdrill grade`: answer files in, marks out."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from riskdrill.commands import options
from riskdrill.console import default_workers

if TYPE_CHECKING:
    from grader.results import Results

_PART_FIELDS = ("label", "typed", "value", "verdict", "points", "mistake")


def grade(
    folder: options.Folder,
    files: Annotated[
        list[Path] | None,
        Argument(metavar="FILE…", help="Answer files, or folders or zips of them."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where results go.  [default: DIR/instructor/results]"),
    ] = None,
    as_json: options.Json = False,
    workers: options.Workers = None,
) -> None:
    """Mark answer files, and write scores, feedback and gradebooks.

    It reads class tables (CSV, TSV, xlsx, xls, ods), a text file for each student, Google and
    Microsoft Forms exports, and Moodle's and Canvas's downloads. Late work adds to what was graded
    before. With no FILE it marks that again, with the decisions in DIR/instructor/decisions.txt.
    """
    from problems.runtime.storage import ExamFolder
    from riskdrill import grading
    from templates.summary import summary

    results = grading.grade(folder, files or (), out, workers=workers or default_workers())
    exam = ExamFolder(folder)
    if as_json:
        print(json.dumps(_as_data(results)))
    else:
        print(summary(results, out or exam.results, exam.decisions), end="")


def _as_data(results: "Results") -> dict[str, object]:
    from msgspec import to_builtins

    students = [
        {
            "student": script.student.id,
            "score": script.score,
            "max": script.max,
            "parts": [{name: getattr(m, name) for name in _PART_FIELDS} for m in script.marks],
        }
        for script in results.scripts
    ]
    return {
        "students": students,
        "missing": [student.id for student in results.missing],
        "review": to_builtins(results.review),
        "notes": results.notes,
    }
