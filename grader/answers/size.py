"""How much an answer file holds, known before the time is spent that reading it takes."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, tee
from operator import itemgetter

from grader.answers.lines import is_filled_blank
from grader.answers.responses import read_responses
from grader.answers.tables import Shape, shape
from grader.files import limits
from grader.files.glance import RawRows
from grader.files.tables import Table, rows_of, skim_text
from grader.files.text import decode, html_sketch, is_page
from grader.files.workbooks import is_workbook, skim_worksheets
from grader.students.headings import IDENTITY, Role, Roles, role_of
from problems.exam.codes import CODE_SHAPE

_TOP = 60  # rows, which is enough for any titles, the headings and a sample under them
_AFTER_FIELD = r"[:=,;\t|]"
_FIELD = re.compile(rf"\n([^\n:=,;\t|]{{1,40}}+){_AFTER_FIELD}")
_COMMONEST_FIELDS = 20
_CODE = re.compile(rf"\n(?:sheet(?: code)? )?{CODE_SHAPE}(?=\n)", re.IGNORECASE)

# Of one submission: a hash that a copy of it in another file shares, and how many cells it fills.
Size = tuple[int, int]


def check_count(submissions: int) -> None:
    limits.check(submissions, limits.SUBMISSIONS, "submissions")


def measure(content: bytes) -> list[Size]:
    """Roughly the file's submissions, erring low. A file that is beyond a limit is refused."""
    if is_workbook(content):
        return _within_limit(map(_submissions, skim_worksheets(content, _suffices)))
    text = decode(content)
    if page := is_page(text):
        text = html_sketch(text)
    limits.check(text.count("\n"), limits.ROWS, "rows")
    if is_filled_blank(text):
        return _within_limit([_pasted(text)])
    rows = (line.split("\t") for line in text.split("\n") if line) if page else skim_text(text)
    first, rows = _first_shape(rows)
    if not first:
        sizes = _within_limit([_pasted(text)])
        deque(rows, maxlen=0)  # for the limits on a table
        return sizes
    if first.heading.number == 1 and (heading := re.match(r".+\n", text)):
        check_count(text.count(heading[0]))  # pasted tables are sooner counted by their headings
    return _within_limit([_under(first, rows)])


def _within_limit(tables: Iterable[Iterable[Size]]) -> list[Size]:
    sizes = [*islice(chain.from_iterable(tables), limits.SUBMISSIONS + 1)]
    check_count(len(sizes))
    return sizes


def _suffices(rows: RawRows, sample: RawRows) -> bool:
    """Where each student has many rows, a few show them all, but for one who is cut short."""
    first, rows = _first_shape(rows)
    if not (first and first.roles):
        return False
    return len([*_submissions(sample)]) >= len([*_submissions(rows)]) - 1


def _pasted(text: str) -> Iterator[Size]:
    """Files pasted one after another each have a line that says whose they are."""
    lines = f"\n{text}\n"
    fields = Counter(map(str.lower, _FIELD.findall(lines))).most_common(_COMMONEST_FIELDS)
    owners = _CODE.findall(lines)
    for field, count in fields:
        if count > len(owners) and role_of(field) in IDENTITY:
            owners = re.findall(rf"(?i)\n{re.escape(field)}{_AFTER_FIELD}(.{{0,60}})", lines)
    return ((hash(owner), 1) for owner in owners)


def _first_shape(rows: RawRows) -> tuple[Shape | None, RawRows]:
    """And the rows again, from the first."""
    ahead, rows = tee(rows)
    top = Table([*islice(rows_of(enumerate(ahead, 1)), _TOP)])
    return Shape(top.rows[0], None) if read_responses(top) else shape(top), rows


def _submissions(rows: RawRows) -> Iterator[Size]:
    first, rows = _first_shape(rows)
    if first:
        return _under(first, rows)
    lines = ("\t".join(islice(filter(None, cells), 2)) for cells in rows)
    return _pasted("\n".join(lines))


def _under(first: Shape, rows: RawRows) -> Iterator[Size]:
    """Tables pasted one under another each bring their own headings."""
    column, word = next((i, cell.lower()) for i, cell in enumerate(first.heading.cells) if cell)
    shape_of = cache(lambda cells: shape(Table([*rows_of([(0, cells)])])))
    following, rows = [first], islice(rows, first.heading.number, None)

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


def _filled(rows: RawRows) -> Iterator[Size]:
    for cells in rows:
        if text := "".join(cells).strip():
            yield hash(text), len(cells) - cells.count("")


def _attempts(roles: Roles, rows: RawRows) -> Iterator[Size]:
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
                yield hash((student, attempt)), 1


def _text_in(columns: list[int]) -> Callable[[Sequence[str]], str]:
    if not columns:
        return lambda _: ""
    pick = itemgetter(*columns)
    return pick if len(columns) == 1 else lambda cells: "".join(pick(cells))
