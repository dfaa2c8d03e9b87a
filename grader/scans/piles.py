"""Reading every page of a run's scans, on all workers. A page is stored once it is read."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import file_digest
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from shutil import rmtree

from grader.files import limits
from grader.files.gather import Document, Documents
from grader.scans.page_images import count_pages, page_image
from grader.scans.page_reading import read_pages
from grader.scans.records import PageStatus, ScannedPage
from grader.scans.store import PageStore
from problems.errors import UserError
from problems.exam.printed import Printed, read_printed
from problems.runtime.storage import ExamFolder, write_file
from problems.runtime.workers import Workers

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
Outcome = Sequence[ScannedPage] | UserError  # what one page of a file shows, or why it is unread
_Place = tuple[str, int]  # a file's digest, and the index of a page in it

_BATCH = 100  # pages, for which files are taken out of their zips together
_UNZIPPED = ".unzipped"


@dataclass(frozen=True)
class _ScanFile:
    document: Document
    digest: str
    pages: int


def read_pile(
    documents: Documents, exam: ExamFolder, workers: Workers, progress: Progress
) -> dict[str, Sequence[Outcome] | UserError]:
    """What is on each document's pages, or why it cannot be opened, by its path."""
    store, scans = PageStore(exam.pages), dict[str, _ScanFile | UserError]()
    for path, document in documents.items():
        try:
            with _on_disk({"file": document}, exam) as files:
                scans[path] = _scan_file(document, files["file"])
        except UserError as error:
            scans[path] = limits.without_traceback(error)
    distinct = {each.digest: each for each in scans.values() if isinstance(each, _ScanFile)}
    outcomes: dict[_Place, Outcome | None] = {}
    unread: list[_Place] = []
    for digest, scan in distinct.items():
        stored = {(digest, index): store.records(digest, index) for index in range(scan.pages)}
        outcomes |= stored
        unread += [place for place, records in stored.items() if records is None]
        if len(unread) > limits.SCANNED_PAGES:
            raise limits.TooLarge(
                f"The scans pass the limit of {limits.SCANNED_PAGES:,} new pages in a run. "
                "Grade part of them at a time: the runs add up."
            )
    with progress("Reading pages", len(unread)) as advance:
        for batch in _batches(unread, distinct):
            needed = {digest: distinct[digest].document for digest, _ in batch}
            with _on_disk(needed, exam) as files:
                tasks = [(files[digest], digest, index) for digest, index in batch]
                read = workers.map(partial(_read_and_keep, exam), tasks)
                for place, outcome in zip(batch, read, strict=True):
                    outcomes[place] = outcome
                    advance(1)
    return {
        path: [outcomes[scan.digest, index] or () for index in range(scan.pages)]
        if isinstance(scan, _ScanFile)
        else scan
        for path, scan in scans.items()
    }


def _scan_file(document: Document, file: Path) -> _ScanFile:
    pages = count_pages(file)
    with file.open("rb") as stream:
        return _ScanFile(document, file_digest(stream, "sha256").hexdigest()[:20], pages)


def _batches(places: Sequence[_Place], scans: Mapping[str, _ScanFile]) -> Iterator[list[_Place]]:
    """The places in batches of whole files, each no larger than one zipped scan may be."""
    batch: list[_Place] = []
    size = 0
    for digest, pages in groupby(places, itemgetter(0)):
        more = scans[digest].document.size
        if batch and (len(batch) >= _BATCH or size + more > limits.ZIPPED_SCAN_BYTES):
            yield batch
            batch, size = [], 0
        batch += pages
        size += more
    yield batch


@contextmanager
def _on_disk(documents: Mapping[str, Document], exam: ExamFolder) -> Iterator[dict[str, Path]]:
    """A path for each document. One in a zip is copied into the exam folder, which is private."""
    folder, files = exam.pages / _UNZIPPED, {}
    try:
        for name, document in documents.items():
            if isinstance(document.source, Path) and document.size:
                files[name] = document.source
            else:
                files[name] = folder / name
                write_file(files[name], document.read())
        yield files
    finally:
        rmtree(folder, ignore_errors=True)


def _read_and_keep(exam: ExamFolder, task: tuple[Path, str, int]) -> Outcome:
    file, digest, index = task
    try:
        image = page_image(file, index)
    except UserError as error:
        return limits.without_traceback(error)
    store, pages = PageStore(exam.pages), read_pages(image, partial(find_printed, exam.printed))
    records = [page.record for page in pages]
    for page in pages:
        store.keep_pictures(page.record.id, page.picture, page.boxes)
    # A page whose print record is missing is tried again, since `export` may have restored it.
    if all(record.status is not PageStatus.OTHER_EXAM for record in records):
        store.keep_records(digest, index, records)
    return records


def find_printed(folder: Path, sheet: str, layout: str) -> tuple[Printed, bytes] | None:
    """The record of a printed sheet, and its blank PDF."""
    if printed := read_printed(folder, sheet, layout):
        with suppress(OSError, EOFError, zlib.error):
            return printed, gzip.decompress((folder / Path(printed.pdf).name).read_bytes())
    return None
