"""Grading a class, from answer files to results on disk."""

from collections.abc import Iterable
from pathlib import Path

from grader.files.gather import gather
from grader.ledger.inbox import Inbox, read_inbox, updated, write_inbox
from grader.ledger.intake import address, read_sources
from grader.ledger.own_files import OwnFiles, check_out
from grader.pipeline import assemble
from grader.results import Results
from grader.review.decisions import read_decisions
from grader.students.filing import Clerk
from grader.students.register import Register
from problems.errors import UserError
from problems.exam.key import check_exam, read_key
from problems.runtime.storage import ExamFolder
from problems.runtime.workers import Workers
from riskdrill.destinations import check_folder, check_private
from templates.formats import FORMATS
from templates.gradebooks.tables import write_tables
from templates.reports import write_reports


def grade(
    folder: str | Path,
    files: Iterable[str | Path] = (),
    out: str | Path | None = None,
    *,
    workers: int = 1,
) -> Results:
    """Add the answer files to those graded before, mark them all, and write the results.

    A file may also be a folder or a zip. Results go to `out`, or else to instructor/results.
    """
    exam = ExamFolder(Path(folder))
    paths = [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))
    for path in paths:
        if not path.exists():
            raise UserError(f"{path}: there is no such file or folder. Nothing was graded.")
    check_exam(exam)
    if not (paths or exam.inbox.exists() or exam.decisions.exists()):
        raise UserError(f"{exam.root}: nothing has been graded yet. Name the answer files too.")
    results_folder = exam.results if out is None else Path(out)
    with exam.locked(), Workers(workers) as pool:
        for check in (check_folder, check_private, check_out):
            check(results_folder)
        key = read_key(exam)
        register = Register(key.entries, versions=key.exam.versions)
        clerk = Clerk(register, read_decisions(exam.decisions))
        results = assemble(key, clerk, _inbox(exam, paths, clerk).values(), pool)
        write_tables(key, results, results_folder)
        write_reports(key, results, results_folder, pool, exam.templates)
    return results


def _inbox(exam: ExamFolder, paths: list[Path], clerk: Clerk) -> Inbox:
    """All submissions so far. New ones are safely stored before any result is written."""
    inbox = read_inbox(exam.inbox)
    if paths:
        with gather(paths, OwnFiles(exam, FORMATS, paths).__contains__) as documents:
            fresh = read_sources(documents, exam.root)
        inbox = updated(inbox, fresh, [address(path, exam.root) for path in paths], clerk)
        write_inbox(exam.inbox, inbox)
    return inbox
