"""The key: a header line, a line of JSON per sheet, and a closing line with their SHA-256.

Sheets are decoded one at a time, so memory stays flat at any class size. The checksum leaves out
line ends, which Git and Windows change.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import overload

import msgspec

from problems.errors import UserError
from problems.exam.settings import Exam
from problems.runtime.storage import ExamFolder, replacing
from problems.sheet import Entry, Sheet, Student, Versioned

VERSION = 2  # version 1 had no written parts and no drawn values, and reads as it is
_MAX_LINE = 200_000_000  # no sheet comes near it, so damage cannot fill the memory
_KEPT_BYTES = 20_000_000  # of a new key stay in memory, to be written out without decoding


class _Header(Versioned, frozen=True):
    seed: str
    exam: Exam
    roster: tuple[Student, ...] = ()


_ENTRY = msgspec.json.Decoder(Entry)
_SHEET = msgspec.json.Decoder(Sheet)


@dataclass(frozen=True)
class StoredSheets(Sequence[Sheet]):
    """The sheets of a key file. A slice is cheap to send to a worker process."""

    path: Path
    spans: tuple[tuple[int, int], ...]
    in_memory: Sequence[Sheet] = ()  # the first ones, where this run has just written them

    def __len__(self) -> int:
        return len(self.spans)

    @overload
    def __getitem__(self, index: int) -> Sheet: ...
    @overload
    def __getitem__(self, index: slice) -> "StoredSheets": ...
    def __getitem__(self, index: int | slice) -> "Sheet | StoredSheets":
        if isinstance(index, slice):
            return StoredSheets(self.path, self.spans[index])
        return next(iter(StoredSheets(self.path, (self.spans[index],))))

    def __iter__(self) -> Iterator[Sheet]:
        yield from self.in_memory
        with self.path.open("rb") as file:
            for start, length in self.spans[len(self.in_memory) :]:
                file.seek(start)
                yield _SHEET.decode(file.read(length))


@dataclass(frozen=True)
class Key:
    seed: str
    exam: Exam
    entries: Sequence[Entry]  # entries[i] says whose sheets[i] is, without decoding it
    sheets: Sequence[Sheet]
    roster: tuple[Student, ...] = ()  # the class that shares lettered versions, where it is known

    @property
    def students(self) -> tuple[Student, ...]:
        """The class, each student once. Lettered versions with no roster have no known class."""
        if self.exam.versions:
            return self.roster
        return tuple({entry.student.id: entry.student for entry in self.entries}.values())


def check_exam(folder: ExamFolder) -> None:
    """Refuse a folder that has no key. Call it before locking, which leaves a file there."""
    if not folder.key.is_file():
        raise UserError(
            f"{folder.root}: not an exam folder, since it has no instructor/{folder.key.name}. "
            f"{_exam_folder_advice(folder.root)}"
        )


def _exam_folder_advice(given: Path) -> str:
    """Name the exam that was probably meant: one around the path, or else those beside it."""
    if given.is_file():
        return "Name the exam's folder first, and any files after it."
    advice = "Give the folder that `riskdrill generate --out` made"
    for candidates in (given.absolute().parents, given.glob("*"), given.parent.glob("*")):
        # Unlike Path.is_file, this does not raise for a folder that the user may not read.
        exams = [e for e in candidates if os.path.isfile(ExamFolder(e).key)]  # noqa: PTH113
        if exams:
            return f"{advice}, such as {' or '.join(map(str, sorted(exams)[:3]))}."
    return f"{advice}."


def read_key(folder: ExamFolder) -> Key:
    check_exam(folder)
    try:
        return _read(folder.key)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        raise _damaged(folder.key, str(error)) from error


def _read(path: Path) -> Key:
    with path.open("rb") as file:
        lines = iter(partial(file.readline, _MAX_LINE), b"")
        first = next(lines, b"")
        version = msgspec.json.decode(first, type=Versioned).version
        if version > VERSION:
            raise UserError(
                f"{path}: this key is from a newer version of riskdrill (format {version}; this "
                f"one reads up to {VERSION}). Upgrade riskdrill."
            )
        header = msgspec.json.decode(first, type=_Header)
        digest, start = hashlib.sha256(first.rstrip()), len(first)
        entries: list[Entry] = []
        spans: list[tuple[int, int]] = []
        for line in lines:
            if line.startswith(b'{"sha256"'):
                if line.strip() != _closing(digest.hexdigest()) or any(map(bytes.strip, lines)):
                    raise _damaged(path, "its contents do not match its checksum")
                sheets = StoredSheets(path, tuple(spans))
                return Key(header.seed, header.exam, entries, sheets, header.roster)
            digest.update(line.rstrip())
            entries.append(_ENTRY.decode(line))
            spans.append((start, len(line)))
            start += len(line)
    raise _damaged(path, "it ends too early")


def write_key(
    path: Path, seed: str, exam: Exam, sheets: Iterable[Sheet], roster: tuple[Student, ...] = ()
) -> Key:
    # Where a problem's file happens to lie must play no part in the key's bytes.
    slots = tuple(msgspec.structs.replace(slot, path="") for slot in exam.slots)
    exam = msgspec.structs.replace(exam, slots=slots)
    header = msgspec.json.encode(_Header(VERSION, seed, exam, roster))
    digest, entries, spans, in_memory = hashlib.sha256(header), [], [], []
    with replacing(path, durable=True) as file:
        start = file.write(header + b"\n")
        for sheet in sheets:
            line = msgspec.json.encode(sheet)
            digest.update(line)
            entries.append(Entry(sheet.student, sheet.code, sheet.file))
            spans.append((start, file.write(line + b"\n")))
            start += len(line) + 1
            if start < _KEPT_BYTES:
                in_memory.append(sheet)
        file.write(_closing(digest.hexdigest()) + b"\n")
    return Key(seed, exam, entries, StoredSheets(path, tuple(spans), in_memory), roster)


def _closing(digest: str) -> bytes:
    return msgspec.json.encode({"sha256": digest})


def _damaged(path: Path, why: str) -> UserError:
    return UserError(
        f"{path}: the key is damaged ({why}). Restore it from a copy. Its first line holds the "
        "seed: `generate` with that --seed, roster and exam file makes it again in a new folder."
    )
