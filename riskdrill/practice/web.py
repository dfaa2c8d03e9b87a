"""The practice page that a student builds for themselves, in their data folder."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from problems.exam.settings import Slot
from problems.lesson import Lesson
from problems.runtime.storage import write_file
from riskdrill.console import default_workers, warn
from templates.practice import page, version_1
from templates.practice.fingerprint import fingerprint
from templates.wording import counted


def write_page(
    folder: Path, slots: Sequence[Slot], lessons: Sequence[Lesson], seed: str | None
) -> Path:
    """Write the page, unless it is there with the same inputs: the whole bank takes seconds."""
    path, seed = folder / "practice.html", _kept_seed(folder, seed)
    before = path.read_text("utf-8", errors="replace") if path.is_file() else ""
    inputs = fingerprint(
        slots, [(x.name, x.location.text) for x in lessons], seed, _installation_times()
    )
    ending = f"<!-- {inputs} -->\n"
    if not before.endswith(ending):
        warn(f"Building the page, with {counted(len(slots), 'problem')}…")
        if copy := version_1.copy_to_keep(before):
            write_file(folder / version_1.COPY_NAME, copy, durable=True)
        write_file(path, page(slots, seed, lessons, before, default_workers()) + ending)
    return path


def _installation_times() -> list[int]:
    """When each of riskdrill's own files was written, so that an upgrade rebuilds the page."""
    root = Path(__file__).parents[2]
    files = (p for name in ("problems", "grader", "templates") for p in (root / name).rglob("*.*"))
    return sorted(file.stat().st_mtime_ns for file in files if file.suffix != ".pyc")


def _kept_seed(folder: Path, wanted: str | None) -> str:
    """`wanted`, or else the last page's seed, so that saved answers still fit their numbers."""
    path = folder / "practice-seed.txt"
    if wanted is None and path.is_file():
        return path.read_bytes().decode(errors="replace")
    seed = secrets.token_hex(16) if wanted is None else wanted
    write_file(path, seed, durable=True)
    return seed
