"""What every format is given, and what it reports back."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from problems.exam.key import Key
from problems.exam.settings import Layout
from problems.runtime.storage import ExamFolder
from templates.formats import QUIZ_FILES


@dataclass(frozen=True)
class Job:
    key: Key
    folder: ExamFolder
    layout: Layout
    # `export --out`: the file of a one-file format, or a folder to hold students/ and instructor/.
    out: Path | None = None
    keep: bool = False  # leave a student's file as it is where it already exists
    worksheets: bool = True  # False writes a paper format's solutions alone
    reprint: bool = False  # `export --only`: the key holds just the sheets that were asked for
    workers: int = 1
    advance: Callable[[int], None] = lambda _sheets: None  # reports so many more sheets done

    def file(self, format_name: str) -> Path:
        """The path that a one-file format writes."""
        name = QUIZ_FILES[format_name]
        if self.out is None:
            return self.folder.instructor / name
        return self.out / name if self.out.is_dir() else self.out


@dataclass(frozen=True)
class Written:
    paths: tuple[Path, ...]  # the files or folders to tell the instructor about
    steps: tuple[str, ...] = ()  # what to do with them
    notes: tuple[str, ...] = ()  # one line for each thing that the format could not express
