"""A number part in the choice style: five numbers, of which one is right."""

from collections.abc import Sequence

from problems.draft import Draft, RedrawError
from problems.file.location import Location
from problems.formula.evaluate import to_float
from problems.formula.rounding import fixed
from problems.parts import distractors
from problems.parts.routes import Route
from problems.parts.rule import lettered
from problems.sheet import BasePart, Choice, ChoicePart, NumberPart


def five_choices(
    part: NumberPart, routes: Sequence[Route], draft: Draft, location: Location
) -> ChoicePart:
    """The part's answer among named mistakes, work from earlier wrong choices, and others."""
    named = {band.value: band for band in part.mistakes if band.value is not None}
    # A scope is lazy, so these are the values that the variant has needed so far.
    known = (value for name, value in draft.values.items() if name not in draft.places)
    centres = [to_float(value) for value in known if not isinstance(value, str | tuple)]
    question = distractors.question_for(part, draft.optimism, centres)
    # Were only the right choices to fit together from part to part, that would give them away.
    carried = [
        value
        for route in routes
        for name in route.earlier
        for wrong in draft.distractors[name]
        if (value := route.given(draft, {name: wrong})) is not None
    ]
    shuffled = draft.stream.shuffled
    values = distractors.choose(question, shuffled(named), shuffled(carried), draft.stream)
    if values is None:
        raise RedrawError(location.error("five distinct choices do not fit its bounds."))
    draft.distractors[part.name] = [value for value in values if value != part.answer]

    def choice(value: float) -> Choice:
        text = fixed(value, part.places)
        band = next((band for band in part.mistakes if band.low <= value <= band.high), None)
        say, mistake = (band.feedback, band.mistake) if band else ("", None)
        right = value == part.answer
        return Choice("", text.replace("-", "−"), right, say, mistake, float(text))

    common = {name: getattr(part, name) for name in BasePart.__struct_fields__}
    return ChoicePart(**common, choices=lettered(map(choice, values)), quantity=part.quantity)
