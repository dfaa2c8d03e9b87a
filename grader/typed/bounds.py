"""Inequalities. `n ≥ 50` answers "find the smallest n", and is no answer to anything else."""

import re
from collections.abc import Collection

from grader.typed.labels_and_units import is_label, outside_brackets
from problems.formula.tree import FormulaError
from problems.sheet import Bound

_SAYS: dict[Bound, str] = {"lower": "at least", "upper": "at most"}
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


def limit_stated(text: str, asked: Collection[Bound]) -> str | None:
    """The value in an inequality that answers the question, or None if there is no inequality."""
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)
    if not (signs := _SIGN.findall(outside_brackets(text))):
        return None
    if not asked or len(signs) > 1 or signs[0] not in "≥≤":
        raise FormulaError("it is an inequality, and one value is needed")
    left, _, right = (side.strip() for side in text.rpartition(signs[0]))
    named_first = not left or is_label(re.sub(r" *(?:\bis|[:=])$", "", left))
    if not named_first and not is_label(right):
        raise FormulaError("it is an inequality between two values, and one value is needed")
    stated: Bound = "lower" if (signs[0] == "≥") == named_first else "upper"
    if stated not in asked:
        fitting = _SAYS[min(asked)]
        raise FormulaError(f"its inequality says “{_SAYS[stated]}”, where “{fitting}” fits")
    return right if named_first else left
