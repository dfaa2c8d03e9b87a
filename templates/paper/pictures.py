"""A document's images: embedded as data: URIs, or written as files beside it."""

from collections import defaultdict
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import Path, PurePath

from templates.markup.data_uri import data_uri
from templates.paper.document import Document

_FOLDER = "figures"


def embedded(name: str, content: bytes) -> str:
    return data_uri(guess_type(name)[0] or "application/octet-stream", content)


@dataclass(frozen=True)
class Attachments:
    document: Document
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, content: bytes) -> str:
        """The image's path from the document. It goes by sheet code, which is safe everywhere."""
        code, number = self.document.sheets[0].code, len(self.files) + 1
        path = f"{_FOLDER}/{code}-{number}{PurePath(name).suffix}"
        self.files[path] = content
        return path


def attachments_by_code(folder: Path) -> dict[str, list[Path]]:
    """The images that the documents in a folder have beside them, by sheet code."""
    found = defaultdict(list)
    for path in sorted((folder / _FOLDER).glob("*-*")):
        found[path.name.partition("-")[0]].append(path)
    return found
