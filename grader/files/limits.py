"""How much input is read. Each limit is well above what a class of 20,000 brings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from zipfile import ZipFile, ZipInfo

from problems.errors import UserError

MEGABYTE = 1_000_000
FILE_BYTES = 50 * MEGABYTE  # one file, or one workbook once unpacked
XLS_BYTES = 10 * MEGABYTE  # its rows cannot be counted without loading it
ZIP_BYTES = 200 * MEGABYTE  # all that is unpacked from a zip, and from the zips inside it
ZIP_FILES = 50_000
ZIP_ENTRY = b"PK\1\2"  # counted in its directory, which zipfile takes seconds over if it is huge
FOLDER_FILES = 250_000
ANSWER_FILES = 50_000  # among those
ZIP_DEPTH = 3
ROWS = 500_000
COLUMNS = 2_000
CELLS = 3_000_000  # in one file, counting the empty ones among the others
TAGS = 2_000_000  # of HTML
SUBMISSIONS = 50_000  # in one file
GRADED = SUBMISSIONS  # students, so that no one file, zip or folder is found too large only then
DECISIONS_BYTES = 10 * MEGABYTE

RawRows = Iterator[Sequence[str]]  # of one table, untrimmed, and perhaps empty
# Given the most rows that a file can have, and each of its tables as the rows are come to, it may
# refuse the file before the time is spent that reading all of it takes.
Vet = Callable[[int, Iterable[RawRows]], None]


class TooLarge(UserError):
    """Input beyond a limit."""


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        most = f"{limit // MEGABYTE} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise TooLarge(f"It is too large: the limit is {most}. Split it, or leave something out.")


def check_extent(rows: int, columns: int, earlier_cells: int = 0) -> None:
    check(rows, ROWS, "rows")
    check(columns, COLUMNS, "columns")
    check(earlier_cells + rows * columns, CELLS, "cells")


def unpacked(archive: ZipFile, member: str | ZipInfo) -> bytes:
    """No more than its stated size, whatever it really expands to."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    with archive.open(info) as file:
        return file.read(info.file_size)
