"""Whether misreading a box could cost a later part of its problem its follow-through."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import assert_never

from grader.marking.marks import RIGHT, Mark
from grader.scans.misreadings import decimals, edit_distance, one_edit_away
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

# How far an answer may be from a result and still follow from it. This is looser than marking is.
_SLACK_UNITS, _SLACK_SHARE = 3, 0.0005  # units of the last place, and a share of the answer

Marks = Mapping[str, Mark]  # by label


def followed_values(variant: Variant, part: NumberPart, marks: Marks) -> list[float]:
    """What the part's formulas give with the student's earlier answers."""
    return list(_results(part, _values(variant, marks, {})))


def may_hide_follow_through(
    variant: Variant, part: NumberPart, reading: BoxReading, marks: Marks
) -> bool:
    """Whether a later part that is not right might follow from what was really written here."""
    dependants = []
    for later in wrong_dependants(variant, part, marks):
        if not isinstance(later, NumberPart) or marks[later.label].value is None:
            return True  # only a number can be tried against each misreading
        dependants.append(later)
    if not dependants:
        return False
    others = set(decimals(each.text for each in reading.others))
    for written in others.union(decimals(one_edit_away(reading.text))):
        values = _values(variant, marks, {part.name: float(written)})
        # If the recogniser itself offers this reading, the later box may be misread as well.
        edits = 1 if written in others else 0
        if any(_follows(later, marks[later.label], values, edits) for later in dependants):
            return True
    return False


def wrong_dependants(variant: Variant, part: Part, marks: Marks) -> Iterator[Part]:
    """The later parts that can follow from this one, and are answered but not right."""
    used = {part.name}
    for later in variant.parts:
        verdict = marks[later.label].verdict
        if used.isdisjoint(_formula_words(later)):
            continue
        if verdict is Verdict.BLANK:
            used.add(later.name)  # the value that a blank implies passes on to later parts
        elif verdict not in RIGHT:
            yield later


def _follows(part: NumberPart, mark: Mark, values: Mapping[str, float], edits: int) -> bool:
    """Whether the part's answer follows from the values, or is within so many edits of doing so."""
    answer = mark.value or 0
    slack = _SLACK_UNITS / 10**part.places + _SLACK_SHARE * abs(answer) + part.leeway
    return any(
        abs(result - answer) <= slack
        or edit_distance(mark.typed, f"{result:.{part.places}f}") <= edits
        for result in _results(part, values)
    )


def _values(variant: Variant, marks: Marks, instead: Mapping[str, float]) -> dict[str, float]:
    """Each number part's value by name, `instead` first. A blank has what earlier ones imply."""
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
    """The formula, to be worked exactly and by the printed tables."""
    tree = parse(formula)
    return compile_formula(tree), compile_formula(tree, tables=True)


def _formula_words(part: Part) -> list[str]:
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
