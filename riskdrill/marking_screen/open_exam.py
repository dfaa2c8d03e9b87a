"""The exam that the screen has open: keeping up with its files, and saving to them.

Every decision is in the files. Memory holds only the actions that can be undone, and caches.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path

from grader.files import limits
from grader.ledger.last_run import read_last_run
from grader.ledger.store import read_ledger
from grader.pipeline import Grading
from grader.results import Results
from grader.review.decisions.files import decision_files, read_lines, source_name, without_overruled
from grader.review.decisions.lines import parse_decision, stamped
from grader.review.decisions.records import Decision
from problems.errors import UserError
from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder, write_file
from problems.runtime.text_files import read_limited
from riskdrill.marking_screen.marker_file import HEADING, Edit
from riskdrill.marking_screen.snapshot import Snapshot, decision_id


@dataclass(frozen=True)
class Line:
    """A decision to save, and the fingerprint of the work that the marker was shown."""

    text: str
    fingerprint: str = ""


@dataclass(frozen=True)
class Action:
    """One save, kept so that it can be undone."""

    number: int
    summary: str  # names no student whose name was hidden
    address: str  # of the page where it was done
    edit: Edit


@dataclass(frozen=True)
class _DecisionsFile:
    """A decisions file as it was last read or written."""

    content: bytes
    lines: Sequence[str]
    decisions: Sequence[Decision]
    stamped: Mapping[str, Decision]  # the lines with a time, which parse alike wherever they move


class OpenExam:
    def __init__(self, folder: ExamFolder, own_file: Path, workers: int = 1) -> None:
        self.folder, self.own_file, self.workers = folder, own_file, workers
        self.actions: list[Action] = []
        # The decisions at the last Finish, and its results.
        self.finished: tuple[Sequence[Decision], Results] | None = None
        self._numbers = count(1)
        self._versions: object = None  # of the key, the ledger and the last run
        self._files: dict[Path, _DecisionsFile] = {}
        self._snapshot: Snapshot | None = None

    def refresh(self) -> Snapshot:
        """The class as the files have it now."""
        with self.folder.locked():
            return self._refreshed()

    def save(
        self, lines: Iterable[Line], replaced: Collection[str], summary: str, address: str
    ) -> None:
        """Add the lines, in place of the decisions whose IDs are in `replaced`.

        `replaced` has only what the marker was shown. A decision that came since stays, and is a
        conflict if it disagrees.
        """
        time = f"{datetime.now():%Y-%m-%d %H:%M:%S}"
        added = [stamped(line.text, time, line.fingerprint) for line in lines]
        if any(len(line.splitlines()) > 1 or "\0" in line for line in added):
            raise UserError("A decision must be one line of text.")
        with self.folder.locked():
            old = self._refreshed().decisions.all
            taken_back = [d for d in old if decision_id(d) in replaced] if replaced else []
            edit = self._taking_back(taken_back, time)
            edit = replace(edit, added=(*edit.added, *added))
            if edit.added or edit.removed:
                self._write(edit)
                self.actions.append(Action(next(self._numbers), summary, address, edit))

    def undo(self, number: int) -> Action:
        if not (action := next((a for a in self.actions if a.number == number), None)):
            raise UserError("That has been undone already.")
        with self.folder.locked():
            self._refreshed()
            self._write(action.edit.reversed)
        self.actions.remove(action)
        return action

    def _taking_back(self, decisions: Iterable[Decision], time: str) -> Edit:
        """The edit that removes the lines which this screen wrote, and overrules any others."""
        own, source = self._files.get(self.own_file), source_name(self.own_file, self.folder)
        removed, added = [], []
        for each in decisions:
            if own and each.source == source and each.text in own.stamped:
                removed.append(each.text)
            else:
                added.append(stamped(f"overrule {each.text}", time))
        return Edit(removed, added)

    def _write(self, edit: Edit) -> None:
        """Grade the class with the edit first, so that what `grade` refuses is never written."""
        assert self._snapshot
        own = self._files.get(self.own_file)
        lines = edit.applied(own.lines if own else HEADING)
        content = "\n".join(lines).encode()
        if len(content) > limits.DECISIONS_BYTES:
            raise UserError(f"{self.own_file} is full. Start again with another --marker.")
        files = self._files | {self.own_file: self._parsed(self.own_file, content, lines)}
        snapshot = self._with_decisions(self._snapshot.grading, files)
        try:
            write_file(self.own_file, content, durable=True)
        except (UserError, OSError) as error:
            why = getattr(error.__cause__ or error, "strerror", error)
            raise UserError(
                f"{self.own_file} could not be written ({why}). Mend that, and try again."
            ) from error
        self._files, self._snapshot = files, snapshot

    def _refreshed(self) -> Snapshot:
        folder = self.folder
        versions = [_version(path) for path in (folder.key, folder.ledger, folder.last_run)]
        files = {path: self._read(path) for path in decision_files(folder)}
        if self._snapshot is None or versions != self._versions:
            self._snapshot = None
            self._snapshot = self._with_decisions(_read_grading(folder), files)
        elif _contents(files) != _contents(self._files):
            self._snapshot = self._with_decisions(self._snapshot.grading, files)
        self._versions, self._files = versions, files
        return self._snapshot

    def _with_decisions(self, grading: Grading, files: Mapping[Path, _DecisionsFile]) -> Snapshot:
        written = (each for path in sorted(files) for each in files[path].decisions)
        return Snapshot(grading, without_overruled(written), self._snapshot)

    def _read(self, path: Path) -> _DecisionsFile:
        content, known = read_limited(path, limits.DECISIONS_BYTES), self._files.get(path)
        if known and known.content == content:
            return known
        return self._parsed(path, content, read_lines(path))

    def _parsed(self, path: Path, content: bytes, lines: Sequence[str]) -> _DecisionsFile:
        known = self._files[path].stamped if path in self._files else {}
        source = source_name(path, self.folder)
        found = [
            (line, decision)
            for number, line in enumerate(lines, 1)
            if (decision := known.get(line) or parse_decision(line, source, number))
        ]
        return _DecisionsFile(
            content, lines, [d for _, d in found], {k: d for k, d in found if d.time}
        )


def _version(path: Path) -> tuple[int, int, int] | None:
    """A value that changes when the file is written."""
    status = path.stat() if path.exists() else None
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def _contents(files: Mapping[Path, _DecisionsFile]) -> dict[Path, bytes]:
    return {path: file.content for path, file in files.items()}


def _read_grading(folder: ExamFolder) -> Grading:
    key, ledger = read_key(folder), read_ledger(folder.ledger)
    in_memory = replace(key, sheets=list(key.sheets))
    return Grading(in_memory, ledger, (read_last_run(folder.last_run) or ledger).run)
