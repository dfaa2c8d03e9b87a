"""The guard that stops a run from overwriting a file that a person wrote or changed.

A record holds the digest of each output that riskdrill wrote, and only a file with such a digest
is replaced or removed. Any other is set aside if it is in one of riskdrill's own folders, and
stops the run if it is elsewhere. Each process adds a line to a journal of its own before it
changes a file, so a run that fails can be undone, and one that is killed leaves a record.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from problems.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")

RECORD = ".written.json"
SET_ASIDE = "set-aside"
_MOST_NAMED = 5

ACTIVE: ContextVar["Guard | None"] = ContextVar("guard", default=None)


class Change(NamedTuple):
    """A line of a journal. Paths are from the folder that holds the record."""

    path: str
    digest: str  # of the new content; empty for a file that is removed
    existed: bool
    aside: str = ""  # where the old file went, if it was a person's


@dataclass
class Guard:
    """Checks, journals and can undo the writes of one run."""

    home: Path  # holds the record, the journals and what is set aside; all paths are absolute
    own: tuple[Path, ...]  # riskdrill's own folders
    elsewhere: tuple[Path, ...]  # the other files and folders that the run writes
    undoable: bool
    known: set[str] = field(default_factory=set)  # digests
    notes: list[str] = field(default_factory=list)  # what was set aside, once the run has ended

    def covers(self, path: Path) -> bool:
        return _is_within(path, (*self.own, *self.elsewhere))

    def put(self, scratch: str, path: Path) -> None:
        """Move a finished file into the place of `path`."""
        new, old = _digest(scratch), _digest(path)
        if new == old:
            self._log(Change(self._name(path), new, existed=True))
            Path(scratch).unlink()
            return
        if not self._preserve_old(path, old, new):
            raise UserError(
                f"{path}: riskdrill would replace this file, but has no record of writing it as "
                "it stands: it is yours, was changed, or is another exam's. It is left as it is. "
                "Move it away, or give another --out."
            )
        os.replace(scratch, _link_target(path))  # noqa: PTH105 (pathlib is slow beside a small file)

    def remove(self, path: Path) -> None:
        """Remove an output that is out of date. A person's file elsewhere is left alone."""
        if self._preserve_old(path, _digest(path), ""):
            path.unlink(missing_ok=True)

    def _preserve_old(self, path: Path, old: str, new: str) -> bool:
        """Log a change, and set aside or back up the old file. False if it must not change."""
        is_users = bool(old) and old not in self.known
        if is_users and (path.is_symlink() or not _is_within(path, self.own)):
            return False
        aside = self._set_aside_path(path) if is_users else None
        self._log(Change(self._name(path), new, bool(old), self._name(aside) if aside else ""))
        if aside:
            aside.parent.mkdir(parents=True, exist_ok=True)
            _link(path, aside)
        elif old and self.undoable and not (backup := _backup(path)).exists():
            _link(_link_target(path), backup)
        return True

    def _set_aside_path(self, path: Path) -> Path:
        """A free place for a person's file: set-aside/results/scores.csv, then scores-2.csv."""
        folder = next(each for each in self.own if _is_within(path, (each,)))
        inner = absolute(path).relative_to(folder if folder == self.home else folder.parent)
        first = self.home / SET_ASIDE / inner
        places = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        return next(p for p in places if not p.exists() or _digest(p) == _digest(path))

    def _name(self, path: Path) -> str:
        with suppress(ValueError):  # on another drive
            return os.path.relpath(path, self.home).replace(os.sep, "/")
        return absolute(path).as_posix()

    def _log(self, change: Change) -> None:
        self.known.add(change.digest)
        with (self.home / f"{RECORD}.{os.getpid()}.part").open("ab") as journal:
            journal.write(f"{json.dumps(change)}\n".encode())

    def _journals(self) -> list[Path]:
        return sorted(self.home.glob(f"{RECORD}.*.part"))

    def changes(self) -> Iterator[Change]:
        for journal in self._journals():
            for line in journal.read_bytes().splitlines():
                with suppress(ValueError):  # cut short by a kill or a full disk
                    yield Change(*json.loads(line))

    def recorded(self) -> dict[str, str]:
        """Each output's digest. Without a record, every file counts as a person's."""
        try:
            return dict(json.loads((self.home / RECORD).read_bytes())["files"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return {}

    def finished(self, *, check: bool) -> dict[str, str]:
        """The record with the journals' changes. A killed run's must be checked on the disk."""
        record, moved = self.recorded(), []
        for change in self.changes():
            if not check or _digest(self._path(change.path)) == change.digest:
                record[change.path] = change.digest
                moved += [change] if change.aside else []
        self.notes += self._set_aside_note(moved)
        return {path: digest for path, digest in sorted(record.items()) if digest}

    def _set_aside_note(self, moved: list[Change]) -> Iterator[str]:
        """One note, however many files were set aside."""
        why = "changed by hand, or riskdrill has no record of writing"
        paths = sorted((self._path(each.path) for each in moved), key=lambda p: (len(p.parts), p))
        if len(moved) == 1:
            place = _shown(self._path(moved[0].aside))
            yield f"{_shown(paths[0])} was {why} it, so it was moved to {place}."
        elif moved:
            names = ", ".join(path.name for path in paths[:_MOST_NAMED])
            more = f" and {len(paths) - _MOST_NAMED:,} more" if paths[_MOST_NAMED:] else ""
            place = _shown(self.home / SET_ASIDE)
            yield f"{names}{more} were {why} them, so they were moved to {place}."

    def undo(self) -> None:
        """Put back every file that the run changed."""
        for change in reversed([*self.changes()]):
            path = self._path(change.path)
            old = self._path(change.aside) if change.aside else _backup(path)
            if not change.existed and _digest(path) == change.digest:
                path.unlink(missing_ok=True)
            elif old.exists() and _digest(path) == change.digest:
                shutil.move(old, _link_target(path))
            elif change.aside and _digest(old) == _digest(path):  # it never left its place
                old.unlink(missing_ok=True)

    def tidy(self) -> None:
        """Remove the journals, and the copies that were kept for `undo`."""
        for change in self.changes():
            if change.existed:
                with suppress(OSError):  # Windows keeps every name of a file that is open
                    _backup(self._path(change.path)).unlink()
        for journal in self._journals():
            journal.unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return absolute(self.home / name)


@contextmanager
def activated(guard: Guard | None) -> Iterator[None]:
    token = ACTIVE.set(guard)
    try:
        yield
    finally:
        ACTIVE.reset(token)


def with_active_guard(work: Callable[[Task], Result]) -> Callable[[Task], Result]:
    """`work`, such that what it writes in another process is guarded as it would be here."""
    return partial(_run_guarded, guard, work) if (guard := ACTIVE.get()) else work


def _run_guarded(guard: Guard, work: Callable[[Task], Result], task: Task) -> Result:
    with activated(guard):
        return work(task)


def _digest(path: Path | str) -> str:
    """A file's digest, or an empty text where there is no file."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except FileNotFoundError:
        return ""


def _link(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)
    except FileExistsError:
        return
    except OSError:  # another drive, or one without links
        shutil.copy2(path, copy)


def _backup(path: Path) -> Path:
    return path.with_name(f".{path.name}.old.part")


def _link_target(path: Path) -> Path:
    return path.resolve() if path.is_symlink() else path


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a linked folder stays where it is linked)


def _is_within(path: Path, places: tuple[Path, ...]) -> bool:
    name = os.path.join(os.path.abspath(path), "")  # noqa: PTH100, PTH118
    return any(name.startswith(os.path.join(place, "")) for place in places)  # noqa: PTH118


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
