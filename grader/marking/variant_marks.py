"""What each answer to a problem earns."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import assert_never

from grader.marking.choice_marks import mark_choice
from grader.marking.follow_through import Carried, implied
from grader.marking.formula_marks import mark_formula
from grader.marking.marks import Mark
from grader.marking.number_marks import mark_number
from grader.typed import FormulaError, is_blank
from problems.exam.settings import Credits
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, Variant, Verdict


def mark_script(
    variants: Iterable[Variant],
    typed: Mapping[str, str],
    credits: Credits,
    *,
    from_lms: bool = False,
    credited: Container[str] = (),
) -> tuple[Mark, ...]:
    """A mark for every part of one student's problems, in their order."""
    return tuple(
        mark
        for variant in variants
        for mark in mark_variant(variant, typed, credits, from_lms=from_lms, credited=credited)
    )


def mark_variant(
    variant: Variant,
    typed: Mapping[str, str],
    credits: Credits,
    *,
    from_lms: bool = False,
    credited: Container[str] = (),
) -> tuple[Mark, ...]:
    """A mark for every part. `typed` is by label, and a missing label is blank.

    An LMS asks a formula part as a choice. Elsewhere a letter is no answer to one, or a guess at
    choices that the student never saw would earn marks. `credited` has the labels to which the
    instructor gave points, so that later parts may follow from them.
    """
    marks = []
    earlier: dict[str, Carried] = {}
    for part in variant.parts:
        text = typed.get(part.label, "")
        try:
            if is_blank(text):
                mark = _unmarked(part, text, Verdict.BLANK, credits)
            else:
                match part:
                    case NumberPart():
                        mark, carried = mark_number(variant, part, text, earlier, credits)
                        earlier[part.name] = carried
                    case ChoicePart():
                        mark = mark_choice(part, text, credits)
                    case FormulaPart():
                        marker = _mark_either_form if from_lms else mark_formula
                        mark = marker(part, text, credits)
                    case RubricPart():
                        mark = _unmarked(part, text, Verdict.PENDING, credits)
                    case _:
                        assert_never(part)
        except FormulaError as error:
            mark = _unmarked(part, text, Verdict.UNREADABLE, credits, str(error))
        if isinstance(part, NumberPart) and part.name not in earlier:
            earlier[part.name] = implied(part, earlier)
        elif part.label in credited and part.name in earlier:
            earlier[part.name] = replace(earlier[part.name], grounded=True)
        marks.append(mark)
    return tuple(marks)


def mark_part(variant: Variant, part: Part, typed: Mapping[str, str], credits: Credits) -> Mark:
    """One part's mark. `typed` also holds the earlier answers, for follow-through."""
    return mark_variant(variant, typed, credits)[variant.parts.index(part)]


def _mark_either_form(part: FormulaPart, text: str, credits: Credits) -> Mark:
    try:
        return mark_choice(part.as_choice(), text, credits)
    except FormulaError:
        return mark_formula(part, text, credits)


def _unmarked(part: Part, text: str, verdict: Verdict, credits: Credits, reason: str = "") -> Mark:
    return Mark(part.label, text, verdict, credits.of(verdict) * part.points, reason=reason)
