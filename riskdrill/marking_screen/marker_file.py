"""A marker's own decisions file, and the edits that the screen makes to it."""

import getpass
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.errors import UserError
from problems.runtime.storage import ExamFolder

HEADING = (
    "# One marker's decisions, from `riskdrill mark`. `riskdrill grade` applies them too.",
    "# Each starts with its time and, after the @, a fingerprint of the work that it is for.",
    "# You may add or delete lines, as in decisions.txt.",
)


@dataclass(frozen=True)
class Edit:
    """Whole lines to take out of the file and to add at its end. All others stay as they are."""

    removed: Sequence[str]
    added: Sequence[str]

    def applied(self, lines: Sequence[str]) -> list[str]:
        kept = list(lines[:-1] if lines and not lines[-1] else lines)
        for line in self.removed:
            if line not in kept:
                raise UserError("That decision has been changed since, so it was left alone.")
            kept.remove(line)
        return [*kept, *self.added, ""]

    @property
    def reversed(self) -> "Edit":
        return Edit(self.added, self.removed)


def marker_path(exam: ExamFolder, marker: str | None) -> Path:
    """The marker's file. The default name has the computer's too, since logins may be shared."""
    if marker is None:
        marker = f"{_login()}-{platform.node().partition('.')[0]}"
    if not (name := "-".join(re.findall(r"\w+", marker.lower()))[:60]):
        raise UserError("--marker needs a name with a letter or a digit in it.")
    return exam.markers / f"{name}.txt"


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # as in a container, whose user has no name
        return "marker"
