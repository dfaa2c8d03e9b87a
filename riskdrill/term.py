"""Adding up a term, from graded exam folders to a gradebook on disk."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.review.decisions.files import decision_files
from grader.term.adding import add_term
from grader.term.exam_results import graded_exam
from grader.term.records import GradedExam, Term
from grader.term.settings import read_settings
from problems.errors import UserError
from problems.exam.key import check_exam, read_key
from problems.runtime.file_guard import RECORD, absolute
from problems.runtime.storage import ExamFolder, guarded, locked, write_file
from problems.runtime.workers import Workers
from riskdrill.destinations import check_folder, check_private
from riskdrill.exporting import PathLike
from riskdrill.grading import current_results
from templates.gradebooks.imports import omissions
from templates.term import posted, starter_settings, write_term

USUAL_OUT = Path("gradebook")
SETTINGS = "term.toml"


def gradebook(
    folders: PathLike | Iterable[PathLike],
    out: PathLike = USUAL_OUT,
    *,
    settings: PathLike | None = None,
    workers: int = 1,
) -> Term:
    """Join graded exams by student, add them up, and write the term's gradebook in `out`.

    `settings` is a TOML file. Without it, `out`/term.toml is used, and made if there is none.
    """
    out = Path(out)
    exams = _exam_folders([folders] if isinstance(folders, str | os.PathLike) else folders, out)
    check_folder(out)
    check_private(out / SETTINGS)
    if settings is not None and not Path(settings).is_file():
        raise UserError(f"{settings}: there is no such settings file.")
    path, names = Path(settings or out / SETTINGS), _names(exams)
    rules = read_settings(path, names)
    with Workers(workers) as pool:
        graded = [_graded(name, exam, pool) for name, exam in zip(names, exams, strict=True)]
    term = add_term(graded, rules)
    own = [out] if (out / RECORD).exists() else []  # `gradebook` has written here before
    with locked(out), guarded(out, own, [out]) as set_aside:
        write_term(term, out)
        if not path.exists():
            write_file(path, starter_settings(names), durable=True)
    return replace(term, notes=(*term.notes, *omissions(posted(term)), *set_aside))


def _exam_folders(folders: Iterable[PathLike], out: Path) -> list[ExamFolder]:
    """The graded exams, each once. A shell's `*/` also names `out`, which is passed over."""
    unique = {Path(each).resolve(): ExamFolder(Path(each)) for each in folders}
    exams = [exam for real, exam in unique.items() if real != out.resolve() or exam.key.exists()]
    if not exams:
        raise UserError("Name the exam folders to add up.")
    for exam in exams:
        check_exam(exam)
        if not (exam.ledger.exists() or decision_files(exam)):
            raise UserError(f"{exam.root}: nothing has been graded yet. Grade it, or leave it out.")
    return exams


def _names(exams: Sequence[ExamFolder]) -> list[str]:
    """The folders' names, with as many folders above them as tell them apart."""
    paths = [absolute(exam.root).parts for exam in exams]

    def name(parts: tuple[str, ...]) -> str:
        ends = (parts[-depth:] for depth in range(1, len(parts) + 1))
        return "/".join(next(e for e in ends if sum(p[-len(e) :] == e for p in paths) == 1))

    return [*map(name, paths)]


def _graded(name: str, exam: ExamFolder, workers: Workers) -> GradedExam:
    with exam.locked():
        key = read_key(exam)
        return graded_exam(name, key, current_results(exam, key, workers))
