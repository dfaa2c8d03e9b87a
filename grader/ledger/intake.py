"""Reading one run's files into the ledger, within the limits on a whole run."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.answers import read_answers
from grader.answers.file_names import is_download_index
from grader.answers.paper_points import is_points, is_seal, seal
from grader.answers.submission import Remark, Source, Submission
from grader.answers.written_parts import WrittenParts
from grader.files import limits
from grader.files.gather import Documents, storable
from grader.files.tables import read_tables
from grader.ledger.entries import Ledger, Sources, record_run
from problems.errors import UserError
from problems.exam.key import Key
from problems.runtime.storage import ExamFolder

_LEAST_CELLS = 20  # that a submission counts as, for the memory that even a short one takes
_CELL_LENGTH = 40  # characters that count as a cell
_POINTS_TABLE = re.compile(r"instructor/points(-\d+)?\.xlsx")  # where `generate` writes it

# Of one submission: a hash that a copy of it in another file shares, and how many cells it fills.
Size = tuple[int, int]


def add_documents(
    ledger: Ledger,
    documents: Documents,
    named: Iterable[Path],
    exam: ExamFolder,
    key: Key,
    scans: Sources,
) -> Ledger:
    """The ledger with what the documents hold. `named` are the paths that they were found under.

    `scans` has what the scans among them gave, by the same paths as the documents.
    """
    sources = read_sources(documents, exam.root, key, scans)
    known = {arrival.address for arrival in ledger.arrivals}
    gone = {each for each in known - sources.keys() if not _file_on_disk(exam.root / each)}
    # A file saved since the last run is a new hand-in. Renaming keeps a file's time.
    last_run = exam.ledger.stat().st_mtime if gone else 0
    by_name: dict[str, set[str]] = {}
    for each in gone:
        by_name.setdefault(PurePosixPath(each).name, set()).add(each)
    moved = {}
    for each in sources.keys() - known if gone else ():
        file = _file_on_disk(exam.root / each)
        is_old = file is not None and file.stat().st_mtime <= last_run
        moved[each] = gone if is_old else by_name.get(PurePosixPath(each).name, set())
    return record_run(ledger, sources, [address(path, exam.root) for path in named], moved)


def _file_on_disk(path: Path) -> Path | None:
    """The file itself, or the zip that it is in."""
    plain = Path(os.path.normpath(path))
    return next((each for each in (plain, *plain.parents) if os.path.isfile(each)), None)  # noqa: PTH113 (never raises)


def read_sources(documents: Documents, root: Path, key: Key, scans: Sources) -> Sources:
    """Each document's submissions and remarks. A file too large is a remark, unless all are."""
    sources, refusals, total, written = {}, [], _Total(), WrittenParts(key)
    for path, document in documents.items():
        if is_download_index(path, documents):
            continue
        name, place = storable(document.name), storable(address(path, root))
        if path in scans:
            sources[place] = scans[path]
            continue
        try:
            submissions, remarks = read_answers(name, content := document.read(), written)
            submissions = _with_points_checked(submissions, content, place, key)
            hashed = sha256(content).hexdigest()[:20]
        except UserError as error:
            submissions, remarks, hashed = [], [Remark(str(error))], ""
            refusals += [f"{name}: {error}"] if isinstance(error, limits.TooLarge) else []
        total.add(name, [*map(_size, submissions)])
        sources[place] = Source(name, tuple(submissions), tuple(remarks), hashed)
    if refusals and len(refusals) == len(sources):
        raise limits.TooLarge(refusals[0])
    return sources


def _with_points_checked(
    submissions: list[Submission], content: bytes, place: str, key: Key
) -> list[Submission]:
    """The submissions, with points marked `unsealed` unless they come from a marker.

    A marker's have no sender, and have the exam's seal or lie where `generate` put its workbook.
    """
    if not any(map(is_points, {name for each in submissions for name in each.answers})):
        return submissions
    seals = {c for t in read_tables(content) for row in t.rows for c in row.cells if is_seal(c)}
    is_markers = seal(key) in seals if seals else _POINTS_TABLE.fullmatch(place)
    return [
        replace(each, unsealed=True)
        if (each.sender or not is_markers) and any(map(is_points, each.answers))
        else each
        for each in submissions
    ]


def address(path: Path | str, root: Path) -> str:
    """The path from the exam folder, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return Path(path).as_posix()


def _size(submission: Submission) -> Size:
    key = hash((submission.clues, submission.sender, *submission.answers.items()))
    characters = sum(map(len, chain(submission.answers.values(), dict(submission.clues).values())))
    return key, max(len(submission.answers), characters // _CELL_LENGTH, _LEAST_CELLS)


@dataclass
class _Total:
    """The size of a run so far. Copies count as one submission, but each takes up its cells."""

    different: set[int] = field(default_factory=set)
    submissions: Counter[str] = field(default_factory=Counter)  # by file
    cells: Counter[str] = field(default_factory=Counter)
    all_cells: int = 0

    def add(self, name: str, sizes: list[Size]) -> None:
        self.different.update(key for key, _ in sizes)
        self.submissions[name], self.cells[name] = len(sizes), sum(cells for _, cells in sizes)
        self.all_cells += self.cells[name]
        if len(self.different) > limits.SUBMISSIONS:
            raise _refusal(self.submissions, f"{limits.SUBMISSIONS:,} different submissions")
        if self.all_cells > limits.RUN_CELLS:
            raise _refusal(self.cells, f"{limits.RUN_CELLS:,} cells")


def _refusal(by_file: Counter[str], limit: str) -> limits.TooLarge:
    ((largest, _),) = by_file.most_common(1)
    return limits.TooLarge(
        f"{largest}: with the other files, this passes the limit of {limit} in a run. "
        "Nothing was graded. Leave it out, or grade part of them at a time: the runs add up."
    )
