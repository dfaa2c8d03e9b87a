"""Grading a class, from answer files to results on disk."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from grader.files.gather import gather
from grader.ledger.entries import Ledger
from grader.ledger.intake import add_documents
from grader.ledger.last_run import listed_doubts, read_last_run, with_changes, write_last_run
from grader.ledger.store import read_ledger, write_ledger
from grader.pipeline import Grading, grade_class
from grader.results import Results
from grader.review.decisions.files import decision_files, read_decisions, start_decisions
from grader.scans.intake import read_scans
from grader.students.return_addresses import participants
from problems.errors import UserError
from problems.exam.key import Key, check_exam, read_key
from problems.runtime.storage import ExamFolder
from problems.runtime.workers import Workers
from riskdrill.destinations import check_folder, check_private
from riskdrill.exporting import Progress, no_progress
from riskdrill.own_files import OwnFiles
from templates.formats import FORMATS, UPLOAD_LIMIT
from templates.gradebooks.imports import omissions
from templates.gradebooks.tables import write_tables
from templates.homework.returning import write_returns
from templates.homework.uploads import check_limit
from templates.reports import write_reports

_EXAM_SUBFOLDERS = ("instructor", "students")


def grade(
    folder: str | Path,
    files: Iterable[str | Path] = (),
    out: str | Path | None = None,
    *,
    upload_limit: float = UPLOAD_LIMIT,
    workers: int = 1,
    progress: Progress = no_progress,
) -> Results:
    """Add the answer files to those graded before, mark them all, and write the results.

    A file may be a scan, a folder or a zip. Results go to `out`, or else to instructor/results.
    """
    exam = ExamFolder(Path(folder))
    paths = [Path(files)] if isinstance(files, str | Path) else list(map(Path, files))
    for path in paths:
        if not path.exists():
            raise UserError(f"{path}: there is no such file or folder. Nothing was graded.")
    check_exam(exam)
    check_limit(upload_limit)
    if not (paths or exam.ledger.exists() or decision_files(exam)):
        raise UserError(f"{exam.root}: nothing has been graded yet. Name the answer files too.")
    results_folder = exam.results if out is None else Path(out)
    with exam.locked(), Workers(workers) as pool:
        check_folder(results_folder)
        check_private(results_folder)
        key = read_key(exam)
        start_decisions(exam)
        decisions, last = read_decisions(exam), read_last_run(exam.last_run)
        stored = ledger = read_ledger(exam.ledger)
        if paths:
            _refuse_another_exams(paths, exam, key)
            with gather(paths, OwnFiles(exam, FORMATS, paths).__contains__) as documents:
                scans = read_scans(documents, exam, pool, progress)
                ledger = add_documents(ledger, documents, paths, exam, key, scans)
        try:
            grading = Grading(key, ledger, (last or stored).run, listed_doubts(last, ledger.run))
            results, ledger = grade_class(grading, decisions, pool)
        finally:  # new work is stored before any result, and even if a decision is refused
            if ledger != stored or not exam.ledger.exists():
                write_ledger(exam.ledger, ledger)
        results = with_changes(results, last)
        results = replace(results, notes=(*results.notes, *omissions(results.ready)))
        with exam.guarded(None if out is None else results_folder) as set_aside:
            write_tables(key, results, results_folder)
            write_reports(key, results, results_folder, pool, exam.templates, exam.pages)
            returns, notes = write_returns(key, results, exam, results_folder, upload_limit)
        write_last_run(exam.last_run, ledger.run, results)
    in_moodle = participants(key.students, results.scripts).numbers
    return replace(
        results,
        notes=(*set_aside, *notes, *results.notes),
        returns=returns,
        outside_moodle=sum(each.student.id not in in_moodle for each in results.ready),
    )


def current_results(exam: ExamFolder, key: Key, workers: Workers) -> Results:
    """The results of all that has been graded so far, under this key. Nothing is written."""
    return regrade(exam, key, read_ledger(exam.ledger), workers)[0]


def regrade(exam: ExamFolder, key: Key, ledger: Ledger, workers: Workers) -> tuple[Results, Ledger]:
    """The results under this key and ledger, and the ledger with any new decisions bound."""
    last = read_last_run(exam.last_run)
    grading = Grading(key, ledger, (last or ledger).run, listed_doubts(last, ledger.run))
    return grade_class(grading, read_decisions(exam), workers)


def _refuse_another_exams(paths: Iterable[Path], exam: ExamFolder, key: Key) -> None:
    """Refuse a file that lies in another exam's folder, since it may have no sheet codes."""
    for path in paths:
        real = path.resolve()
        inside = (each.parent for each in (real, real.parent) if each.name in _EXAM_SUBFOLDERS)
        folders = (ExamFolder(root) for root in (real, *inside))
        for other in (each for each in folders if each.key.is_file()):
            if (
                not other.key.samefile(exam.key)
                and read_key(other).entries[0].code != key.entries[0].code
            ):
                raise UserError(
                    f"{path}: this is in another exam's folder, {other.root.name}. Nothing was "
                    "graded. If it is for this exam, move it out of that folder."
                )
