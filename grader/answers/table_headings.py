"""Finding the headings of an answer table, and the columns that hold answers."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest
from string import ascii_lowercase
from typing import Literal

from grader.answers.clues import clue_in
from grader.answers.paper_points import is_points_heading, points_name
from grader.files.tables import Row, Table
from grader.students.headings import IDENTITY, LABEL, Role, Roles, heading_label, role_of, roles_of
from problems.exam.settings import MAX_PROBLEMS

TITLE_ROWS = 30  # the most that may stand above the headings
_TIME_OR_EMAIL = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*|.*\d:\d\d:\d\d.*|\S+@\S+")


def with_headings(table: Table) -> Table:
    """The table with one row of headings, where they were missing, in two rows or down its side."""
    rows = table.rows
    if len(rows) < 2:
        return table
    for index, pair in enumerate(pairwise(rows[:TITLE_ROWS])):
        if joined := _joined_headings(*pair):
            return replace(table, rows=[*rows[:index], joined, *rows[index + 2 :]])
        if table_shape(pair[0]):  # the rows from here on are students'
            break
    if all(len(row.cells) >= 3 and is_label(row[1]) for row in rows):
        return replace(table, rows=[Row(0, ("student", "part", "answer")), *rows])
    start = next((i for i, row in enumerate(rows[:TITLE_ROWS]) if not _is_title(row)), 0)
    if _is_transposed(*rows[start : start + TITLE_ROWS]):
        columns = zip_longest(*(row.cells for row in rows[start:]), fillvalue="")
        return replace(table, rows=[*rows[:start], *(Row(*each) for each in enumerate(columns, 1))])
    return table


def _is_title(row: Row) -> bool:
    return not (any(row.cells[1:]) or clue_in(row[0]))


def _is_transposed(top: Row, *under: Row) -> bool:
    """Whether students run across the top, and labels down the side.

    Both edges are looked at, since IDs such as `P01`, `101` and `12A` pass for labels.
    """
    across = [cell for cell in top.cells[1:] if cell]
    if len(across) < 2 or role_of(top[0]) not in IDENTITY:
        return False
    side = [row[0] for row in under if role_of(row[0]) is None or is_label(row[0])][:3]
    if _is_possible_label(top[1]):
        return "1a" in side and not any(map(is_lettered, across))
    parts = sum(is_lettered(cell) and is_label(cell) for cell in across)
    is_upright = table_shape(top) and (role_of(top[1]) or 2 * parts > len(across))
    return any(map(is_label, side)) and not is_upright


def _is_possible_label(cell: str) -> bool:
    label = heading_label(cell)
    return label is not None and int(re.sub(r"\D", "", label)) <= MAX_PROBLEMS


def is_lettered(cell: str) -> bool:
    return (heading_label(cell) or "")[-1:].isalpha()


def _joined_headings(upper: Row, lower: Row) -> Row | None:
    """One row for "Problem 1" in a merged cell, above "a" and "b"."""
    if lower[0] and role_of(lower[0]) is None:  # a student, whose letters are choices
        return None
    cells, problem, letters, spans = [], "", "", False
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        if above and heading_label(above) != problem:
            problem, letters = heading_label(above) or "", ""
        letter = below.lower().removeprefix("part").strip("(). ")
        if problem.isdigit() and len(letter) == 1:
            letters += letter
            if not ascii_lowercase.startswith(letters):
                return None
            below, spans = problem + letter, spans or len(letters) > 1
        cells.append(below or above)
    return Row(lower.number, tuple(cells)) if spans else None


def is_label(cell: str) -> bool:
    return bool(LABEL.fullmatch(cell)) and not cell.isdigit()


def identifies(roles: Roles) -> bool:
    """Whether some column says who the student is."""
    return any(role in IDENTITY for role in roles)


def table_shape(row: Row) -> Literal["long", "wide"] | None:
    """The shape that a row of headings gives: a row for each answer (long) or student (wide)."""
    roles = roles_of(row.cells)
    if Role.ANSWER in roles and (Role.PART in roles or Role.PROBLEM in roles):
        return "long"
    labels = [label for cell in row.cells if (label := heading_label(cell))]
    lettered = sum(map(is_lettered, labels))
    if (identifies(roles) or Role.TIME in roles) and (lettered or len(labels) > 2):
        return "wide"
    return "wide" if lettered > 1 and all(map(is_label, filter(None, row.cells[1:]))) else None


def is_response(row: Row) -> bool:
    """Whether the row is a form's response, which has a time or an email whatever was typed."""
    return any(
        _TIME_OR_EMAIL.fullmatch(cell[:100]) for cell in row.cells if not heading_label(cell)
    )


def moved_labels(first: Row, later: Row) -> frozenset[str]:
    """The labels that a later heading puts in other columns, if it could be a student's answers."""
    before, after = answer_columns(first), answer_columns(later)
    roles = zip_longest(roles_of(first.cells), roles_of(later.cells))
    if any(one is not other for one, other in roles):
        return frozenset()
    return frozenset(label for label in before.keys() & after if before[label] != after[label])


def cell_name(heading: str) -> str | None:
    """The name that a submission gives the cells under a heading: a label, or `1a points`."""
    label = heading_label(heading)
    return points_name(label) if label and is_points_heading(heading) else label


def answer_columns(heading: Row) -> dict[str, list[int]]:
    """Each label's columns. "1a" is the answer where "1a working" stands beside it.

    A column of points has a name of its own, which no part has.
    """
    found: dict[str, list[int]] = {}
    for column, cell in enumerate(heading.cells):
        if name := cell_name(cell):
            found.setdefault(name, []).append(column)
    return {
        label: [column for column in columns if is_label(heading[column])] or columns
        for label, columns in found.items()
    }
