"""The practice page that a student builds for themselves, in their data folder."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from problems.exam.settings import Slot
from problems.lesson import Lesson
from problems.runtime.storage import write_file
from templates.practice import page


def write_page(
    folder: Path, slots: Sequence[Slot], lessons: Sequence[Lesson], seed: str | None
) -> Path:
    path = folder / "practice.html"
    before = path.read_text("utf-8", errors="replace") if path.is_file() else ""
    write_file(path, page(slots, _kept_seed(folder, seed), lessons, replacing=before))
    return path


def _kept_seed(folder: Path, wanted: str | None) -> str:
    """The last page's seed, unless another is wanted: answers in hand belong to its numbers."""
    path = folder / "practice-seed.txt"
    if wanted is None and path.is_file():
        return path.read_bytes().decode(errors="replace")
    seed = secrets.token_hex(16) if wanted is None else wanted
    write_file(path, seed, durable=True)
    return seed
