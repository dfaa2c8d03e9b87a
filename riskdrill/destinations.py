"""Refusing an output path that is blocked, would leak answers, or would replace an exam's file."""

from pathlib import Path

from problems.errors import UserError
from problems.runtime.storage import ExamFolder


def check_folder(folder: Path) -> None:
    """Refuse a path that is not a folder and cannot be made one."""
    nearest = next((each for each in (folder, *folder.parents) if each.exists()), None)
    if nearest and not nearest.is_dir():
        raise UserError(f"{nearest}: this is a file, where a folder is needed. Choose another.")


def check_private(path: Path) -> None:
    """Refuse to write answers into any exam's students/, or over one of its records."""
    real = path.resolve()
    for exam in (ExamFolder(root) for root in real.parents):
        if not exam.key.is_file():
            continue
        if real.is_relative_to(exam.students.resolve()):
            raise UserError(
                f"{path}: this would hold answers, and an exam's students/ is for handing out. "
                "Give another --out."
            )
        if path.is_file() and exam.holds(path):
            raise UserError(f"{path}: the exam needs this file. Give another --out.")
