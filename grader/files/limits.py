"""The limits on input. Each limit is well above what a class of 20,000 brings."""

from zipfile import ZipFile, ZipInfo

from problems.errors import UserError

MEGABYTE = 1_000_000
FILE_BYTES = 50 * MEGABYTE  # one file, or one workbook once unpacked
XLS_BYTES = 10 * MEGABYTE  # its rows cannot be counted without loading it
ZIP_BYTES = 200 * MEGABYTE  # all that is unpacked from a zip, and from the zips inside it
SCAN_BYTES = 2_000 * MEGABYTE  # one scan, which is read a page at a time
ZIPPED_SCAN_BYTES = 200 * MEGABYTE  # one in a zip, which is unpacked in memory
ZIPPED_SCANS_BYTES = 10_000 * MEGABYTE  # all those in a zip, which are unpacked a few at a time
SCANNED_PAGES = 20_000  # new ones in a run
ZIP_FILES = 50_000
ZIP_ENTRY = b"PK\1\2"  # counted in its directory, which zipfile takes seconds over if it is huge
FOLDER_FILES = 250_000
ANSWER_FILES = 50_000  # in one run
ZIP_DEPTH = 3
ROWS = 500_000
COLUMNS = 16_000  # Canvas gives two to each variant of a quiz
CELLS = 3_000_000  # in one file, counting the empty ones among the others
RUN_CELLS = 5_000_000
TAGS = 2_000_000  # of HTML
SUBMISSIONS = 50_000  # in one file, and different ones in one run
DECISIONS_BYTES = 10 * MEGABYTE


class TooLarge(UserError):
    """Input beyond a limit."""


def without_traceback(error: UserError) -> UserError:
    """A copy to keep, without the traceback that would keep a file's content with it."""
    return type(error)(*error.args)


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        most = f"{limit // MEGABYTE:,} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise TooLarge(f"It is too large: the limit is {most}. Split it, or leave something out.")


def check_extent(rows: int, columns: int, earlier_cells: int = 0) -> None:
    check(rows, ROWS, "rows")
    check(columns, COLUMNS, "columns")
    check(earlier_cells + rows * columns, CELLS, "cells")


def unpacked(archive: ZipFile, member: str | ZipInfo) -> bytes:
    """The member's bytes, up to its stated size, whatever it really expands to."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    with archive.open(info) as file:
        return file.read(info.file_size)
