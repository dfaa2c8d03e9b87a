"""A term's outputs: a workbook, each LMS's import table, a page of progress, and a summary."""

from collections.abc import Sequence
from pathlib import Path

from grader.files.tables import csv_bytes
from grader.results import Script
from grader.term.records import State, Term
from problems.runtime.storage import write_file
from templates import wording
from templates.environment import render
from templates.gradebooks.imports import GRADEBOOKS
from templates.markup.page import render_page
from templates.term.progress import progress_by_topic
from templates.term.workbook import workbook_bytes


def posted(term: Term) -> list[Script]:
    """The totals that go to an LMS, each as a score out of 100."""
    ready = term.having(State.MARKED)
    return [Script(e.student, None, "", (), e.total, 100) for e in ready if e.total is not None]


def write_term(term: Term, out: Path) -> None:
    progress = progress_by_topic(term)
    write_file(out / "gradebook.xlsx", workbook_bytes(term, progress))
    for lms, table in GRADEBOOKS.items():
        rows = table(term.title, 100, posted(term))
        write_file(out / f"gradebook-{lms}.csv", csv_bytes(rows, for_excel=False))
    page = render_page("term/progress.html", term=term, progress=progress, wording=wording)
    write_file(out / "progress.html", page)


def starter_settings(names: Sequence[str]) -> str:
    """A settings file in which every line is a comment."""
    return render("term/term.toml", names=names)


def summary(term: Term, out: Path, settings: Path) -> str:
    return render("term/summary.txt", term=term, out=out, settings=settings, wording=wording)
