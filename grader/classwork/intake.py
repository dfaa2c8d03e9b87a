"""Reading the files of one run. Those that each fit must also fit in memory together."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from grader.answers import read_answers
from grader.answers.size import Size, measure
from grader.answers.submission import Remark, Source
from grader.classwork.inbox import Inbox
from grader.files import limits
from grader.files.gather import Documents
from problems.errors import UserError

_SMALL = 2_000  # bytes: most likely one student's file, and measured no sooner than read


def read_sources(documents: Documents, root: Path) -> Inbox:
    """What each document gives. One that is too large is an error only where all are."""
    too_large = _measure_all(documents) if len(documents) > 1 else {}
    sources, refusals, total = {}, [], _Total()
    for path, document in documents.items():
        name = _storable(document.name)
        try:
            if path in too_large:
                raise limits.TooLarge(too_large[path])
            submissions, remarks = read_answers(name, document.read())
        except UserError as error:
            submissions, remarks = [], [Remark(str(error))]
            refusals += [f"{name}: {error}"] if isinstance(error, limits.TooLarge) else []
        total.add(name, Size(len(submissions), sum(len(each.answers) for each in submissions)))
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


def _measure_all(documents: Documents) -> dict[str, str]:
    """Refuse the run as soon as it is plainly too large, and give each file that is so by itself.

    Every file counts as one submission from the start, so most need not be opened.
    """
    total, too_large = _Total(sum(each.size > 0 for each in documents.values())), {}
    for path, document in documents.items():
        if document.size <= _SMALL:
            continue
        try:
            size = measure(document.read())
        except limits.TooLarge as error:
            too_large[path] = str(error)
        except UserError:  # is for the full reading
            pass
        else:
            further = max(size.submissions - 1, 0)
            total.add(_storable(document.name), Size(further, size.cells))
    return too_large


@dataclass
class _Total:
    submissions: int = 0
    cells: int = 0
    files: Counter[str] = field(default_factory=Counter)

    def add(self, name: str, size: Size) -> None:
        self.submissions += size.submissions
        self.cells += size.cells
        self.files[name] = max(size)
        if self.submissions > limits.SUBMISSIONS:
            self._refuse(f"{limits.SUBMISSIONS:,} submissions")
        if self.cells > limits.CELLS:
            self._refuse(f"{limits.CELLS:,} cells")

    def _refuse(self, limit: str) -> None:
        ((largest, _),) = self.files.most_common(1)
        raise limits.TooLarge(
            f"{largest}: with the other files, this passes the limit of {limit} in a run. "
            "Nothing was graded. Grade part of them at a time: the runs add up."
        )
