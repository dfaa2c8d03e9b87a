"""The notes that `generate` gives on make-ups, a guessable seed and a changed layout."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from problems.exam.key import Key
from problems.exam.settings import Layout
from problems.runtime.storage import ExamFolder
from problems.sheet import Student


def makeup_notes(key: Key, makeups: Sequence[Student], folder: ExamFolder) -> Iterator[str]:
    latest = {entry.student.id: entry for entry in key.entries}
    for entry in (latest[student] for student in dict.fromkeys(each.id for each in makeups)):
        yield (
            f"The make-up of {entry.student.id} is sheet {entry.code}, in "
            f"{folder.students / entry.file}.*. Grade it in this exam, as any other."
        )


def seed_notes(seed: str) -> Iterator[str]:
    """Warn of a seed unless it looks random: long, with letters and digits well mixed."""
    if len(seed) < 20 or len(re.findall(r"[A-Za-z]\d", seed)) < 3:
        yield (
            "This --seed can be guessed: a student can try seeds until one gives their own sheet "
            "code, and then has every answer. For a graded exam, leave --seed out and use a new "
            "folder. The key keeps the random seed."
        )


def layout_notes(stored: Key, layout: Layout, new_templates: bool) -> Iterator[str]:
    """A note if this run's layout or templates do not apply to the sheets already written."""
    before = stored.exam.layout
    look = structs.replace(layout, copier=before.copier, marking_key=before.marking_key)
    if new_templates or look != before:
        yield (
            "Worksheets and solutions that were already written keep their look. To redo them, "
            "use `riskdrill export`, or delete them and run this again."
        )
