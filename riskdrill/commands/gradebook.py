"""`riskdrill gradebook`: graded exams in, a term's totals out."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from riskdrill.commands import options
from riskdrill.console import default_workers

if TYPE_CHECKING:
    from grader.term.records import Term


def gradebook(
    folders: Annotated[
        list[Path], Argument(metavar="DIR…", help="Graded exam folders, the earliest first.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the gradebook goes.")] = Path(
        "gradebook"
    ),
    settings: Annotated[
        Path | None,
        Option(metavar="FILE", help="Weights and exceptions.  [default: term.toml in --out]"),
    ] = None,
    as_json: options.Json = False,
    workers: options.Workers = None,
) -> None:
    """Add up a term's exams by student.

    It writes a workbook, each LMS's import table and a page of progress by topic. The first run
    also writes term.toml, for weights, dropping the lowest, excused work and late penalties.
    """
    from riskdrill import term
    from templates.term import summary

    added = term.gradebook(folders, out, settings=settings, workers=workers or default_workers())
    if as_json:
        print(json.dumps(_as_data(added)))
    else:
        print(summary(added, out, settings or out / term.SETTINGS), end="")


def _as_data(term: "Term") -> object:
    from msgspec import to_builtins

    students = [
        {
            "student": each.student.id,
            "name": each.student.name,
            "total": each.total,
            "state": each.state,
            "held": each.state == "held",
            "provisional": each.provisional,
            "exams": each.scores,
        }
        for each in term.students
    ]
    data = {"students": students, "exams": term.exams, "review": term.doubts, "notes": term.notes}
    return to_builtins(data)
