"""Refusing a file of too many submissions, before the time is spent that reading them takes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter

from grader.answers.responses import read_responses
from grader.answers.tables import Shape, shape
from grader.files import limits
from grader.files.tables import Table, rows_of
from grader.headings import IDENTITY, Role, Roles, role_of

_TOP = 60  # rows, which is enough for any titles, the headings and a sample under them
_FIELD = re.compile(r"\n([^\n:=,;\t|]{1,40}+)[:=,;\t|][^\n,;\t]*+[,;\t]*+(?=\n)")


def check_count(submissions: int) -> None:
    limits.check(submissions, limits.SUBMISSIONS, "submissions")


@dataclass
class Tally:
    """A vet for the tables of one file."""

    submissions: int = 0  # in its earlier tables, at least

    def __call__(self, filled: int, rows: Iterator[Sequence[str]]) -> None:
        if filled <= limits.SUBMISSIONS // 50:  # quick enough to read
            return
        top = Table([*islice(rows_of(enumerate(rows, 1)), _TOP)])
        found = Shape(1, None) if read_responses(top) else shape(top)
        if found and not found.roles:
            self.submissions += filled - found.spare_rows
            check_count(self.submissions)
        elif found and found.roles and filled > limits.SUBMISSIONS:
            under = (row.cells for row in top.rows[found.spare_rows :])
            _check_answers(found.roles, chain(under, rows))


def _check_answers(roles: Roles, rows: Iterable[Sequence[str]]) -> None:
    """A part that a student answers again starts another submission."""
    who = next((column for column, role in enumerate(roles) if role in IDENTITY), None)
    if who is None:
        return
    columns = [column for column, role in enumerate(roles) if role in (Role.PROBLEM, Role.PART)]
    whose_and_what, width = itemgetter(who, *columns), max(who, *columns)
    attempts: dict[object, int] = {}
    submissions = set()
    for cells in rows:
        if len(cells) > width and cells[who].strip():
            answer = whose_and_what(cells)
            attempts[answer] = attempts.get(answer, 0) + 1
            submissions.add((cells[who], attempts[answer]))
            check_count(len(submissions))


def check_lines(text: str) -> None:
    """Files pasted one after another each have a line that says whose they are."""
    if text.count("\n") <= limits.SUBMISSIONS:
        return
    for field, count in Counter(_FIELD.findall("\n" + text)).items():
        if count > limits.SUBMISSIONS and role_of(field) in IDENTITY:
            check_count(count)
