"""What is kept of each printed worksheet, so that scans of it can be read.

Lengths are millimetres from the page's top left corner. A record is never changed or deleted,
since paper that was printed from it may still come back.
"""

import gzip
import re
from base64 import b32encode
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec

from problems.exam.codes import CODE_SHAPE
from problems.runtime.storage import write_file
from problems.sheet import Record, Sheet

VERSION = 1
CODE_SIZE = 10.5
MAX_PAGES = 999  # of a sheet: a code has three digits for the number
OWNER = "id"  # the label of the box in which a student says whose page it is
_CODE_TEXT = re.compile(rf"({CODE_SHAPE})([A-Z2-7]{{6}})(\d{{3}})([0-3])")

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom


class Box(Record, frozen=True):
    """A place to write an answer, or the bubble of one choice."""

    label: str
    at: Rectangle
    letter: str = ""


class PrintedPage(Record, frozen=True):
    size: Point
    codes: tuple[Point, ...]  # the top left corner of each QR code
    boxes: tuple[Box, ...]


class Printed(Record, frozen=True, omit_defaults=False):
    """One sheet in one layout. It holds nothing of the key."""

    pages: tuple[PrintedPage, ...]
    kinds: dict[str, str]  # of the parts, by label
    grid: bool  # the boxes are in an answer grid, away from their questions
    pdf: str  # the name of a gzipped copy of the blank worksheet, beside this record
    first: int  # the index in that PDF of the sheet's first page
    version: int = VERSION


@dataclass(frozen=True)
class PageCode:
    """What a QR code says. Its 16 characters fill a version 1 code at error correction Q."""

    sheet: str
    layout: str  # see `layout_id`
    page: int  # from 1
    corner: int  # the index among the page's codes

    @property
    def text(self) -> str:
        return f"{self.sheet}{self.layout}{self.page:03}{self.corner}"


def parse_page_code(text: str) -> PageCode | None:
    found = _CODE_TEXT.fullmatch(text)
    return PageCode(found[1], found[2], int(found[3]), int(found[4])) if found else None


def layout_id(sheet: Sheet, pages: tuple[PrintedPage, ...]) -> str:
    """A hash of the questions and the box positions.

    It tells pages apart where two exams share a sheet code, as version 1's with one seed do.
    """
    asked = [
        (variant.stem, [(part.ask, _choices(part)) for part in variant.parts], variant.figures)
        for variant in sheet.problems
    ]
    digest = sha256(msgspec.json.encode((sheet.student.id, asked, pages))).digest()
    return b32encode(digest)[:6].decode()


def _choices(part: object) -> list[str]:
    return [choice.text for choice in getattr(part, "choices", ())]


def record_path(folder: Path, sheet: str, layout: str) -> Path:
    return folder / f"{sheet}-{layout}.json"


def read_printed(folder: Path, sheet: str, layout: str) -> Printed | None:
    """A printed sheet's record, or None if it was never printed, or is lost or damaged."""
    try:
        printed = msgspec.json.decode(record_path(folder, sheet, layout).read_bytes(), type=Printed)
    except (OSError, msgspec.MsgspecError):
        return None
    return printed if printed.version <= VERSION else None


def write_printed(folder: Path, records: dict[tuple[str, str], Printed], pdf: bytes) -> None:
    """Keep the records of one PDF, by sheet code and layout, unless they are there already."""
    paths = {record_path(folder, *name): record for name, record in records.items()}
    new = {
        path: record
        for path, record in paths.items()
        if not (kept := read_printed(folder, *path.stem.split("-")))
        or not (folder / kept.pdf).is_file()
    }
    for name in {record.pdf for record in new.values()}:
        write_file(folder / name, gzip.compress(pdf, compresslevel=1, mtime=0))
    for path, record in new.items():
        write_file(path, msgspec.json.encode(record))
