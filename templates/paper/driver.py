"""Writing every document of an exam in one format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.sheet import Sheet
from problems.storage import ExamFolder, write_file
from templates.job import Job, Written
from templates.paper.document import Document, Kind, Made
from templates.workers import chunks, ordered_map

_SHEETS_PER_FILE = 25  # a typesetter holds a whole file in memory


@dataclass(frozen=True)
class Format:
    suffix: str
    make: Callable[[Document], Made]
    batch: int  # how many sheets are some tenths of a second of work
    copier: bool = False  # whether it can start each of several sheets on a fresh leaf


def write_paper(job: Job, form: Format) -> Written:
    folder = ExamFolder(job.out) if job.out else job.folder
    solutions, copies = folder.instructor / "solutions", folder.students / "copier"

    def document(kind: Kind, sheets: Sequence[Sheet], place: Path, name: str) -> Document:
        path = place / f"{name}.{form.suffix}"
        return Document(kind, sheets, path, job.key.exam, job.layout, job.folder.templates)

    def collected(kind: Kind, place: Path, name: str) -> list[Document]:
        groups = enumerate(chunks(job.key.sheets, _SHEETS_PER_FILE), start=1)
        return [document(kind, sheets, place, f"{name}-{number:02}") for number, sheets in groups]

    own = [
        document(kind, sheet, place, entry.file)
        for entry, sheet in zip(job.key.entries, chunks(job.key.sheets, 1), strict=True)
        for kind, place in _pairs(folder.students, solutions)
    ]
    copier = job.layout.copier and form.copier
    shared = collected("worksheet", copies, "copier") if copier else []
    keys = collected("marking-key", folder.instructor, "marking-key") * job.layout.marking_key

    notes: set[str] = set()
    batches = chunks(own, 2 * form.batch)
    tasks = [*chunks(shared + keys, 1), *batches]
    for task, found in zip(
        tasks, ordered_map(partial(_write, form.make), tasks, job.workers), strict=True
    ):
        notes |= found
        job.advance(sum(each.kind == "solutions" for each in task))
    if job.layout.copier and not copier:
        notes.add("Files for the copier are made in the format pdf only.")
    return Written(
        (folder.students, solutions, *[copies] * copier, *(each.path for each in keys[:1])),
        notes=tuple(sorted(notes)),
    )


def _pairs(students: Path, solutions: Path) -> tuple[tuple[Kind, Path], ...]:
    return ("worksheet", students), ("solutions", solutions)


def _write(make: Callable[[Document], Made], documents: Sequence[Document]) -> set[str]:
    notes: set[str] = set()
    for document in documents:
        made = make(document)
        for name, content in made.attachments.items():
            write_file(document.path.parent / name, content)
        write_file(document.path, made.content)
        notes |= made.notes
    return notes
