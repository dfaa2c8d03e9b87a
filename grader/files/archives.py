"""The bytes of a file on disk or in a zip. Zips are read in memory."""

import io
import os
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from grader.files import limits
from problems.errors import UserError

_ENTRIES_PER_FILE = 4  # at most: itself, its folder, and macOS's copy of each


@dataclass(frozen=True, eq=False, slots=True)
class Member:
    zipped: "Path | Member"
    info: ZipInfo


PathOrMember = Path | Member


def depth_of(location: PathOrMember) -> int:
    """How many zips the file is in."""
    return 0 if isinstance(location, Path) else 1 + depth_of(location.zipped)


class Archives:
    """Reads files. One zip is kept open at each depth, which is enough to read them in order."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[PathOrMember, ZipFile]] = {}

    def members(self, zipped: PathOrMember) -> Iterator[tuple[str, Member]]:
        """The zip's files, by name. A second file of one name has its index put before it."""
        seen = set()
        for index, info in enumerate(self._archive(zipped).infolist()):
            name = info.filename.replace("\\", "/").lstrip("/")
            if not info.is_dir():
                yield f"{index}/{name}" if name in seen else name, Member(zipped, info)
            seen.add(name)

    def read(self, location: PathOrMember) -> bytes:
        try:
            if isinstance(location, Member):
                return limits.unpacked(self._archive(location.zipped), location.info)
            if location.is_file():
                return location.read_bytes()
        except Exception as error:  # a password, a bad checksum, or no permission
            cause = getattr(error, "strerror", error)
            raise UserError(f"It could not be read ({cause}).") from error
        raise UserError("It is a link, or a folder that could not be read. Name it by itself.")

    def close(self) -> None:
        for _, archive in self._latest.values():
            archive.close()

    def _archive(self, zipped: PathOrMember) -> ZipFile:
        latest = self._latest.get(depth := depth_of(zipped))
        if latest and latest[0] is zipped:
            return latest[1]
        archive = _open(zipped if isinstance(zipped, Path) else io.BytesIO(self.read(zipped)))
        if latest:
            latest[1].close()
        self._latest[depth] = zipped, archive
        return archive


def _open(zipped: Path | io.BytesIO) -> ZipFile:
    try:
        limits.check(_entries(zipped) // _ENTRIES_PER_FILE, limits.ZIP_FILES, "files")
        return ZipFile(zipped)
    except UserError:
        raise
    except Exception as error:  # zipfile has no one type for damage
        raise UserError(f"It is not a whole zip ({error}). Download it again.") from error


def _entries(zipped: Path | io.BytesIO) -> int:
    """How many entries the zip's directory lists."""
    with zipped.open("rb") if isinstance(zipped, Path) else nullcontext(zipped) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - limits.FILE_BYTES, 0))
        return file.read().count(limits.ZIP_ENTRY)
