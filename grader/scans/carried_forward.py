"""What a problem's later parts come to from the answers as read, and from their misreadings."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import assert_never

from grader.marking.marks import RIGHT, Mark
from grader.scans.misreadings import neighbours
from grader.scans.records import BoxReading
from problems.formula.evaluate import Compiled, compile_formula, to_float
from problems.formula.parse import parse
from problems.formula.tree import FormulaError
from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    TextPart,
    Variant,
    Verdict,
)

_SLACK_UNITS, _SLACK_SHARE = 3, 0.0005  # of the last place, and of the value

Marks = Mapping[str, Mark]  # by label


def followed_values(variant: Variant, part: NumberPart, marks: Marks) -> list[float]:
    """What the part's formulas give with the student's earlier answers."""
    return list(_results(part, _values(variant, marks, {})))


def may_hide_follow_through(
    variant: Variant, part: NumberPart, reading: BoxReading, marks: Marks
) -> bool:
    """Whether a later part that earns nothing might follow from what was really written here."""
    losing = []
    for later in losing_successors(variant, part, marks):
        if not isinstance(later, NumberPart) or marks[later.label].value is None:
            return True
        losing.append(later)
    if not losing:
        return False
    written = neighbours(reading.text) | {other.text for other in reading.others}
    for text in written:
        with suppress(ValueError):
            values = _values(variant, marks, {part.name: float(text)})
            if any(_fits(later, marks[later.label].value or 0, values) for later in losing):
                return True
    return False


def losing_successors(variant: Variant, part: Part, marks: Marks) -> Iterator[Part]:
    """The later parts that can follow from this one, and are answered but not right."""
    used = {part.name}
    for later in variant.parts:
        verdict = marks[later.label].verdict
        if used.isdisjoint(_names(later)):
            continue
        if verdict is Verdict.BLANK:
            used.add(later.name)  # what it implies is carried on
        elif verdict not in RIGHT:
            yield later


def _fits(part: NumberPart, answer: float, values: Mapping[str, float]) -> bool:
    slack = _SLACK_UNITS / 10**part.places + _SLACK_SHARE * abs(answer) + part.leeway
    return any(abs(result - answer) <= slack for result in _results(part, values))


def _values(variant: Variant, marks: Marks, instead: Mapping[str, float]) -> dict[str, float]:
    """The number parts by name. A blank stands for what the earlier answers imply."""
    values: dict[str, float] = {}
    for part in variant.parts:
        if isinstance(part, NumberPart):
            value = instead.get(part.name, marks[part.label].value)
            values[part.name] = (
                next(_results(part, values), part.answer) if value is None else value
            )
    return values


def _results(part: NumberPart, values: Mapping[str, float]) -> Iterator[float]:
    for formula in part.follow:
        for run in _compiled(formula):
            with suppress(FormulaError):
                yield to_float(run(values))


@lru_cache(maxsize=1024)
def _compiled(formula: str) -> tuple[Compiled, Compiled]:
    tree = parse(formula)
    return compile_formula(tree), compile_formula(tree, tables=True)


def _names(part: Part) -> list[str]:
    """Every word in the formulas by which the part follows from others."""
    match part:
        case NumberPart() | FormulaPart():
            formulas = part.follow
        case ChoicePart():
            formulas = tuple(choice.follow or "" for choice in part.choices)
        case TextPart() | RubricPart():
            formulas = ()
        case _:
            assert_never(part)
    return re.findall(r"\w+", " ".join(formulas))
