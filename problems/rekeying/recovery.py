"""Finding a variant's drawn values again in a version 1 key, which stored only text.

A draw counts as the variant's if it gives the stored `numbers`, question and choices.
"""

import re
from collections.abc import Iterator
from itertools import islice

from problems.draft import Position
from problems.errors import UserError
from problems.file.definitions import described
from problems.file.draw_space import DrawSpace, Row
from problems.formula.evaluate import to_float
from problems.formula.tree import Value, as_list
from problems.parts.choice import ChoiceRule
from problems.problem import Problem
from problems.runtime.time_limit import time_limit
from problems.seeded_random import Stream
from problems.sheet import ChoicePart, Variant

MAX_TRIED = 20_000  # draws, for one variant


class UnrecoverableError(UserError):
    """A variant's values cannot be found again. The message is a reason, in lower case."""


def recover(problem: Problem, variant: Variant) -> tuple[Row, set[str]]:
    """A draw that fits the variant, and the names in it for which other values fit too."""
    space = DrawSpace(
        tuple(
            [row for row in axis if _may_fit(row, problem, variant)] for axis in problem.space.axes
        )
    )
    rows = list(islice(space, MAX_TRIED + 1))
    if len(rows) > MAX_TRIED:
        raise UnrecoverableError(f"more than {MAX_TRIED:,} draws would have to be tried")
    fitting = [row for row in rows if _fits(row, problem, variant)]
    if not fitting:
        raise UnrecoverableError("no draw of the stored problem gives the text that was printed")
    first = fitting[0]
    return first, {name for row in fitting for name in row if row[name] != first[name]}


def _may_fit(row: Row, problem: Problem, variant: Variant) -> bool:
    """Whether one axis's values are among those that the key lists or the question shows."""
    listed = f", {_without_checksum(variant.numbers)}, "
    for name, value in row.items():
        if name in problem.deciding:
            if f", {described({name: value})}, " not in listed:
                return False
        elif name in problem.shown and not all(each in variant.given for each in _numbers(value)):
            return False
    return True


def _without_checksum(numbers: str) -> str:
    return re.sub(r" #[0-9a-f]{8}$", "", numbers)


def _numbers(value: Value) -> Iterator[float]:
    return (to_float(item) for item in as_list(value) if not isinstance(item, str))


def _fits(row: Row, problem: Problem, variant: Variant) -> bool:
    values = problem.scope(row)
    with time_limit(problem.location):
        if problem.unmet(values):
            return False
        draft = problem.draft(values, Stream(), Position(printed=True))
        if problem.stem.fill(draft) != variant.stem:
            return False
        for rule, part in zip(problem.rules, variant.parts, strict=True):
            if rule.ask.fill(draft) != part.ask:
                return False
            if isinstance(rule, ChoiceRule) and isinstance(part, ChoicePart):
                offered = {(each.text, each.right) for each in rule.offered(draft)}
                if not all((each.text, each.right) in offered for each in part.choices):
                    return False
    return True
