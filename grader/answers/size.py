"""Refusing a file of too many submissions, before the time is spent that reading them takes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, tee
from operator import itemgetter

from grader.answers.responses import read_responses
from grader.answers.tables import Shape, shape
from grader.files import limits
from grader.files.limits import RawRows
from grader.files.tables import Table, rows_of
from grader.files.text import html_sketch
from grader.headings import IDENTITY, Role, Roles, role_of
from problems.codes import CODE_SHAPE

_TOP = 60  # rows, which is enough for any titles, the headings and a sample under them
_FIELD = re.compile(r"\n([^\n:=,;\t|]{1,40}+)[:=,;\t|]")
_COMMONEST_FIELDS = 20
_CODE = re.compile(rf"\n(?:sheet(?: code)? )?{CODE_SHAPE}(?=\n)", re.IGNORECASE)


def check_count(submissions: int) -> None:
    limits.check(submissions, limits.SUBMISSIONS, "submissions")


def check_tables(most_rows: int, tables: Iterable[RawRows]) -> None:
    if most_rows > limits.SUBMISSIONS:
        submissions = chain.from_iterable(map(_submissions, tables))
        check_count(sum(1 for _ in islice(submissions, limits.SUBMISSIONS + 1)))


def check_lines(text: str) -> None:
    lines = text.count("\n")
    limits.check(lines, limits.ROWS, "rows")
    if lines > limits.SUBMISSIONS:
        check_count(_pasted(text))


def check_page(html: str) -> None:
    tags = html.count("<")
    limits.check(tags, limits.TAGS, "HTML tags")
    if tags > limits.SUBMISSIONS:
        text = html_sketch(html)
        check_lines(text)
        rows = text.split("\n")
        check_tables(len(rows), [(row.split("\t") for row in rows if row)])


def _pasted(text: str) -> int:
    """Files pasted one after another each have a line that says whose they are."""
    lines = f"\n{text}\n"
    fields = Counter(map(str.lower, _FIELD.findall(lines))).most_common(_COMMONEST_FIELDS)
    counts = [count for field, count in fields if role_of(field) in IDENTITY]
    return max([*counts, len(_CODE.findall(lines))])


def _submissions(rows: RawRows) -> Iterable[object]:
    """Something for each submission in a table."""
    ahead, rows = tee(rows)
    top = Table([*islice(rows_of(enumerate(ahead, 1)), _TOP)])
    del ahead  # or every row would be kept for it
    first = Shape(top.rows[0], None) if read_responses(top) else shape(top)
    if first:
        return _under(first, islice(rows, first.heading.number, None))
    return range(_pasted("\n".join("\t".join(islice(filter(None, cells), 2)) for cells in rows)))


def _under(first: Shape, rows: RawRows) -> Iterator[object]:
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


def _filled(rows: RawRows) -> Iterator[str]:
    return filter(str.strip, map("".join, rows))


def _attempts(roles: Roles, rows: RawRows) -> Iterator[object]:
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
                yield student


def _text_in(columns: list[int]) -> Callable[[Sequence[str]], str]:
    if not columns:
        return lambda _: ""
    pick = itemgetter(*columns)
    return pick if len(columns) == 1 else lambda cells: "".join(pick(cells))
