"""Reading the files of one run. Those that each fit must also fit in memory together."""

import os
from collections import Counter
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from grader.answers import read_answers
from grader.answers.submission import Remark, Source, Submission
from grader.files import limits
from grader.files.gather import Documents
from grader.ledger.inbox import Inbox
from problems.errors import UserError

_LEAST_CELLS = 20  # that a submission counts as, for the memory that even a short one takes
_CELL_LENGTH = 40  # characters that count as a cell

# Of one submission: a hash that a copy of it in another file shares, and how many cells it fills.
Size = tuple[int, int]


def read_sources(documents: Documents, root: Path) -> Inbox:
    """What each document gives. One that is too large is an error only where all are."""
    sources, refusals, total = {}, [], _Total()
    for path, document in documents.items():
        name = _storable(document.name)
        try:
            submissions, remarks = read_answers(name, document.read())
        except UserError as error:
            submissions, remarks = [], [Remark(str(error))]
            refusals += [f"{name}: {error}"] if isinstance(error, limits.TooLarge) else []
        total.add(name, [*map(_size, submissions)])
        sources[_storable(address(path, root))] = Source(name, tuple(submissions), tuple(remarks))
    if refusals and len(refusals) == len(sources):
        raise limits.TooLarge(refusals[0])
    return sources


def address(path: Path | str, root: Path) -> str:
    """The path from the exam folder, so that the two can be moved together."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return Path(path).as_posix()


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="backslashreplace").decode()


def _size(submission: Submission) -> Size:
    key = hash((submission.clues, *submission.answers.items()))
    characters = sum(map(len, chain(submission.answers.values(), dict(submission.clues).values())))
    return key, max(len(submission.answers), characters // _CELL_LENGTH, _LEAST_CELLS)


@dataclass
class _Total:
    """Copies of a submission count once, as in a second download, but each takes up its cells."""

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
