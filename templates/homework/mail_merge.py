"""A table of each student's address and files, for a mail program. riskdrill sends nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.answers.submission import first_few
from grader.files.tables import csv_bytes
from problems.runtime.storage import write_file
from problems.sheet import Student

Files = tuple[Student, Sequence[Path]]  # a student, and the files that are theirs alone


def write_mail_merge(path: Path, root: Path, students: Sequence[Files]) -> None:
    """A column for each kind of file. Paths start at `root`, so that the folder can move."""
    kinds = sorted({kind for _, files in students for kind in _by_kind(files)})
    rows = [["email", "name", "student", *kinds]]
    for student, files in students:
        own = {kind: file.relative_to(root).as_posix() for kind, file in _by_kind(files).items()}
        if student.email:
            rows.append([student.email, student.name, student.id, *(own.get(k, "") for k in kinds)])
    write_file(path, csv_bytes(rows))


def _by_kind(files: Sequence[Path]) -> dict[str, Path]:
    """The files, under headings such as "pdf file", "csv file" and "csv file 2"."""
    counts: Counter[str] = Counter()
    found = {}
    for file in files:
        counts[file.suffix] += 1
        number = f" {counts[file.suffix]}" if counts[file.suffix] > 1 else ""
        found[f"{file.suffix[1:]} file{number}"] = file
    return found


def left_out_note(file: str, ids: Sequence[str], lacking: str) -> Iterator[str]:
    if ids:
        yield f"{file} leaves out those with no {lacking}: {first_few(list(ids))}."
