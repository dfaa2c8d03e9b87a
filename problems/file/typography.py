"""Formatting a number that is filled into a text, to suit its context: `12 - (-3)`, `x^{12}`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from problems.delimiters import MATHS
from problems.formula.latex import bracketed, latex_fraction
from problems.formula.rounding import MAX_PLACES, fixed, is_exact_to, plain
from problems.formula.tree import Number, Value

MAX_SHOWN = 5000  # characters of a list
_FLOAT_PLACES = 6  # with more places, any float would count as exact
# Only a negative number or a fraction depends on its neighbours, so only those are marked.
_OPEN, _CLOSE = "\ue001", "\ue002"
_MARKED = re.compile(f"{_OPEN}(.*?){_CLOSE}")
_MATHS = re.compile(rf"({MATHS} | \\[$\\])", re.VERBOSE | re.DOTALL)  # an escape opens nothing
_AFTER_OPERATOR = re.compile(r"(?:[-+−×*/]|\\(?:times|cdot|pm|log|,))\s*$")
_AFTER_SUM = re.compile(r"[\d)] ?[-+−×*/] ?$")
_WRAPPED = re.compile(r"(?<=[\w,])[ \t]*\n<<(?= *\w+ *(?:\|[^>]*)?>>[.)]\s)")
# Working that is already in its lowest terms, and then its value.
_REPEATED_FRACTION = re.compile(r"(\\frac\{\d+\}\{\d+\}) = \1(?= \\approx)")
_SCRIPT = re.compile(r"([\^_])\s*(<<[^<\n]*?>>)")


def marked(number: str) -> str:
    """A negative number or a fraction between markers, for `after_filling` to find."""
    return f"{_OPEN}{number}{_CLOSE}" if "-" in number or "/" in number else number


def shown(value: Value) -> str:
    """A value as a text shows it by default."""
    if isinstance(value, str):
        return value
    if type(value) is int and value >= 0:
        return str(value)
    if isinstance(value, tuple):
        items = [*map(shown, value)]
        if sum(map(len, items)) > MAX_SHOWN:
            raise ValueError(f"a list is longer than {MAX_SHOWN:,} characters")
        return ", ".join(items)
    return marked(plain(value))


def shared_places(values: Iterable[Number]) -> int | None:
    """The fewest decimal places that show every digit of each value, if any do."""
    places = 0
    for value in values:
        while not is_exact_to(value, places):
            places += 1
            if places > (_FLOAT_PLACES if isinstance(value, float) else MAX_PLACES):
                return None
    return places


def to_places(value: Value, places: int) -> str:
    if isinstance(value, tuple):
        return shown(tuple(to_places(each, places) for each in value))
    if isinstance(value, str):
        raise TypeError
    return marked(fixed(value, min(max(places, 0), MAX_PLACES)))


def as_fraction(value: Number) -> str:
    return shown(value) if isinstance(value, float) else marked(str(Fraction(value)))


def signed(value: Number) -> str:
    return ("+" if value > 0 else "") + shown(value)


def before_filling(template: str) -> str:
    """The template made safe for any number, with its lines still counted as they were.

    LaTeX would raise only the first digit of `x^<< n >>`, and Markdown would start a list where a
    sentence wraps just before `<< n >>.`
    """
    pieces = _MATHS.split(_WRAPPED.sub(" <<\n", template))
    pieces[1::2] = [_SCRIPT.sub(r"\1{\2}", maths) for maths in pieces[1::2]]
    return "".join(pieces)


def after_filling(text: str) -> str:
    """The text with each marked number written to suit what surrounds it."""
    if _OPEN not in text:
        return text
    pieces = _MATHS.split(text)
    for index, piece in enumerate(pieces):
        if _OPEN in piece:
            pieces[index] = _MARKED.sub(_in_maths if index % 2 else _in_words, piece)
    return _REPEATED_FRACTION.sub(r"\1", "".join(pieces))


def _in_maths(found: re.Match[str]) -> str:
    number = latex_fraction(found[1]) if "/" in found[1] else found[1]
    raised = found.string[found.end() : found.end() + 4].lstrip().startswith("^")
    doubled = number[0] == "-" and _AFTER_OPERATOR.search(_before(found))
    return bracketed(number) if raised or doubled else number


def _in_words(found: re.Match[str]) -> str:
    number = found[1].replace("-", "−")
    return f"({number})" if _AFTER_SUM.search(_before(found)) else number


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 10, 0) : found.start()].replace(_CLOSE, "")
