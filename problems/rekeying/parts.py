"""One printed part with new answers. Its question, points, choices and letters stay."""

from decimal import Decimal
from typing import assert_never

from msgspec.structs import replace

from problems.draft import Draft
from problems.parts.choice import ChoiceRule
from problems.parts.choice_text import plain_form, without_numbers
from problems.parts.formula import FormulaRule
from problems.parts.number import NumberRule
from problems.parts.rubric import RubricRule
from problems.parts.rule import Rule
from problems.parts.text import TextRule, as_markdown, spelling
from problems.sheet import (
    Choice,
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    TextPart,
    Verdict,
    WrongText,
)


def printed_places(part: Part) -> int | None:
    """The decimal places that a number was asked to, or that its five choices show."""
    if isinstance(part, ChoicePart) and _is_five_numbers(part):
        return len(part.choices[0].text.partition(".")[2])
    return part.places if isinstance(part, NumberPart) else None


def _is_five_numbers(part: ChoicePart) -> bool:
    return all(choice.value is not None for choice in part.choices)


def rekeyed_part(printed: Part, rule: Rule, draft: Draft) -> Part:
    return replace(_with_new_answers(printed, rule, draft), ask=printed.ask, room=printed.room)


def _with_new_answers(printed: Part, rule: Rule, draft: Draft) -> Part:
    match printed:
        case NumberPart():
            if isinstance(rule, NumberRule):
                return rule.draw(draft, printed.label, printed.points)
        case ChoicePart():
            if isinstance(rule, NumberRule) and _is_five_numbers(printed):
                return _five_numbers(printed, rule, draft)
            if isinstance(rule, ChoiceRule) and not _is_five_numbers(printed):
                return _choices(printed, rule, draft)
        case FormulaPart():
            if isinstance(rule, FormulaRule):
                return _formula(printed, rule, draft)
        case TextPart():
            if isinstance(rule, TextRule):
                return _text(printed, rule, draft)
        case RubricPart():
            if isinstance(rule, RubricRule):
                return _rubric(printed, rule, draft)
        case _:
            assert_never(printed)
    raise rule.location.error("the sheets ask this as another kind of part. Keep its kind.")


def _five_numbers(printed: ChoicePart, rule: NumberRule, draft: Draft) -> ChoicePart:
    number = rule.draw(draft, printed.label, printed.points)
    assert isinstance(number, NumberPart)

    def judged(choice: Choice) -> Choice:
        value = Decimal(choice.text.replace("−", "-"))
        plain = Choice(choice.letter, choice.text, value=choice.value)
        band = next((band for band in number.table if band.low <= value <= band.high), None)
        if band and band.mistake:
            return replace(plain, feedback=band.feedback, mistake=band.mistake)
        return replace(plain, right=bool(band and band.verdict is Verdict.CORRECT))

    choices = tuple(map(judged, printed.choices))
    return replace(printed, choices=choices, hint=number.hint, quantity=number.quantity)


def _choices(printed: ChoicePart, rule: ChoiceRule, draft: Draft) -> ChoicePart:
    """The printed choices, matched by text. One that the file no longer gives is wrong."""
    offered = sorted(rule.offered(draft), key=lambda choice: choice.right)
    by_text = {plain_form(choice.text): choice for choice in offered}  # a right one wins a tie
    on_sheet = {plain_form(choice.text) for choice in printed.choices}
    unprinted_right = any(each.right for text, each in by_text.items() if text not in on_sheet)
    wordings = {without_numbers(choice.text) for choice in offered}

    def judged(choice: Choice) -> Choice:
        if found := by_text.get(plain_form(choice.text)):
            return replace(found, letter=choice.letter, text=choice.text)
        if unprinted_right and without_numbers(choice.text) not in wordings:
            raise rule.location.at("choices").error(
                f"the sheets show the choice '{choice.text}', which this file does not have, so "
                "it may be a right one reworded. Put it back as printed, right or wrong."
            )
        return Choice(choice.letter, choice.text)

    return replace(printed, choices=tuple(map(judged, printed.choices)), hint=rule.hint.fill(draft))


def _formula(printed: FormulaPart, rule: FormulaRule, draft: Draft) -> FormulaPart:
    part = rule.draw(draft, printed.label, printed.points)
    if unknown := {each.name for each in part.symbols} - {each.name for each in printed.symbols}:
        raise rule.location.at("symbols").error(
            f"the sheets never offered the symbol '{min(unknown)}'. Keep the printed symbols."
        )
    # A version 1 key has a choice's LaTeX alone, so its formula is looked up.
    by_mistake = {each.mistake: each.formula for each in printed.mistakes}
    by_text = {choice.text: choice.formula for choice in part.choices}

    def judged(choice: Choice) -> Choice:
        stored = printed.answer if choice.right else by_mistake.get(choice.mistake or "")
        formula = choice.formula or by_text.get(choice.text) or stored
        plain = Choice(choice.letter, choice.text, formula=formula)
        if not formula or rule.are_equal(formula, part.answer):
            return replace(plain, right=bool(formula))
        named = next((m for m in part.mistakes if rule.are_equal(formula, m.formula)), None)
        return replace(plain, feedback=named.feedback, mistake=named.mistake) if named else plain

    kept = tuple(each for each in printed.symbols if each.name not in _names(part))
    choices = tuple(map(judged, printed.choices))
    typeset = "" if any(choice.right for choice in choices) else part.shown
    return replace(part, symbols=part.symbols + kept, choices=choices, typeset=typeset)


def _names(part: FormulaPart) -> set[str]:
    return {symbol.name for symbol in part.symbols}


def _text(printed: TextPart, rule: TextRule, draft: Draft) -> TextPart:
    """A text part with new spellings. The choices that a quiz showed keep their letters."""
    part = rule.draw(draft, printed.label, printed.points)
    right = {spelling(as_markdown(text)) for text in part.accepted}
    wrong = {spelling(as_markdown(each.text)): each for each in part.wrong}

    def judged(choice: Choice) -> Choice:
        said = spelling(choice.text)
        why = wrong.get(said, WrongText(said))
        return Choice(choice.letter, choice.text, said in right, why.feedback, why.mistake)

    return replace(part, choices=tuple(map(judged, printed.choices)))


def _rubric(printed: RubricPart, rule: RubricRule, draft: Draft) -> RubricPart:
    """A new rubric. Markers' decisions name an item by its number, so items may not move."""
    part = rule.draw(draft, printed.label, printed.points)
    before, after = ([item.text for item in each.rubric] for each in (printed, part))
    moved = any(old != new and old in after for old, new in zip(before, after, strict=False))
    if moved or len(after) < len(before):
        raise rule.location.at("rubric").error(
            "markers' decisions name the items by number. Keep each item in its place, and add "
            "new ones at the end."
        )
    outgrown = (len(before),) if len(after) > len(before) else ()
    return replace(part, earlier_sizes=printed.earlier_sizes + outgrown)
