"""Zip files whose bytes depend on their members alone, written as the members are made."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from problems.runtime.storage import replacing

# A name, and the content: whole, or as pieces of text.
Member = tuple[str, str | bytes | Iterable[str]]

_UNIX = 3


def write_zip(path: Path, members: Iterable[Member]) -> None:
    with replacing(path) as file, ZipFile(file, "w") as archive:
        for name, content in members:
            with archive.open(zip_entry(name), "w") as member:
                for piece in [content] if isinstance(content, str | bytes) else content:
                    member.write(piece.encode() if isinstance(piece, str) else piece)


def zip_entry(name: str) -> ZipInfo:
    entry = ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
    entry.compress_type = ZIP_DEFLATED
    entry.create_system = _UNIX
    entry.external_attr = 0o100644 << 16
    return entry
