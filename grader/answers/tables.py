"""Answers in a table: a row for each student, a row for each answer, or one student's lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from msgspec import structs

from grader.answers.clues import clue_in
from grader.answers.lines import read_lines
from grader.answers.paper_points import is_points, is_seal
from grader.answers.quotations import Line
from grader.answers.rows import clues_of, form_sender, roles_under, timestamp_of
from grader.answers.submission import Clue, Finding, Remark, Submission, first_few, quoted
from grader.answers.table_headings import (
    TITLE_ROWS,
    answer_columns,
    cell_name,
    identifies,
    is_label,
    is_lettered,
    is_response,
    moved_labels,
    table_shape,
    with_headings,
)
from grader.answers.written_parts import WrittenParts
from grader.files import limits
from grader.files.tables import Row, Table
from grader.students.headings import Role, Roles, heading_label

_EMPTY = ("", "NA")  # as R writes an empty cell
# What a gradebook says of a student who handed nothing in. "A" and "AB" may be choices.
_ABSENT = re.compile(
    r"\W*(ex|exc|excus(ed|ée?)|exempt(ed)?|abs|absente?|ausente|abwesend|fehlt|entschuldigt"
    r"|n[/.]?a|n/s|dns|missing|sick|ill|withdrawn|dropped"
    r"|no[ -]?(show|submission)|not (submitted|present|handed in)|did not (sit|attend|submit))\W*",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"|(comment|note|remark)s?", re.IGNORECASE)


@dataclass(frozen=True)
class _Block:
    """A row of headings and the rows under it."""

    table: Table
    written: WrittenParts
    heading: Row
    rows: Sequence[Row]
    above: Sequence[Row] = ()
    moved: frozenset[str] = frozenset()  # the labels whose columns are in doubt

    @cached_property
    def roles(self) -> Roles:
        """Each column's role. With no column of students, a first with no other role is taken."""
        roles = roles_under(self.heading.cells, self.rows)
        if not (identifies(roles) or roles[0] or heading_label(self.heading[0])):
            roles[0] = Role.STUDENT
        return roles

    @property
    def shared_clues(self) -> tuple[Clue, ...]:
        """What the lines above the headings say, such as `sheet: K7QF2M`."""
        roles = self.roles
        clues = filter(None, (clue_in(text) for _, text in _lines(self.table, self.above)))
        if identifies(roles):  # then they are a title, which can at most name a version
            return tuple(c for c in clues if c[0] not in roles and re.fullmatch("[A-Z]", c[1]))
        return tuple(clue for clue in clues if clue[1])


def read_table(table: Table, written: WrittenParts) -> Iterator[Finding] | None:
    """What the table holds, or None if it has no headings that are known."""
    blocks = _blocks(with_headings(table), written)
    return (_unless_absent(each) for block in blocks for each in _read(block)) if blocks else None


def _unless_absent(finding: Finding) -> Finding:
    """A row that only says "absent" or "EX" is as good as an empty one."""
    if isinstance(finding, Remark) or not all(map(_ABSENT.fullmatch, finding.given.values())):
        return finding
    return structs.replace(finding, answers=dict.fromkeys(finding.answers, ""))


def read_table_lines(table: Table, written: WrittenParts) -> Iterator[Finding]:
    return read_lines(_lines(table, table.rows), written)


def _lines(table: Table, rows: Sequence[Row]) -> Iterator[Line]:
    """The rows as lines. Commas are put back, so that `1a,94,358` keeps its decimal comma."""
    for row in rows:
        first, *rest = filter(None, row.cells)
        joined = ("," if table.separator == "," else " | ").join(rest)
        yield row.number, f"{first.removesuffix(':')}: {joined}" if rest else first


def _blocks(table: Table, written: WrittenParts) -> list[_Block]:
    """A block for each row of headings, since tables may be pasted one under another."""
    rows = table.rows
    first = next((index for index, row in enumerate(rows[:TITLE_ROWS]) if table_shape(row)), None)
    if first is None:
        return []
    known = {cell.casefold() for cell in rows[first].cells[:2] if cell}
    starts = [first] + [
        index
        for index, row in enumerate(rows)
        if index > first
        and known & {cell.casefold() for cell in row.cells[:2]}
        and table_shape(row)
        and not is_response(row)
    ]
    spans = pairwise([*starts, len(rows)])
    return [
        _Block(
            table,
            written,
            rows[start],
            rows[start + 1 : end],
            rows[:first],
            moved_labels(rows[first], rows[start]),
        )
        for start, end in spans
    ]


def _read(block: _Block) -> Iterator[Finding]:
    return _read_long(block) if table_shape(block.heading) == "long" else _read_wide(block)


def _read_wide(block: _Block) -> Iterator[Finding]:
    roles, shared, columns = block.roles, block.shared_clues, answer_columns(block.heading)
    last = max(column for each in columns.values() for column in each)
    # Some programs end every row but the first with a separator.
    usual = min(len(row.cells) for row in block.rows) if len(block.rows) > 2 else 0
    width = max(i for i, cell in enumerate(block.heading.cells, 1) if cell and not is_seal(cell))
    longest = max(usual, len(block.heading.cells))
    moved = dict.fromkeys(
        sorted(block.moved),
        f"Row {block.table.place(block.heading)} gives its column another heading, and may be a "
        "student's answers. Remove that row, or put this table in a file of its own.",
    )
    split = dict.fromkeys(filter(is_points, columns), "A comma may have split a cell of its row.")
    for row in block.rows:
        overlong = block.table.separator == "," and (
            any(row.cells[width:]) or len(row.cells) > longest
        )
        cells = {label: _distinct(row, each) for label, each in columns.items()}
        yield Submission(
            clues_of(row, roles) + shared,
            {label: " | ".join(texts) for label, texts in cells.items()},
            block.table.place(row),
            moved
            | (split if overlong else {})
            | {label: "It has two columns." for label, texts in cells.items() if len(texts) > 1},
            spill=row[last + 1] if len(split) < len(columns) else None,
            overlong=overlong,
            sender=form_sender(row, roles),
            timestamp=timestamp_of(row, roles),
        )
    yield from _unread_columns(block, {column for each in columns.values() for column in each})
    if early := [row for row in block.above if sum(map(bool, row.cells)) > len(columns) > 1]:
        rows = first_few([block.table.place(row) for row in early])
        yield Remark(f"Not read, being above the headings: row {rows}.")


def _distinct(row: Row, columns: list[int]) -> list[str]:
    """The different texts in these columns of the row."""
    texts = []
    for column in columns:
        if (text := row[column]) not in _EMPTY and text not in texts:
            texts.append(text)
    return texts


def _unread_columns(block: _Block, read: set[int]) -> Iterator[Remark]:
    roles = block.roles
    known = read | {i for i, role in enumerate(roles) if role not in (None, Role.ANSWER)}
    filled = {
        column: row
        for row in reversed(block.rows)
        for column, cell in enumerate(row.cells)
        if cell and column not in known
    }
    if named := [block.heading[i] for i in sorted(filled) if block.heading[i]]:
        text = f"Not read, since no part has that label: column {first_few([*map(quoted, named)])}."
        yield Remark(text, minor=True, may_be_a_part=not all(map(_COMMENT.fullmatch, named)))
    if unnamed := [column for column in sorted(filled) if not block.heading[column]]:
        last, listed = unnamed[-1], first_few([str(column + 1) for column in unnamed])
        where = f"such as {quoted(filled[last][last])} in row {block.table.place(filled[last])}"
        counter = last < min(read)  # row numbers, as R and pandas write them
        yield Remark(f"Not read: column {listed}, with no heading, {where}.", counter, not counter)


def _read_long(block: _Block) -> Iterator[Finding]:
    roles, shared = block.roles, block.shared_clues
    answer = roles.index(Role.ANSWER)
    labels = [roles.index(role) for role in (Role.PROBLEM, Role.PART) if role in roles]
    if not identifies(roles):
        lines = [(row.number, _as_line(block, row, labels, answer)) for row in block.rows]
        yield from read_lines([*_lines(block.table, block.above), *lines], block.written)
        return
    found: dict[tuple[tuple[Clue, ...], str, int], Submission] = {}
    attempts: Counter[tuple[tuple[Clue, ...], str, str]] = Counter()
    for row, clues, label in _long_rows(block, labels):
        when, sender = timestamp_of(row, roles), form_sender(row, roles)
        attempts[clues, when, label] += 1
        place = block.table.place(row)
        fresh = Submission(clues + shared, {}, place, {}, sender=sender, timestamp=when)
        submission = found.setdefault((clues, when, attempts[clues, when, label]), fresh)
        limits.check(len(found), limits.SUBMISSIONS, "submissions")
        submission.answers[label] = row[answer]
        if _is_split(block, row, answer):
            submission.answers[label] += f",{row[answer + 1]}"
            submission.doubts[label] = "A comma split it over two cells. Put it in quotes."
    yield from found.values()
    yield from _unread_columns(block, {answer, *labels})


def _long_rows(block: _Block, labels: list[int]) -> Iterator[tuple[Row, tuple[Clue, ...], str]]:
    """Each row with its clues and label.

    A merged cell names a student once, for the rows below it until a label is repeated.
    """
    above: tuple[Clue, ...] = ()
    seen: set[str] = set()
    named = set()
    for row in block.rows:
        clues, label = clues_of(row, block.roles), _long_label(row, labels)
        if clues or label in seen:
            above, seen = () if clues in named else clues, set()
        named.add(clues)
        seen.add(label)
        yield row, clues or above, label


def _long_label(row: Row, columns: list[int]) -> str:
    part = row[columns[-1]]
    text = part if is_label(part) or is_lettered(part) else "".join(row[i] for i in columns)
    return cell_name(text) or text[:50]


def _as_line(block: _Block, row: Row, labels: list[int], answer: int) -> str:
    rest = f",{row[answer + 1]}" if _is_split(block, row, answer) else ""
    return f"{_long_label(row, labels)}: {row[answer]}{rest}"


def _is_split(block: _Block, row: Row, answer: int) -> bool:
    """Whether an unquoted comma has split the answer over two cells."""
    if block.table.separator != "," or not row[answer + 1]:
        return False
    digits = row[answer][-1:].isdigit() and row[answer + 1].isdigit()
    longer = any(row.cells[len(block.heading.cells) :])
    return longer or (digits and bool(_COMMENT.fullmatch(block.heading[answer + 1])))
