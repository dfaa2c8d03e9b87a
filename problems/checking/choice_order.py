"""Refusing a choice such as "None of the above" or "Both A and B" where the order can change."""

import re

from problems.parts.choice import ChoiceRule
from problems.problem import Problem

_ABOUT_EARLIER_CHOICES = re.compile(
    r"\b(?:none|all|both|neither|any|either|one|two|some|each) (?:of )?(?:the )?"
    r"(?:(?:choices|answers|options|statements) above|above(?! +(?:[\d$<]|the\b))|preceding"
    r"|(?:previous|foregoing)(?= (?:choices|answers|options|statements)|\W*$))\b",
    re.IGNORECASE,
)
# The whole text of the choice, since "Both A and B have the same risk" is about two models.
_LETTER = r"\(?[A-H]\)?"
_ABOUT_LETTERS = re.compile(
    r"^\W*(?:(?:both|neither|either|only|all|none|of|choices?|answers?|options?) )*"
    rf"{_LETTER}(?:(?:,? (?:and|or|nor|&|but not)|,) {_LETTER})+"
    r"(?: (?:only|above|both|all|are|is|true|false|right|wrong|correct))*\W*$",
    re.IGNORECASE,
)


def check_choice_order(problem: Problem) -> None:
    for rule in problem.rules:
        if isinstance(rule, ChoiceRule):
            _check_part(rule)


def _check_part(rule: ChoiceRule) -> None:
    location = rule.location.at("choices")
    for text in () if rule.has_fixed_letters else rule.texts:
        if _ABOUT_LETTERS.match(text):
            raise location.near(text).error(
                f"'{text}' names choices by their letters, which differ between sheets. Give the "
                "part `shuffle = false` and no `show` or `when`, or use `several = true` instead. "
                "If the letters are not choices, say what they are, as in 'Models A and B'."
            )
    for text in rule.shuffled_texts:
        if found := _ABOUT_EARLIER_CHOICES.search(text):
            raise location.near(text).error(
                f"'{found[0]}' depends on the order of the choices, which are shuffled. "
                "Give this choice `last = true`."
            )
