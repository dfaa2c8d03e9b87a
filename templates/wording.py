"""The phrases that every format shares. Each is Markdown, unless it says otherwise."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import assert_never

from problems.formula.rounding import fixed, trimmed
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, TextPart, Verdict

_MAX_DENOMINATOR = 26  # a problem has at most so many parts
VERDICTS = {
    Verdict.CORRECT: "Correct",
    Verdict.FOLLOW_THROUGH: "Right from your earlier answer",
    Verdict.IMPRECISE: "Rounded too far",
    Verdict.PARTIAL: "Partly right",
    Verdict.MISTAKE: "A known mistake",
    Verdict.WRONG: "Not correct",
    Verdict.BLANK: "No answer",
    Verdict.UNREADABLE: "Could not be read",
    Verdict.PENDING: "Not marked yet",
}


def instruction(part: Part, spelt: Callable[[str], str] = str) -> str:
    """The form that the answer must take. It is plain text, unless `spelt` typesets a symbol."""
    match part:
        case NumberPart():
            form = counted(part.places, "decimal place") if part.places else "a whole number"
            carry = f"Carry constants, roots and logs to {part.figures} significant figures"
            return f"{carry} or more. Give {form}." if part.figures else f"Give {form}."
        case ChoicePart():
            return "Choose all that apply." if part.several else "Choose one."
        case FormulaPart():
            names = [spelt(symbol.name) for symbol in part.symbols]
            return f"Give a formula in {listed(names)}."
        case TextPart():
            return "Give a word or a short phrase."
        case RubricPart():
            return "Answer in a few sentences."
        case _:
            assert_never(part)


def shown_answer(part: Part) -> str:
    match part:
        case NumberPart():
            return shown_number(part.answer, part)
        case ChoicePart(answer=""):  # after a rekey
            return "None of the choices is right."
        case ChoicePart():
            return "; ".join(f"({each.letter}) {each.text}" for each in part.choices if each.right)
        case FormulaPart() | TextPart():
            return part.shown
        case RubricPart():
            return part.answer or "See the worked solution."
        case _:
            assert_never(part)


def rubric(part: RubricPart) -> str:
    """A written part's rubric, as one paragraph."""
    return "; ".join(f"{item.text.rstrip('.')} ({points(item.points)})" for item in part.rubric)


def shown_number(value: float | Decimal, part: NumberPart) -> str:
    """A number to the part's decimal places, with a true minus sign. It is also plain text."""
    return fixed(float(value), part.places).replace("-", "−")


def accepted(part: NumberPart) -> str:
    """The right range, in plain text."""
    low, high = part.accept.low, part.accept.high
    return (f"{low:f}" if low == high else f"{low:f} to {high:f}").replace("-", "−")


def points(amount: float) -> str:
    return f"{worth(amount)} {'point' if short(amount) == '1' else 'points'}"


@lru_cache(maxsize=256)
def worth(amount: float) -> str:
    """A number of points: "2.5", or "3 1/3" for a simple fraction that two decimals would round."""
    whole, rest = divmod(Fraction(amount).limit_denominator(_MAX_DENOMINATOR), 1)
    if 100 % rest.denominator == 0 or not math.isclose(whole + rest, amount):
        return short(amount)
    return f"{whole:,}\xa0{rest}" if whole else str(rest)


@lru_cache(maxsize=256)
def counted(amount: float, noun: str) -> str:
    """A number with its noun, such as "1 point", "2.5 points" and "1,000 students"."""
    shown = short(amount)
    return f"{shown} {noun}" if shown == "1" else f"{shown} {noun}s"


def short(amount: float) -> str:
    """A number with at most two decimal places, and no trailing zero."""
    return f"{Decimal(trimmed(amount, 2)):,}"


def listed(words: list[str]) -> str:
    """Words joined as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def mistake_title(name: str) -> str:
    """Plain text: "ignored-selection" becomes "Ignored selection"."""
    title = " ".join(
        word.upper() if word in ("sd", "cdf", "mse") else word for word in name.split("-")
    )
    return title[:1].upper() + title[1:]
