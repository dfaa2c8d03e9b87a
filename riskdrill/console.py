"""What every command prints: warnings, progress and its next step. It is quick to import."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from time import monotonic

_SECONDS_BETWEEN_LINES = 2.0


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def suggest(purpose: str, command: str) -> None:
    """A command's last line: what to run next, in a form that can be pasted."""
    print(f"Next, {purpose}: riskdrill {command}")


def unused_folder() -> str:
    """A name for a new exam. `generate` would add to an existing one, or refuse it."""
    names = ("exam" if number == 1 else f"exam-{number}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def quoted(path: Path | str) -> str:
    """A path as it must be typed in a command. Windows' shells do not all take single quotes."""
    if sys.platform == "win32":
        return f'"{path}"' if " " in str(path) else str(path)
    return shlex.quote(str(path))


def default_workers() -> int:
    """The cores that this process may use. Each worker adds about 60 MB, hence the cap."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, 16)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Report progress: as a bar on a terminal, and otherwise as a line every few seconds."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=total)
            yield lambda more: bar.advance(task, more)
        return
    done, last = 0, monotonic()

    def advance(more: int) -> None:
        nonlocal done, last
        done += more
        if monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = monotonic()
            warn(f"{label}: {done:,} of {total:,}")

    yield advance
