"""Zips of students' files for an LMS, split where its limit on an upload needs it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from problems.errors import UserError
from problems.runtime.storage import remove_file, replacing
from templates.archive import zip_entry

StudentFiles = Mapping[str, Path | bytes]  # one student's, by their names in the zip

_MEGABYTE = 1_000_000
_HEADERS = 100  # bytes for a member besides its name, and for the zip's closing record
_GROWTH = 1.001  # the most that deflating adds to what is already compressed


def write_uploads(
    path: Path, students: Iterable[StudentFiles], megabytes: float, even_if_empty: bool = False
) -> list[Path]:
    """Write `path`, then `name-2.zip` and so on, and remove any further part of an earlier run.

    Each student's files stay in one part.
    """
    waiting, written = deque(filter(None, students)), list[Path]()
    for part in _parts(path):
        if waiting or (even_if_empty and not written):
            with replacing(part) as file:
                _fill(file, waiting, megabytes * _MEGABYTE)
            written.append(part)
        elif part.exists():
            remove_file(part)
        elif part != path:
            break
    return written


def _parts(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def check_limit(megabytes: float) -> None:
    if not megabytes > 0:
        raise UserError(f"The upload limit must be a number of megabytes above 0, not {megabytes}.")


def _fill(file: BinaryIO, waiting: deque[StudentFiles], limit: float) -> None:
    """Zip the next students' files while they surely fit. Any over the limit go alone."""
    with ZipFile(file, "w") as archive:
        directory = _HEADERS
        while waiting:
            contents = {name: _content(source) for name, source in waiting[0].items()}
            headers = sum(_HEADERS + len(name.encode()) for name in contents)
            most = 2 * headers + _GROWTH * sum(map(len, contents.values()))
            if archive.filelist and file.tell() + directory + most > limit:
                return
            for name, content in contents.items():
                archive.writestr(zip_entry(name), content, compresslevel=1)
            directory += headers
            waiting.popleft()


def _content(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else source.read_bytes()


def upload_notes(paths: list[Path], megabytes: float) -> Iterator[str]:
    if paths[1:]:
        yield (
            f"{paths[0].name} is in {len(paths):,} parts, for a limit of {megabytes:g} MB on an "
            "upload: upload each. --upload-limit sets the limit."
        )
    if over := [path.name for path in paths if path.stat().st_size > megabytes * _MEGABYTE]:
        yield f"One student's files alone are over {megabytes:g} MB, as in {over[0]}."
