"""Writing every document of an exam in one format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from problems.runtime.storage import ExamFolder, write_file
from problems.runtime.workers import chunks, ordered_map
from problems.sheet import Sheet
from templates.data_files import data_folder, write_data
from templates.job import Job, Written
from templates.paper.document import Document, Kind, Rendered

Make = Callable[[Document], Rendered]
Typeset = Callable[[Document, Rendered], Rendered]
Batch = Sequence[Document]

# The most in a file of many sheets, all of which a typesetter holds in memory at once.
_MOST_SHEETS, _MOST_PARTS = 50, 1050
_TABLE = 7  # a printed table takes the memory of so many parts


@dataclass(frozen=True)
class Format:
    """A paper format: how one of its documents is made."""

    suffix: str
    make: Make
    batch: int  # how many documents are some tenths of a second of work
    typeset: Typeset | None = None  # where `make` gives only a source
    copier: bool = False  # whether it can start each of several sheets on a fresh leaf


def write_paper(job: Job, form: Format) -> Written:
    folder = ExamFolder(job.out) if job.out else job.folder
    places: list[tuple[Kind, Path]] = [
        ("worksheet", folder.students),
        ("solutions", folder.instructor / "solutions"),
    ]
    places = [(kind, place) for kind, place in places if job.worksheets or kind != "worksheet"]
    # Documents are grouped by kind, since a typesetter reuses what the last few had in common.
    own = [each for kind, place in places for each in _one_per_sheet(job, form, kind, place)]
    copies, keys, notes = [], [], set()
    if job.layout.copier and form.copier:
        copies = _several_per_file(job, form, "worksheet", folder.students / "copier" / "copier")
    elif job.layout.copier:
        notes.add("Files for the copier are made in the format pdf only.")
    if job.layout.marking_key:
        keys = _several_per_file(job, form, "marking-key", folder.instructor / "marking-key")
    notes |= _write_all(job, form, chunks(own, form.batch), chunks(copies + keys, 1))
    paths = [each.path for each in own] if job.reprint else [place for _, place in places]
    paths += [each.path for each in copies + keys]
    return Written(tuple(paths), _printing_steps(copies), tuple(sorted(notes)))


def _printing_steps(copies: Sequence[Document]) -> tuple[str, ...]:
    if len(copies) < 2:
        return ()
    first, last, sheets = copies[0].path, copies[-1].path, sum(len(each.sheets) for each in copies)
    return (
        f"Print all {len(copies)} files, {first} to {last.name}, to get the {sheets:,} sheets.",
    )


def _one_per_sheet(job: Job, form: Format, kind: Kind, place: Path) -> Iterator[Document]:
    for entry, sheet in zip(job.key.entries, chunks(job.key.sheets, 1), strict=True):
        path = place / f"{entry.file}.{form.suffix}"
        if not (job.keep and path.exists()):
            yield _document(job, kind, sheet, path)


def _several_per_file(job: Job, form: Format, kind: Kind, stem: Path) -> list[Document]:
    first = job.key.sheets[0]
    parts = len(list(first.parts())) + _TABLE * len(first.tables)
    size = max(1, min(_MOST_SHEETS, _MOST_PARTS // parts))
    groups = enumerate(chunks(job.key.sheets, size), start=1)
    return [_document(job, kind, some, Path(f"{stem}-{n:02}.{form.suffix}")) for n, some in groups]


def _document(job: Job, kind: Kind, sheets: Sequence[Sheet], path: Path) -> Document:
    folder = job.folder
    return Document(kind, sheets, path, job.key.exam, job.layout, folder.templates, folder.printed)


def _write_all(job: Job, form: Format, small: list[Batch], large: list[Batch]) -> set[str]:
    """Write the small files in workers, and then the large ones singly, to bound the memory."""
    work = partial(_write, form)
    notes: set[str] = set()
    sheets, batches = len(job.key.sheets), len(small) + len(large)
    for done, found in enumerate(chain(ordered_map(work, small, job.workers), map(work, large))):
        notes |= found
        job.advance(sheets * (done + 1) // batches - sheets * done // batches)
    return notes


def _write(form: Format, documents: Batch) -> set[str]:
    """Write a batch, and return its notes. Making every source before typesetting is quicker."""
    products: Iterable[Rendered] = map(form.make, documents)
    if form.typeset:
        products = list(map(form.typeset, documents, list(products)))
    notes: set[str] = set()
    for document, rendered in zip(documents, products, strict=True):
        for name, content in rendered.attachments.items():
            write_file(document.path.parent / name, content)
        if document.kind == "worksheet" and document.path.stem == document.sheets[0].file:
            folder = data_folder(document.path.parent, document.path.stem)
            write_data(document.sheets[0].problems, folder)
        write_file(document.path, rendered.content)
        notes |= rendered.notes
    return notes
