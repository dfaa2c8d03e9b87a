"""Turning version 1 of `submissions.json`, which kept each file's latest content, into a ledger."""

from collections.abc import Iterator

import msgspec

from grader.answers.file_names import path_in_download, with_sender
from grader.answers.submission import Clue, Remark, Submission
from grader.ledger.entries import Arrival, Ledger, Unread, entry_rows
from grader.students.headings import Role
from problems.sheet import Record

# Version 1 ended a lone submission's clues with those in its download's name.
_FROM_A_DOWNLOAD = (Role.NAME, Role.PARTICIPANT, Role.CANVAS_ID, Role.USERNAME)


class _Submission(Record, frozen=True):
    clues: tuple[Clue, ...]
    answers: dict[str, str]
    place: str = ""
    doubts: dict[str, str] = {}
    spill: str | None = None
    overlong: bool = False
    quiz: tuple[str, ...] = ()
    run: int = 0


class _File(Record, frozen=True):
    name: str
    submissions: tuple[_Submission, ...] = ()
    remarks: tuple[Remark, ...] = ()
    earlier: tuple[_Submission, ...] = ()  # from students whom the file had since lost


class _Stored(Record, frozen=True):
    files: dict[str, _File]


def from_version_1(content: bytes) -> Ledger:
    """The ledger, in which a file arrives in each run that first saw some of its submissions."""
    files = msgspec.json.decode(content, type=_Stored).files
    runs = {path: {s.run for s in file.submissions + file.earlier} for path, file in files.items()}
    entries: dict[str, Submission] = {}
    arrivals: list[Arrival] = []
    latest: dict[str, int] = {}
    for run, path in sorted((run, each) for each in files for run in runs[each]):
        rows = entry_rows(_submissions(files[path], run), entries)
        arrivals.append(Arrival(run, path, files[path].name, rows, latest.get(path), in_order=True))
        latest[path] = len(arrivals) - 1
    unread = {
        path: Unread(max(runs[path], default=1), file.name, file.remarks)
        for path, file in files.items()
        if file.remarks
    }
    return Ledger(max([1, *(each.run for each in arrivals)]), entries, tuple(arrivals), unread)


def _submissions(file: _File, run: int) -> Iterator[Submission]:
    """What the file held by that run, with the clues from its name turned into a sender."""
    lost = (msgspec.structs.replace(each, place="") for each in file.earlier)
    inner = path_in_download(file.name)
    for old in (*lost, *file.submissions):
        if old.run <= run:
            clues = [clue for clue in old.clues if clue[0] is not Role.FILE]
            while clues and clues[-1][0] in _FROM_A_DOWNLOAD and clues[-1][1] in inner:
                clues.pop()
            fields = (old.answers, old.place, old.doubts, old.spill, old.overlong, old.quiz)
            yield with_sender(Submission(tuple(clues), *fields), file.name)
