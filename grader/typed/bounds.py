"""Inequalities. `n ≥ 50` answers "find the smallest n", and is no answer to anything else."""

import re
from enum import Enum
from functools import lru_cache

from grader.typed.frame import is_label, outside_brackets
from problems.formula.tree import FormulaError


class Bound(Enum):
    LOWER = "at least"
    UPPER = "at most"


_FIND = r"\b(?:find|give|state|compute|calculate|determine|estimate|work out|what is) "
# A bound comes first, since "the smallest upper bound" is an upper one.
_ASKED = (
    (rf"(?:{_FIND}|what )[\w ]{{0,40}}upper bound", Bound.UPPER),
    (rf"(?:{_FIND}|what )[\w ]{{0,40}}lower bound", Bound.LOWER),
    (rf"{_FIND}the (?:smallest|least|lowest|fewest|minimum)\b", Bound.LOWER),
    (rf"{_FIND}the (?:largest|greatest|highest|most|maximum)\b", Bound.UPPER),
    (r"\bhow (?:many|much|large|big)\b[\w ]{0,40}\b(?:must|needed)\b", Bound.LOWER),
    (r"\bhow (?:many|much|large|big)\b[\w ]{0,40}\b(?:may|can)\b", Bound.UPPER),
)
_SIGNS = [
    (re.compile(pattern, re.IGNORECASE), sign)
    for pattern, sign in (
        (r">=|\b(?:at least|not? (?:less|fewer) than|minimum(?: of)?)\b", "≥"),
        (r"<=|\b(?:at most|not? (?:more|greater) than|up to|maximum(?: of)?)\b", "≤"),
        (r"^(.+) or (?:more|above|higher|greater|larger)$", r"≥ \1"),
        (r"^(.+) or (?:less|fewer|below|lower|smaller)$", r"≤ \1"),
        (r"\b(?:(?:more|greater) than|above|over)(?= *-?[\d.])", ">"),
        (r"\b(?:(?:less|fewer) than|below|under)(?= *-?[\d.])", "<"),
    )
]
_SIGN = re.compile(r"[≥≤≠<]|(?<![-=])>|!=")


@lru_cache(maxsize=1024)
def bound_asked(ask: str) -> Bound | None:
    """The side from which a question asks for a limit, if it does."""
    words = " ".join(ask.lower().replace("*", "").split())
    return next((bound for pattern, bound in _ASKED if re.search(pattern, words)), None)


def limit_stated(text: str, asked: Bound | None) -> str | None:
    """The value in an inequality that answers the question, or None if there is no inequality."""
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)
    if not (signs := _SIGN.findall(outside_brackets(text))):
        return None
    if asked is None or len(signs) > 1 or signs[0] not in "≥≤":
        raise FormulaError("it is an inequality, and one value is needed")
    left, _, right = (side.strip() for side in text.rpartition(signs[0]))
    named_first = not left or is_label(re.sub(r" *(?:\bis|[:=])$", "", left))
    if not named_first and not is_label(right):
        raise FormulaError("it is an inequality between two values, and one value is needed")
    stated = Bound.LOWER if (signs[0] == "≥") == named_first else Bound.UPPER
    if stated is not asked:
        raise FormulaError(f"its inequality says “{stated.value}”, where “{asked.value}” fits")
    return right if named_first else left
