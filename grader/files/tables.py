"""Tables of text, read from CSV, TSV and workbooks, and written as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.files import limits
from grader.files.text import decode
from grader.files.workbooks import is_workbook, worksheets
from problems.sheet import Record

# What a spreadsheet would run, and the two ways in which exports keep a cell as text.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_KEPT_AS_TEXT = re.compile(r"""'(?=[=+\-@\d])(.*)|="(.*)\"""", re.DOTALL)
_UNUSUAL = re.compile("['=\ufeff\u200b]")  # in a row whose cells need more than a trim
_QUOTED = re.compile(r'"[^"]*"')
_COMMA_IN_A_CELL = re.compile(r"(?<=\d),(?=\d)|, ")  # as in `94,3` and `Lee, Ann`
_SAMPLE = 4_000  # characters


class Row(Record, frozen=True):
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]  # without the empty ones
    title: str = ""  # the worksheet's name, where a workbook has several
    separator: str = ""  # of a text file

    def place(self, row: Row) -> str:
        return f"{self.title}!{row.number}" if self.title else str(row.number)


def read_tables(content: bytes) -> list[Table]:
    """The file's tables. Its content decides its kind: Blackboard calls a text file `.xls`."""
    if not is_workbook(content):
        return [text_table(decode(content))]
    sheets = {name: [*rows_of(enumerate(cells, 1))] for name, cells in worksheets(content).items()}
    filled = {name: rows for name, rows in sheets.items() if rows}
    return [Table(rows, name if len(filled) > 1 else "") for name, rows in filled.items()]


def text_table(text: str) -> Table:
    separator = _separator(text)
    return Table([*rows_of(_within_limits(text, separator))], separator=separator)


def html_table(text: str) -> Table:
    """The table in what `html_text` gives. Tabs part its cells, and a quotation mark is text."""
    if "\t" not in text:  # the page has no table, but CSV may have been pasted into it
        return text_table(text)
    return Table([*rows_of(_within_limits(text, "\t", has_quoting=False))], separator="\t")


def _within_limits(
    text: str, separator: str, *, has_quoting: bool = True
) -> Iterator[tuple[int, list[str]]]:
    limits.check(text.count("\n"), limits.ROWS, "rows")
    limits.check(text.count(separator) + text.count("\n"), limits.CELLS, "cells")
    lines = re.findall(".*\n|.+", text)
    unquoted = enumerate((line.split(separator) for line in lines), 1)
    for record in _records(lines, separator) if has_quoting else unquoted:
        limits.check(len(record[1]), limits.COLUMNS, "columns")
        yield record


def _separator(text: str) -> str:
    """The separator that splits the most lines. A comma that may belong to a cell counts half.

    `csv.Sniffer` needs rows of one length, which title lines and skipped answers do not give.
    """
    sample = _QUOTED.sub("x", text[:_SAMPLE])
    lines = sample.split("\n") + _COMMA_IN_A_CELL.sub("x", sample).split("\n")

    def evidence(separator: str) -> float:
        """A line of n cells adds 1 - 1/n, so that no one line outweighs the others."""
        return sum(1 - 1 / len(line.split(separator)) for line in lines)

    return max(",;\t", key=evidence)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered CSV rows. A quotation mark that is never closed affects only its own line."""
    done = 0
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            yield done + 1, lines[done].split(separator)
            done += 1


def rows_of(records: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    """The rows that are not empty, with their cells trimmed."""
    for number, cells in records:
        tidy = _plain if _UNUSUAL.search("".join(cells)) else str.strip
        if any(plain := tuple(map(tidy, cells))):
            yield Row(number, plain)


def _plain(cell: str) -> str:
    text = cell.strip().strip("\ufeff\u200b")
    kept = text.startswith(("'", "=")) and _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] or kept[2] if kept else text


def csv_bytes(rows: Iterable[Iterable[str]], *, for_excel: bool = True) -> bytes:
    """CSV in which no cell is a formula. Without a byte-order mark, Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out).writerows(
        ["'" + cell if _FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    text = out.getvalue()
    return text.encode("utf-8-sig" if for_excel and not text.isascii() else "utf-8")
