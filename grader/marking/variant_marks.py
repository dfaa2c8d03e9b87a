"""What each answer in a student's script earns."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import assert_never

from msgspec.structs import replace

from grader.marking.allowance import refusals
from grader.marking.choice_marks import chosen_value, mark_choice, mark_following_choice
from grader.marking.follow_through import Carried, Earlier, implied_formula, implied_number
from grader.marking.formula_marks import mark_chosen_formula, mark_formula
from grader.marking.marks import Mark, Marked
from grader.marking.number_marks import mark_number
from grader.marking.text_marks import mark_text
from grader.typed import FormulaError, is_blank
from problems.exam.settings import Credits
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


def mark_script(
    variants: Iterable[Variant],
    typed: Mapping[str, str],
    credits: Credits,
    *,
    from_lms: bool = False,
    credited: Container[str] = (),
) -> tuple[Mark, ...]:
    """A mark for every part of one student's problems, in order. A label not in `typed` is blank.

    An LMS asks a formula part as a choice. Elsewhere a letter is no answer to one, or a guess at
    choices that the student never saw would earn marks. `credited` has the labels to which the
    instructor gave points, so that later parts may follow from them.
    """

    def marked(variant: Variant, part: Part, earlier: Earlier) -> Marked:
        return _marked(variant, part, typed.get(part.label, ""), earlier, credits, from_lms)

    def marked_parts(variant: Variant) -> Iterator[tuple[Variant, Part, Marked]]:
        earlier: dict[str, Carried] = {}
        for part in variant.parts:
            result = marked(variant, part, earlier)
            if carried := result.carried or _stand_in(part, earlier):
                trusted = part.label in credited
                earlier[part.name] = replace(carried, far_off=frozenset()) if trusted else carried
            yield variant, part, result

    results = [each for variant in variants for each in marked_parts(variant)]
    marks = [result.mark for *_, result in results]
    refused = list(refusals(marks, [result.basis for *_, result in results], credited))
    for index, ((variant, part, _), why) in enumerate(zip(results, refused, strict=True)):
        if why:
            alone = marked(variant, part, {}).mark
            marks[index] = replace(alone, feedback=alone.feedback or why)
    return tuple(marks)


def mark_variant(
    variant: Variant,
    typed: Mapping[str, str],
    credits: Credits,
    *,
    from_lms: bool = False,
    credited: Container[str] = (),
) -> tuple[Mark, ...]:
    """The marks of a script that is this one problem, as in practice."""
    return mark_script([variant], typed, credits, from_lms=from_lms, credited=credited)


def mark_part(variant: Variant, part: Part, typed: Mapping[str, str], credits: Credits) -> Mark:
    """One part's mark. `typed` also holds the earlier answers, for follow-through."""
    return mark_variant(variant, typed, credits)[variant.parts.index(part)]


def _marked(
    variant: Variant, part: Part, text: str, earlier: Earlier, credits: Credits, from_lms: bool
) -> Marked:
    if is_blank(text):
        return _unmarked(part, text, Verdict.BLANK, credits)
    try:
        match part:
            case NumberPart():
                return mark_number(variant, part, text, earlier, credits)
            case ChoicePart():
                return mark_following_choice(part, text, earlier, credits)
            case FormulaPart():
                marker = _mark_either_form if from_lms else mark_formula
                return marker(part, text, earlier, credits)
            case TextPart():
                chosen = from_lms and _as_chosen(part, text, credits)
                return Marked(chosen or mark_text(part, text, credits))
            case RubricPart():
                return _unmarked(part, text, Verdict.PENDING, credits)
            case _:
                assert_never(part)
    except FormulaError as error:
        return _unmarked(part, text, Verdict.UNREADABLE, credits, str(error))


def _stand_in(part: Part, earlier: Earlier) -> Carried | None:
    """What later parts work from where this one has no answer."""
    match part:
        case NumberPart():
            return implied_number(part, earlier)
        case FormulaPart():
            return implied_formula(part, earlier)
        case ChoicePart():
            # A rekey may have left no choice right.
            right = next((choice for choice in part.choices if choice.right), None)
            return chosen_value(right, frozenset()) if right else None
        case TextPart() | RubricPart():
            return None
        case _:
            assert_never(part)


def _mark_either_form(part: FormulaPart, text: str, earlier: Earlier, credits: Credits) -> Marked:
    if mark := _as_chosen(part, text, credits):
        return mark_chosen_formula(part, mark, earlier, credits)
    return mark_formula(part, text, earlier, credits)


def _as_chosen(part: FormulaPart | TextPart, text: str, credits: Credits) -> Mark | None:
    """The mark of an answer that is one of the choices by which an LMS asks the part."""
    try:
        return mark_choice(part.as_choice(), text, credits)
    except FormulaError:
        return None


def _unmarked(
    part: Part, text: str, verdict: Verdict, credits: Credits, reason: str = ""
) -> Marked:
    points = credits.of(verdict) * part.points
    return Marked(Mark(part.label, text, verdict, points, reason=reason))
