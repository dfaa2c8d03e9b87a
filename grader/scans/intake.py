"""Scans as the ledger takes them: a submission for each page that is not blank."""

import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from grader.answers.file_names import with_sender
from grader.answers.submission import Finding, Remark, Source, Submission
from grader.files.gather import Documents, is_scan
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
    """What each of the documents that is a scan gives, by its path."""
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

        if not all(map(find_spec, ("onnxruntime", "rapidocr"))):  # which are used only later
            raise ImportError
    except ImportError:
        if len(scans) == len(documents):
            raise UserError(NEEDS_EXTRA) from None
        return {path: Source(each.name, (), (Remark(NEEDS_EXTRA),)) for path, each in scans.items()}
    sources = {}
    for path, read in read_pile(scans, exam, workers, progress).items():
        name = scans[path].name.encode(errors="backslashreplace").decode()
        found = [Remark(str(read))] if isinstance(read, UserError) else list(_findings(read))
        submissions = (with_sender(each, name) for each in found if isinstance(each, Submission))
        remarks = [each for each in found if isinstance(each, Remark)]
        empty = [] if found else [Remark("Nothing can be seen on it.", minor=True)]
        sources[path] = Source(name, tuple(submissions), tuple(remarks + empty))
    return sources


def _findings(outcomes: Sequence["Outcome"]) -> Iterator[Finding]:
    for number, outcome in enumerate(outcomes, start=1):
        place = str(number) if len(outcomes) > 1 else ""
        if isinstance(outcome, UserError):
            yield Remark(f"Page {place}: {outcome}" if place else str(outcome))
            continue
        for letter, page in zip("abcdefghijklmnop", outcome, strict=False):
            if page.status is not PageStatus.BLANK:
                yield _submission(page, f"{number}{letter}" if len(outcome) > 1 else place)


def _submission(page: ScannedPage, place: str) -> Submission:
    answers = {
        box.label: box.text or HANDWRITING for box in page.boxes if box.label != OWNER and box.ink
    }
    clues = ((Role.SHEET, page.sheet),) if page.is_identified else ()
    return Submission(clues, answers, place, page=page)
