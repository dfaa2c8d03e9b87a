"""The exam folder, and writing to it so that no file is ever seen half-written."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import copymode
from typing import BinaryIO

from problems.errors import UserError
from problems.runtime.file_guard import ACTIVE, RECORD, Guard, absolute, activated


@dataclass(frozen=True)
class ExamFolder:
    """The paths of the files in an exam folder."""

    root: Path

    @property
    def students(self) -> Path:
        """Everything that is safe to hand out."""
        return self.root / "students"

    @property
    def instructor(self) -> Path:
        """Everything that holds an answer, a mark, the seed or the class list."""
        return self.root / "instructor"

    @property
    def key(self) -> Path:
        return self.instructor / "key.jsonl"

    @property
    def ledger(self) -> Path:
        """Every submission that `grade` has read."""
        return self.instructor / "submissions.json"

    @property
    def last_run(self) -> Path:
        """The marks that `grade` last reported."""
        return self.instructor / "last-run.json"

    @property
    def decisions(self) -> Path:
        return self.instructor / "decisions.txt"

    @property
    def markers(self) -> Path:
        """A decisions file for each person who has used the marking screen."""
        return self.instructor / "markers"

    @property
    def results(self) -> Path:
        return self.instructor / "results"

    @property
    def printed(self) -> Path:
        """Where the boxes are on each PDF worksheet, for reading scans."""
        return self.instructor / "printed"

    @property
    def pages(self) -> Path:
        """What was read from each scanned page, and its pictures."""
        return self.instructor / "scanned-pages"

    @property
    def templates(self) -> Path:
        """The instructor's own Jinja2 templates, where there are any."""
        return self.instructor / "templates"

    def holds(self, path: Path) -> bool:
        """Whether this is one of the files that cannot be made again: a key, answers, decisions."""
        kept = ("key.*", "submissions.*", "decisions.*", "last-run.*", "answers*", "points*")
        real = path.resolve()
        name = Path(real.name.lower())
        if real.parent == self.markers.resolve():
            return True
        return real.parent == self.instructor.resolve() and any(map(name.match, kept))

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.instructor)

    def guarded(
        self, out: Path | None = None, *, undoable: bool = True
    ) -> AbstractContextManager[list[str]]:
        """Guard what is written to this folder and to `out`: see `guarded`. Hold the lock first."""
        own = (self.instructor, self.students)
        return guarded(self.instructor, own, [out] if out else [], undoable=undoable)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for any other run on this folder. The system frees the lock of a killed run."""
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        yield


@contextmanager
def guarded(
    home: Path, own: Sequence[Path], elsewhere: Sequence[Path], *, undoable: bool = True
) -> Iterator[list[str]]:
    """Within this block, `write_file`, `replacing` and `remove_file` lose no file of a person's.

    In the folders `own` such a file is moved to `home`/set-aside, and `elsewhere` it is refused.
    If the block fails and is `undoable`, every file is as it was before, so that all agree.
    Once the block has ended, the list holds a note on any files that were moved.
    """
    guard = Guard(absolute(home), (*map(absolute, own),), (*map(absolute, elsewhere),), undoable)
    _update_record(guard, after_kill=True)
    guard.known.update(guard.recorded().values())
    try:
        with activated(guard):
            yield guard.notes
    except Exception:
        if undoable:
            guard.undo()
            guard.tidy()
        raise
    _update_record(guard, after_kill=False)


def _update_record(guard: Guard, *, after_kill: bool) -> None:
    if (files := guard.finished(check=after_kill)) != guard.recorded():
        record = json.dumps({"version": 1, "files": files}, indent=0)
        write_file(guard.home / RECORD, f"{record}\n", durable=True)
    guard.tidy()


@contextmanager
def replacing(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, or of the file that it links to, once complete.

    The scratch name is fixed, so the next run reuses what a killed one left. `durable` also
    survives a power cut, and is for what cannot be made again: keys, answers and decisions.
    Such a file is read before it is written, so `guarded` does not check it.
    """
    present = os.path.lexists(path)
    target = _writable_target(path) if present else path
    # As plain text, since pathlib takes a third of the time that a small file does.
    folder, name = os.path.split(target)
    if not os.path.isdir(folder):
        target.parent.mkdir(parents=True, exist_ok=True)
    scratch = os.path.join(folder, f".{name}.part")
    try:
        with open(scratch, "wb", buffering=1 << 16) as file:
            if present:
                with suppress(OSError):  # some drives have no permissions
                    copymode(target, scratch)  # a key made private stays private
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if (guard := ACTIVE.get()) and not durable and guard.covers(path):
            guard.put(scratch, path)
        else:
            os.replace(scratch, target)
    except BaseException as error:
        Path(scratch).unlink(missing_ok=True)
        if not isinstance(error, OSError):
            raise
        raise _not_written(path, error) from error


def _not_written(path: Path, error: OSError) -> UserError:
    is_locked = isinstance(error, PermissionError) and path.exists()
    advice = "If it is open, close it in Excel or whatever has it," if is_locked else "Mend that,"
    return UserError(
        f"{path}: could not be written ({error.strerror or error}). Nothing was lost. "
        f"{advice} and run the same command again."
    )


def _writable_target(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise UserError(f"{path}: could not be written, since it is a folder, a device or a pipe.")
    return path.resolve() if path.is_symlink() else path


def write_file(path: Path, content: str | bytes, *, durable: bool = False) -> None:
    with replacing(path, durable=durable) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def remove_file(path: Path) -> None:
    """Remove an output that is out of date."""
    try:
        if (guard := ACTIVE.get()) and guard.covers(path):
            guard.remove(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise _not_written(path, error) from error
