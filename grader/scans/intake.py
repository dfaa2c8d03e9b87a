"""Scans as the ledger takes them: a submission for each page that is not blank."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from string import ascii_lowercase
from typing import TYPE_CHECKING

from grader.answers.file_names import with_sender
from grader.answers.submission import Finding, Remark, Source, Submission
from grader.files.gather import Documents, is_scan, storable
from grader.scans.records import HANDWRITING, PageStatus, ScannedPage
from grader.students.headings import Role
from problems.errors import UserError
from problems.exam.printed import OWNER
from problems.runtime.storage import ExamFolder
from problems.runtime.workers import Workers

if TYPE_CHECKING:
    from grader.scans.piles import Outcome, Progress

NEEDS_EXTRA = (
    'To read scans and photographs, run `pip install ".[scan]"` in the riskdrill folder. '
    'If you used uv or pipx, install riskdrill again as ".[scan]", with --force.'
)


def read_scans(
    documents: Documents, exam: ExamFolder, workers: Workers, progress: "Progress"
) -> dict[str, Source]:
    """The submissions and remarks of each document that is a scan, by its path."""
    scans = {
        path: each
        for path, each in documents.items()
        if is_scan(each.name) and not isinstance(each.source, UserError)
    }
    if not scans:
        return {}
    # Each core has a worker of its own, so more threads would only wait for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from grader.scans.piles import read_pile

        if not all(map(find_spec, ("onnxruntime", "rapidocr"))):  # workers import these later
            raise ImportError
    except ImportError:
        if len(scans) == len(documents):
            raise UserError(NEEDS_EXTRA) from None
        return {path: Source(each.name, (), (Remark(NEEDS_EXTRA),)) for path, each in scans.items()}
    pile = read_pile(scans, exam, workers, progress)
    return {path: scan_source(scans[path].name, pages) for path, pages in pile.items()}


def scan_source(name: str, pages: Sequence["Outcome"] | UserError) -> Source:
    """The submissions and remarks of a file, from what was read of its pages."""
    name = storable(name)
    found = [Remark(str(pages))] if isinstance(pages, UserError) else list(_findings(pages))
    found = found or [Remark("Nothing can be seen on it.", minor=True)]
    submissions = (with_sender(each, name) for each in found if isinstance(each, Submission))
    return Source(name, tuple(submissions), tuple(e for e in found if isinstance(e, Remark)))


def _findings(outcomes: Sequence["Outcome"]) -> Iterator[Finding]:
    """A page's place is its number in the file, with a letter if the picture shows several."""
    for number, outcome in enumerate(outcomes, start=1):
        place = str(number) if len(outcomes) > 1 else ""
        if isinstance(outcome, UserError):
            yield Remark(f"Page {place}: {outcome}" if place else str(outcome))
            continue
        for letter, page in zip(ascii_lowercase, outcome, strict=False):
            if page.status is not PageStatus.BLANK:
                yield _submission(page, f"{number}{letter}" if len(outcome) > 1 else place)


def _submission(page: ScannedPage, place: str) -> Submission:
    answers = {
        box.label: box.text or HANDWRITING for box in page.boxes if box.label != OWNER and box.ink
    }
    clues = ((Role.SHEET, page.sheet),) if page.is_identified else ()
    return Submission(clues, answers, place, page=page)
