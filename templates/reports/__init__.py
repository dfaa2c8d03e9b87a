"""A feedback page for each student, and one report on the class."""

from collections.abc import Iterable
from functools import partial
from math import ceil
from pathlib import Path

from grader.results import Results, Script
from grader.statistics.analysis import Answer, analyse
from problems.exam.key import Key
from problems.runtime.storage import remove_file, write_file
from problems.runtime.workers import Workers, chunks
from templates import wording
from templates.environment import reread_overrides
from templates.markup.page import is_our_page, render_page
from templates.reports.feedback import write_feedback
from templates.reports.review_list import review_list

_PROBLEMS_PER_TASK = 200  # whose pages are all in memory at once


def write_reports(
    key: Key,
    results: Results,
    out_dir: Path,
    workers: Workers,
    overrides: Path | None = None,
    pages: Path | None = None,
) -> None:
    """Write `feedback/<script.file>.html` for each script, and `report.html`.

    `pages` is the folder with the pictures of scanned pages.
    """
    folder = out_dir / "feedback"
    reread_overrides()
    _remove_stale(folder, results.scripts)
    # A page's template is given no seed and no other student, so it cannot show them.
    write = partial(write_feedback, key.exam, key.sheets, folder, overrides, pages)
    answered: list[list[Answer]] = []
    batch = ceil(_PROBLEMS_PER_TASK / len(key.exam.slots))
    for answers in workers.map(write, chunks(results.scripts, batch)):
        answered += answers
    analysis = analyse(results.answered, answered)
    answered.clear()  # frees much memory in a large class
    report = render_page(
        "reports/report.html",
        overrides,
        exam=key.exam,
        entries=key.entries,
        results=results,
        review=review_list(results.review),
        analysis=analysis,
        lookalikes=results.lookalikes,
        scripts={script.student.id: script for script in results.scripts},
        wording=wording,
    )
    write_file(out_dir / "report.html", report)


def _remove_stale(folder: Path, scripts: Iterable[Script]) -> None:
    """Remove the feedback pages of students who no longer have a script."""
    current = {script.file for script in scripts}
    for page in folder.glob("*.html"):
        if page.stem not in current and is_our_page(page):
            remove_file(page)
