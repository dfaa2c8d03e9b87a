"""The `[data]` of a problem file: columns shown as a table, or handed out as a CSV file."""

import csv
import io
from collections.abc import Iterator, Sequence

from problems.draft import Draft
from problems.file.definitions import Definitions, Formula, Scope, check_name
from problems.file.header import Keys, Table, Written
from problems.file.location import Location
from problems.file.typography import marked, shared_places
from problems.formula.arithmetic import whole
from problems.formula.rounding import fixed
from problems.formula.tree import FormulaError, Value, as_list
from problems.runtime.time_limit import check_time
from problems.sheet import DataFile, data_file_name

DATA_FILTERS = ("table", "across", "file")
MAX_COLUMNS = 100
_LINE = 72  # characters of a table that runs across the page
_PADDING = 3  # characters between its cells
_FORMULA_SIGNS = ("=", "+", "-", "@")  # a spreadsheet would run a cell that starts with one

Column = tuple[str, Sequence[Value]]  # its heading and its values


class SplitKeys(Keys, frozen=True, kw_only=True):
    """One list cut into numbered columns, as R's `matrix(values, ncol = columns)` does."""

    values: Written
    columns: Written


class DataRule:
    """One `[data.NAME]`, with a formula for each column."""

    def __init__(
        self, name: str, data: object, location: Location, definitions: Definitions
    ) -> None:
        check_name(name, location)
        self._name, self._location = name, location
        self._columns: list[tuple[str, Formula, Formula | None]] = []
        table: Table = location.read(data, dict)
        if not 1 <= len(table) <= MAX_COLUMNS:
            raise location.error(
                f'give it 1 to {MAX_COLUMNS} columns, each as heading = "formula".'
            )
        for heading, written in table.items():
            here, count = location.at(heading), None
            if isinstance(written, dict):
                keys = here.read(written, SplitKeys)
                written, count = keys.values, definitions.formula(keys.columns, here)
            formula = definitions.formula(written, here)
            if secret := definitions.reach(formula.tree) & definitions.parts:
                raise here.error(f"this would show the answer to part '{min(secret)}'.")
            self._columns.append((heading, formula, count))

    def show(self, how: str, draft: Draft) -> str:
        """A Markdown table or, for "file", the name of the CSV file that the variant then has."""
        columns = list(self._split(draft.values))
        if len(lengths := {len(values) for _, values in columns}) > 1:
            raise self._location.error(
                f"its columns differ in length: {min(lengths)} and {max(lengths)}."
            )
        cells = [[heading, *self._cells(heading, values)] for heading, values in columns]
        if how == "file":
            if self._name not in draft.files:
                draft.files[self._name] = self._file(columns, cells)
            return draft.files[self._name].name
        if how == "table":
            return _markdown(list(zip(*cells, strict=True)))
        return "\n\n".join(map(_markdown, _blocks(cells)))

    def _split(self, values: Scope) -> Iterator[Column]:
        for heading, formula, count in self._columns:
            items = as_list(formula.value(values))
            if count is None:
                yield heading, items
                continue
            try:
                width = whole(count.value(values), MAX_COLUMNS, "`columns`")
            except FormulaError as error:
                raise count.fault(str(error), values) from None
            if not width or len(items) % width:
                raise count.fault(f"{len(items)} values do not fill {width} columns", values)
            rows = len(items) // width
            for index in range(width):
                yield f"{heading}{index + 1}", items[index * rows : (index + 1) * rows]

    def _cells(self, heading: str, values: Sequence[Value]) -> list[str]:
        """Every digit of each number, so that the answers follow from what is shown."""
        check_time()
        numbers = [each for each in values if not isinstance(each, str | tuple)]
        if (places := shared_places(numbers)) is None:
            raise self._location.at(heading).error(
                "its values have digits that cannot be shown. Round them in [sample] or [let], "
                "and work the answers from the rounded values."
            )
        return [str(v) if isinstance(v, str | tuple) else fixed(v, places) for v in values]

    def _file(self, columns: list[Column], cells: list[list[str]]) -> DataFile:
        for heading, values in columns:
            if any(isinstance(v, str) and v.startswith(_FORMULA_SIGNS) for v in (heading, *values)):
                raise self._location.at(heading).error(
                    "a spreadsheet would take text that starts with =, +, - or @ for a formula."
                )
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(zip(*cells, strict=True))
        return DataFile(data_file_name(self._name, text.getvalue().encode()), text.getvalue())


def _blocks(rows: list[list[str]]) -> Iterator[list[list[str]]]:
    """Long rows cut into equal pieces that fit the page, each led by the rows' headings."""
    count, lead = len(rows[0]) - 1, max(len(row[0]) for row in rows)
    widest = max((len(cell) for row in rows for cell in row[1:]), default=0)
    fitting = max((_LINE - min(lead, _LINE // 3)) // (widest + _PADDING), 1)
    pieces = max(-(-count // fitting), 1)
    size = max(-(-count // pieces), 1)
    for start in range(1, count + 1, size):
        yield [[row[0], *row[start : start + size]] for row in rows]


def _markdown(rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        shown = (marked(c) if c[:1] == "-" else c.replace("|", r"\|") for c in cells)
        return f"| {' | '.join(' '.join(cell.split()) for cell in shown)} |"

    return "\n".join([line(rows[0]), "|--:" * len(rows[0]) + "|", *map(line, rows[1:])])
