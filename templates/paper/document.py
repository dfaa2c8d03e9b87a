"""A worksheet, solutions or marking key to be written, and its rendered content."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from problems.errors import UserError
from problems.exam.settings import Exam, Layout
from problems.runtime.text_files import read_limited
from problems.sheet import Sheet
from templates.environment import MAX_TEMPLATE_SIZE

Kind = Literal["worksheet", "solutions", "marking-key"]  # also the name of its template


@dataclass(frozen=True)
class Document:
    kind: Kind
    sheets: Sequence[Sheet]
    path: Path
    exam: Exam
    layout: Layout
    overrides: Path
    printed: Path  # the folder for records of where a worksheet's boxes are

    @property
    def grid(self) -> bool:
        """Whether the answers go in one grid."""
        return self.layout.answer_grid or self.exam.style == "choice"

    def picture(self, name: str) -> bytes:
        """An image from the instructor's template folder."""
        path = self.overrides / name
        if not path.resolve().is_relative_to(self.overrides.resolve()):
            raise UserError(f"{self.overrides}: the picture '{name}' must be inside this folder.")
        return read_limited(path, MAX_TEMPLATE_SIZE)


@dataclass(frozen=True)
class Rendered:
    content: str | bytes
    attachments: dict[str, bytes] = field(default_factory=dict)  # by path from the document
    notes: frozenset[str] = frozenset()
