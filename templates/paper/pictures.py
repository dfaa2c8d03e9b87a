"""How a document reaches its images: within itself, or in files beside it."""

from base64 import b64encode
from dataclasses import dataclass, field
from mimetypes import guess_type
from pathlib import PurePath

from templates.paper.document import Document


def embedded(name: str, content: bytes) -> str:
    return f"data:{guess_type(name)[0]};base64,{b64encode(content).decode()}"


@dataclass(frozen=True)
class Attachments:
    document: Document
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, content: bytes) -> str:
        """The image's path from the document. It goes by sheet code, which is safe everywhere."""
        path = (
            f"figures/{self.document.sheets[0].code}-{len(self.files) + 1}{PurePath(name).suffix}"
        )
        self.files[path] = content
        return path
