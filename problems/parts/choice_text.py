"""Telling when two choices say the same, however each is typeset."""

import re
from fractions import Fraction

_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_TYPESETTING = re.compile(r"\\(?:text|mathrm|mathbf|left|right)\b|\\[,;! ]|\{,\}|[$`\s]")
_NUMBER = re.compile(r"[-+]?(?:\d{1,20}/0*[1-9]\d{0,19}|\d{0,20}\.?\d{1,20})")
_DIGITS = re.compile(r"-?\d+(?:[./]\d+)?")


def plain_form(text: str) -> str:
    r"""The same for `4`, `$4$` and `**4.0**`, and for `0.5` and `$\frac{1}{2}$`."""
    bare = _TYPESETTING.sub("", text.replace("−", "-").replace(r"\%", "%")).strip("*").rstrip(".")
    number = re.sub(r"[{}]", "", _LATEX_FRACTION.sub(r"\1/\2", bare))
    return str(Fraction(number)) if _NUMBER.fullmatch(number) else bare


def without_numbers(text: str) -> str:
    """What stays of a choice when only the values in it change."""
    return _DIGITS.sub("#", plain_form(text))
