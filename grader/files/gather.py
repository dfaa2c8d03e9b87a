"""The files in what the instructor named: folders are walked, and zips are read in memory."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from grader.files import limits
from problems.errors import UserError

# What systems and editors leave beside people's files.
_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\.git/|\._|\.~lock\.|~\$|(\.DS_Store|\.lock|Thumbs\.db|desktop\.ini)$)"
    r"|(^|/)\.[^/]*\.(part|swp)$",
    re.IGNORECASE,
)
# Scans and photographs are large, so they are turned down without being unpacked.
_NOT_READ = {".pdf", ".jpg", ".jpeg", ".png", ".heic", ".gif", ".doc", ".docx", ".odt", ".pages"}
_ENTRIES_PER_FILE = 4  # at most: itself, its folder, and macOS's copy of each


@dataclass(frozen=True)
class Document:
    name: str  # from the named file or folder down, with slashes, through any zip
    path: PurePosixPath  # the same, from the root of the file system
    content: bytes | UserError


def gather(path: Path, skip: Callable[[Path], bool]) -> Iterator[Document]:
    """Every file under the path, in a fixed order. `skip` sees no link among a file's folders."""
    root = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    is_folder = root.is_dir()
    real = (root if is_folder else root.parent).resolve()
    files, answers = {}, 0
    for inner in _walk(root) if is_folder else [root.name]:
        name = f"{root.name}/{inner}".strip("/") if is_folder else inner
        if not _LITTER.search(name) and not skip(file := real / inner):
            files[name] = file
            answers += file.suffix.lower() not in _NOT_READ
            _check_folder(root, answers, limits.ANSWER_FILES, "answer files")
    for name, file in sorted(files.items()):
        opened = _Unpacking(PurePosixPath(root.parent.as_posix()))
        yield from opened.documents(name, file.stat().st_size if file.is_file() else 0, file)


def _walk(root: Path) -> list[str]:
    """The paths from the root of its files and links, and of the folders that cannot be listed.

    `os.walk` takes twice as long over a folder for each student, asking whether each is a link.
    """
    found, prefixes = [], [""]
    for prefix in prefixes:
        try:
            with os.scandir(f"{root}/{prefix}") as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        prefixes.append(f"{prefix}{entry.name}/")
                    else:
                        found.append(prefix + entry.name)
        except OSError:
            found.append(prefix.removesuffix("/"))
        _check_folder(root, len(found), limits.FOLDER_FILES, "files")
    return found


def _check_folder(root: Path, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise UserError(
            f"{root}: it holds more than {limit:,} {unit}. "
            "Name the folder that has the answers, or grade part of it at a time."
        )


@dataclass
class _Unpacking:
    """One file on disk. Zips within a zip share its limits."""

    base: PurePosixPath
    size: int = 0
    members: int = 0

    def documents(
        self, name: str, size: int, source: Path | tuple[ZipFile, ZipInfo], depth: int = 0
    ) -> Iterator[Document]:
        suffix = PurePosixPath(name).suffix.lower()
        try:
            if suffix in _NOT_READ:
                raise UserError(
                    f"A {suffix} file cannot be marked. Type its answers into the class table."
                )
            if suffix == ".zip":
                yield from self._members(name, source, depth + 1)
            else:
                limits.check(size, limits.FILE_BYTES, "bytes")
                yield Document(name, self.base / name, _read(source))
        except UserError as error:
            yield Document(name, self.base / name, error)

    def _members(
        self, name: str, source: Path | tuple[ZipFile, ZipInfo], depth: int
    ) -> Iterator[Document]:
        limits.check(depth, limits.ZIP_DEPTH, "zips within one another")
        with _open_zip(source) as archive:
            members = {
                inner: member
                for inner, member in _named(archive)
                if not member.is_dir() and not _LITTER.search(inner)
            }
            files = self.members + len(members)
            size = self.size + sum(
                member.file_size
                for inner, member in members.items()
                if PurePosixPath(inner).suffix.lower() not in _NOT_READ
            )
            limits.check(files, limits.ZIP_FILES, "files")
            limits.check(size, limits.ZIP_BYTES, "bytes")
            self.members, self.size = files, size  # one that is refused uses up nobody's share
            if not members:
                raise UserError("The zip is empty.")
            for inner, member in sorted(members.items()):
                inside = (archive, member)
                yield from self.documents(f"{name}/{inner}", member.file_size, inside, depth)


def _named(archive: ZipFile) -> Iterator[tuple[str, ZipInfo]]:
    """A zip may hold two files of one name."""
    seen = set()
    for index, member in enumerate(archive.infolist()):
        name = member.filename.replace("\\", "/").lstrip("/")
        yield f"{index}/{name}" if name in seen else name, member
        seen.add(name)


def _open_zip(source: Path | tuple[ZipFile, ZipInfo]) -> ZipFile:
    file = source if isinstance(source, Path) else io.BytesIO(_read(source))
    try:
        limits.check(_entries(file) // _ENTRIES_PER_FILE, limits.ZIP_FILES, "files")
        return ZipFile(file)
    except UserError:
        raise
    except Exception as error:  # zipfile has no one type for damage
        raise UserError(f"It is not a whole zip ({error}). Download it again.") from error


def _entries(zipped: Path | io.BytesIO) -> int:
    """In the directory, which is at the zip's end."""
    with zipped.open("rb") if isinstance(zipped, Path) else nullcontext(zipped) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - limits.FILE_BYTES, 0))
        return file.read().count(limits.ZIP_ENTRY)


def _read(source: Path | tuple[ZipFile, ZipInfo]) -> bytes:
    try:
        if not isinstance(source, Path):
            return limits.unpacked(*source)
        if source.is_file():
            return source.read_bytes()
    except Exception as error:  # a password, a bad checksum, or no permission
        raise UserError(f"It could not be read ({getattr(error, 'strerror', error)}).") from error
    raise UserError("It is a link, or a folder that could not be read. Name it by itself.")
