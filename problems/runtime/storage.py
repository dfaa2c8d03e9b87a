"""The exam folder, and writing to it so that no file is ever seen half-written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import copymode
from typing import BinaryIO

from problems.errors import UserError


@dataclass(frozen=True)
class ExamFolder:
    root: Path

    @property
    def students(self) -> Path:
        """Safe to hand out."""
        return self.root / "students"

    @property
    def instructor(self) -> Path:
        """Everything that holds an answer, a mark, the seed or the class list."""
        return self.root / "instructor"

    @property
    def key(self) -> Path:
        return self.instructor / "key.jsonl"

    @property
    def inbox(self) -> Path:
        """Every submission that `grade` has read."""
        return self.instructor / "submissions.json"

    @property
    def decisions(self) -> Path:
        return self.instructor / "decisions.txt"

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
        kept = ("key.*", "submissions.*", "decisions.*", "answers*")
        real = path.resolve()
        name = Path(real.name.lower())
        return real.parent == self.instructor.resolve() and any(map(name.match, kept))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any other run on this folder. The system frees the lock of a killed run."""
        from filelock import FileLock

        self.instructor.mkdir(parents=True, exist_ok=True)
        lock = self.instructor / ".lock"
        with FileLock(lock):
            yield


@contextmanager
def replacing(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, or of the file that it links to, once complete.

    The scratch name is fixed, so the next run reuses what a killed one left. `durable` also
    survives a power cut, and is for what cannot be made again: keys, answers and decisions.
    """
    present = os.path.lexists(path)
    target = _file_behind(path) if present else path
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
        os.replace(scratch, target)
    except BaseException as error:
        Path(scratch).unlink(missing_ok=True)
        if not isinstance(error, OSError):
            raise
        raise UserError(
            f"{path}: could not be written ({error.strerror or error}). Nothing was lost: "
            "mend that and run the same command again."
        ) from error


def _file_behind(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise UserError(f"{path}: could not be written, since it is a folder, a device or a pipe.")
    return path.resolve() if path.is_symlink() else path


def write_file(path: Path, content: str | bytes, *, durable: bool = False) -> None:
    with replacing(path, durable=durable) as file:
        file.write(content.encode() if isinstance(content, str) else content)
