"""Listing the files in the folders and zips that the instructor named, before any is read."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from grader.files import limits
from grader.files.archives import Archives, Member, PathOrMember, depth_of
from problems.errors import UserError
from problems.runtime.file_guard import RECORD, SET_ASIDE
from problems.sheet import data_file_name

# What systems, editors and riskdrill leave beside people's files.
_IGNORED = re.compile(
    r"(^|/)(__MACOSX/|\.git/|\._|\.~lock\.|~\$|(\.DS_Store|\.lock|Thumbs\.db|desktop\.ini)$)"
    r"|(^|/)\.[^/]*\.(part|swp)$"
    rf"|(^|/)({re.escape(RECORD)}$|instructor/{SET_ASIDE}/)",
    re.IGNORECASE,
)
_SCANS = {".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png", ".heic", ".heif"}
_NOT_READ = {".gif", ".doc", ".docx", ".odt", ".pages"}  # turned down without being unpacked


@dataclass(frozen=True, slots=True)
class Document:
    """A file that is listed but not yet read, or the reason why it cannot be."""

    name: str  # from the named file or folder down, with slashes, through any zip
    size: int
    source: PathOrMember | UserError
    archives: Archives

    def read(self) -> bytes:
        if isinstance(self.source, UserError):
            raise self.source
        return self.archives.read(self.source)


Documents = dict[str, Document]  # by the same path from the root of the file system


@contextmanager
def gather(paths: Iterable[Path], skip: Callable[[Path], bool]) -> Iterator[Documents]:
    """Every file under the paths, in a fixed order. `skip` sees no link among a file's folders."""
    with closing(Archives()) as archives:
        documents, readable = {}, 0
        for path, (name, file) in _on_disk(paths, skip).items():
            for each in _Unpacking(archives).documents(name, file):
                documents[path + each.name.removeprefix(name)] = each
                readable += not isinstance(each.source, UserError)
            # Again, now that a zip counts as what it holds.
            _check_count(path, readable, limits.ANSWER_FILES, "answer files in a run")
        yield documents


def _on_disk(paths: Iterable[Path], skip: Callable[[Path], bool]) -> dict[str, tuple[str, Path]]:
    files, answers = {}, set()
    for named in sorted(paths):
        root = Path(os.path.abspath(named))  # noqa: PTH100 (a link keeps its own name)
        is_folder, base = root.is_dir(), root.parent.as_posix()
        real = (root if is_folder else root.parent).resolve()
        for inner in sorted(_walk(root)) if is_folder else [root.name]:
            name = f"{root.name}/{inner}".strip("/") if is_folder else inner
            if not _IGNORED.search(name) and not skip(file := real / inner):
                files[path := posixpath.join(base, name)] = name, file
                if _suffix(name) not in _NOT_READ:
                    answers.add(path)
                    _check_count(root, len(answers), limits.ANSWER_FILES, "answer files in a run")
    return files


def _walk(root: Path) -> list[str]:
    """The relative paths of a folder's files, its links and the folders that cannot be listed."""
    found: list[Path] = []
    for folder, folders, files in os.walk(root, onerror=lambda e: found.append(Path(e.filename))):
        found.extend(Path(folder, name) for name in files)
        found.extend(filter(Path.is_symlink, (Path(folder, name) for name in folders)))
        _check_count(root, len(found), limits.FOLDER_FILES, "files in a folder")
    return [path.relative_to(root).as_posix() for path in found]


def _check_count(place: Path | str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise limits.TooLarge(
            f"{place}: this passes the limit of {limit:,} {unit}. "
            "Name only what has the answers, or grade part of it at a time."
        )


def storable(name: str) -> str:
    """The file name with any invalid Unicode escaped, so that the ledger can hold it."""
    return name.encode(errors="backslashreplace").decode()


def is_scan(name: str) -> bool:
    return _suffix(name) in _SCANS


def _is_data_file(document: Document) -> bool:
    """Whether the file is a problem's data, which a student has sent back unchanged."""
    found = re.search(r"-[0-9a-f]{6}\.csv$", document.name)
    return found is not None and found[0] == data_file_name("", document.read())


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


@dataclass
class _Unpacking:
    """Lists the documents in one file on disk. Zips within a zip share its limits."""

    archives: Archives
    size: int = 0
    scans_size: int = 0
    members: int = 0

    def documents(self, name: str, location: PathOrMember) -> Iterator[Document]:
        try:
            if (suffix := _suffix(name)) in _NOT_READ:
                raise UserError(
                    f"A {suffix} file cannot be marked. Type its answers into the class table."
                )
            if suffix == ".zip":
                yield from self._members(name, location)
            else:
                scan = limits.ZIPPED_SCAN_BYTES if depth_of(location) else limits.SCAN_BYTES
                most = scan if is_scan(name) else limits.FILE_BYTES
                limits.check(size := _size(location), most, "bytes")
                if not _is_data_file(document := Document(name, size, location, self.archives)):
                    yield document
        except UserError as error:
            yield Document(name, 0, limits.without_traceback(error), self.archives)

    def _members(self, name: str, zipped: PathOrMember) -> Iterator[Document]:
        limits.check(depth_of(zipped) + 1, limits.ZIP_DEPTH, "zips within one another")
        members = {
            i: member for i, member in self.archives.members(zipped) if not _IGNORED.search(i)
        }
        files = self.members + len(members)
        limits.check(files, limits.ZIP_FILES, "files")
        size = self.size + sum(
            _size(m) for i, m in members.items() if _suffix(i) not in _NOT_READ | _SCANS
        )
        limits.check(size, limits.ZIP_BYTES, "bytes")
        scans_size = self.scans_size + sum(_size(m) for i, m in members.items() if is_scan(i))
        limits.check(scans_size, limits.ZIPPED_SCANS_BYTES, "bytes")
        # A refused zip does not count towards the limits.
        self.members, self.size, self.scans_size = files, size, scans_size
        if not members:
            raise UserError("The zip is empty.")
        for inner in sorted(members):
            yield from self.documents(f"{name}/{inner}", members[inner])


def _size(location: PathOrMember) -> int:
    if isinstance(location, Member):
        return location.info.file_size
    return location.stat().st_size if location.is_file() else 0
