"""How much an answer file holds, known before the time is spent that reading it takes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat, tee
from operator import itemgetter
from typing import NamedTuple

from grader.answers.lines import is_filled_blank
from grader.answers.responses import read_responses
from grader.answers.tables import Shape, shape
from grader.files import limits
from grader.files.glance import RawRows
from grader.files.tables import Table, rows_of, skim_text
from grader.files.text import decode, html_sketch, is_page
from grader.files.workbooks import is_workbook, skim_worksheets
from grader.headings import IDENTITY, Role, Roles, role_of
from problems.codes import CODE_SHAPE

_TOP = 60  # rows, which is enough for any titles, the headings and a sample under them
_FIELD = re.compile(r"\n([^\n:=,;\t|]{1,40}+)[:=,;\t|]")
_COMMONEST_FIELDS = 20
_CODE = re.compile(rf"\n(?:sheet(?: code)? )?{CODE_SHAPE}(?=\n)", re.IGNORECASE)


class Size(NamedTuple):
    submissions: int
    cells: int  # in full only where each submission is one row


def check_count(submissions: int) -> None:
    limits.check(submissions, limits.SUBMISSIONS, "submissions")


def measure(content: bytes) -> Size:
    """About what the file holds, erring low. One that is beyond a limit is refused."""
    if is_workbook(content):
        return _in_tables(skim_worksheets(content, _suffices))
    text = decode(content)
    if page := is_page(text):
        text = html_sketch(text)
    limits.check(text.count("\n"), limits.ROWS, "rows")
    check_count(pasted := _pasted(text))
    if is_filled_blank(text):
        return Size(pasted, 0)
    rows = (line.split("\t") for line in text.split("\n") if line) if page else skim_text(text)
    return max(Size(pasted, 0), _in_tables([rows]))


def _in_tables(tables: Iterable[RawRows]) -> Size:
    widths = [*islice(chain.from_iterable(map(_submissions, tables)), limits.SUBMISSIONS + 1)]
    check_count(len(widths))
    return Size(len(widths), sum(widths))


def _suffices(rows: RawRows, sample: RawRows) -> bool:
    """Where each student has many rows, a few show them all, but for one who is cut short."""
    first, rows = _first_shape(rows)
    if not (first and first.roles):
        return False
    return len([*_submissions(sample)]) >= len([*_submissions(rows)]) - 1


def _pasted(text: str) -> int:
    """Files pasted one after another each have a line that says whose they are."""
    lines = f"\n{text}\n"
    fields = Counter(map(str.lower, _FIELD.findall(lines))).most_common(_COMMONEST_FIELDS)
    counts = [count for field, count in fields if role_of(field) in IDENTITY]
    return max([*counts, len(_CODE.findall(lines))])


def _first_shape(rows: RawRows) -> tuple[Shape | None, RawRows]:
    """And the rows again, from the first."""
    ahead, rows = tee(rows)
    top = Table([*islice(rows_of(enumerate(ahead, 1)), _TOP)])
    return Shape(top.rows[0], None) if read_responses(top) else shape(top), rows


def _submissions(rows: RawRows) -> Iterable[int]:
    """The width of each submission in a table."""
    first, rows = _first_shape(rows)
    if first:
        return _under(first, islice(rows, first.heading.number, None))
    lines = ("\t".join(islice(filter(None, cells), 2)) for cells in rows)
    return repeat(1, _pasted("\n".join(lines)))


def _under(first: Shape, rows: RawRows) -> Iterator[int]:
    """Tables pasted one under another each bring their own headings."""
    column, word = next((i, cell.lower()) for i, cell in enumerate(first.heading.cells) if cell)
    shape_of = cache(lambda cells: shape(Table([*rows_of([(0, cells)])])))
    following = [first]

    def own_rows() -> RawRows:
        for cells in rows:
            starts_alike = len(cells) > column and cells[column].strip().lower() == word
            if starts_alike and (found := shape_of(tuple(cells))):
                following.append(found)
                return
            yield cells

    while following:
        roles = following.pop().roles
        yield from _attempts(roles, own_rows()) if roles else _filled(own_rows())


def _filled(rows: RawRows) -> Iterator[int]:
    return (len(cells) for cells in rows if "".join(cells).strip())


def _attempts(roles: Roles, rows: RawRows) -> Iterator[int]:
    """In a table with a row for each answer, a part that is answered again starts a submission."""
    clues = [column for column, role in enumerate(roles) if role in IDENTITY]
    labels = [column for column, role in enumerate(roles) if role in (Role.PROBLEM, Role.PART)]
    whose, part, width = _text_in(clues), _text_in(labels), max(clues + labels) + 1
    answered: dict[str, dict[str, int]] = defaultdict(dict)
    attempts: dict[str, int] = defaultdict(int)
    student = ""
    for row in rows:
        cells = row if len(row) >= width else [*row, *[""] * width]
        if label := part(cells).strip():
            student = whose(cells).strip() or student  # a merged cell names them once
            own = answered[student]
            own[label] = attempt = own.get(label, 0) + 1
            if attempt > attempts[student]:
                attempts[student] = attempt
                yield 1


def _text_in(columns: list[int]) -> Callable[[Sequence[str]], str]:
    if not columns:
        return lambda _: ""
    pick = itemgetter(*columns)
    return pick if len(columns) == 1 else lambda cells: "".join(pick(cells))
