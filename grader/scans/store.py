"""What is kept in `instructor/scanned-pages`: pictures of pages, and what each file was read as."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.scans.records import ScannedPage
from problems.runtime.storage import write_file

HEADING = "heading"  # the label of the picture of a first page's top, where a name is written


@dataclass(frozen=True)
class PageStore:
    """The folder of scanned pages. A picture is a JPEG, or empty if the folder has lost it."""

    folder: Path

    def picture(self, page: str) -> bytes:
        with suppress(OSError):
            return (self.folder / f"{page}.jpg").read_bytes()
        return b""

    def boxes(self, page: str) -> dict[str, bytes]:
        """The picture of each of the page's boxes, by label."""
        with suppress(OSError, msgspec.MsgspecError):
            content = (self.folder / f"{page}.boxes").read_bytes()
            return msgspec.msgpack.decode(content, type=dict[str, bytes])
        return {}

    def keep_pictures(self, page: str, picture: bytes, boxes: Mapping[str, bytes]) -> None:
        if picture:
            write_file(self.folder / f"{page}.jpg", picture)
        if boxes:
            write_file(self.folder / f"{page}.boxes", msgspec.msgpack.encode(boxes))

    def records(self, digest: str, index: int) -> list[ScannedPage] | None:
        """What one page of the file with that digest was read as, or None if it is unread."""
        with suppress(OSError, msgspec.MsgspecError):
            content = (self.folder / f"{digest}-{index}.json").read_bytes()
            return msgspec.json.decode(content, type=list[ScannedPage])
        return None

    def keep_records(self, digest: str, index: int, records: Sequence[ScannedPage]) -> None:
        write_file(self.folder / f"{digest}-{index}.json", msgspec.json.encode(records))
