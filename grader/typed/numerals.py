"""Rewriting numbers from any locale with a decimal point and no digit grouping."""

import re

from grader.typed.ambiguities import Ambiguity, Suppose

_SPACED = re.compile(r"(?<![\w.,'])[1-9]\d{0,2}(?:([ '])\d{3})(?:\1\d{3})*(?![\d⁄])(?=(/\d+)?)")
_PUNCTUATED = re.compile(r"(?<![\d.,])(?:\d[\d.,]*|^,)\d")
_COMMA_GROUPED = re.compile(r"[1-9](?:\d{0,2}(?:,\d{3})+|\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_DOT_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:\.\d{3})+,\d+|(?:\.\d{3}){2,})")
_DECIMAL_COMMA = re.compile(r"\d*,\d+")
_EXPONENT = re.compile(r" ?e[-+]?\d| *[x*·] *10\^", re.IGNORECASE)
_RAISED_DOT = re.compile(r"-?\d+·\d+%?")
_FLATTENED = re.compile(r"(-?[\d.,]+ *[x*·] *10)(-\d\d?)", re.IGNORECASE)
_OPEN_CALL = re.compile(r"[^\W\d][\w.]* *\(")
_PERCENT_FRACTION = re.compile(r"(?<![\d.])(?<!\d )(\d[\d.]* */ *[\d.]+) *%")


def standard_numerals(text: str, suppose: Suppose) -> str:
    if _RAISED_DOT.fullmatch(text) and suppose(Ambiguity.DOT_IS_DECIMAL):
        return text.replace("·", ".")
    if (flattened := _FLATTENED.fullmatch(text)) and suppose(Ambiguity.LOST_SUPERSCRIPT):
        text = "^".join(flattened.groups())
    text = _SPACED.sub(lambda match: _unspaced(match, suppose), text)
    text = _PUNCTUATED.sub(lambda match: _with_decimal_point(match, suppose), text)
    if _PERCENT_FRACTION.search(text) and suppose(Ambiguity.PERCENT_OF_FRACTION):
        return _PERCENT_FRACTION.sub(r"(\1)%", text)
    return text


def _unspaced(match: re.Match[str], suppose: Suppose) -> str:
    numeral, gap, denominator = match[0], match[1], match[2]
    proper = denominator and 100 <= int(numeral[-3:]) < int(denominator[1:])
    return numeral if proper and suppose(Ambiguity.MIXED_NUMBER) else numeral.replace(gap, "")


def _with_decimal_point(match: re.Match[str], suppose: Suppose) -> str:
    numeral, text = match[0], match.string
    if _DOT_GROUPED.fullmatch(numeral):
        return numeral.replace(".", "").replace(",", ".")
    if "," not in numeral:
        return numeral
    # Where semicolons separate arguments, commas do not.
    may_separate = ";" not in text and _OPEN_CALL.search(text, 0, match.start())
    if may_separate and suppose(Ambiguity.COMMA_SEPARATES):
        return numeral
    decimal = _DECIMAL_COMMA.fullmatch(numeral)
    if decimal and _EXPONENT.match(text, match.end()):  # a mantissa has no thousands
        return numeral.replace(",", ".")
    if _COMMA_GROUPED.fullmatch(numeral) and (not decimal or suppose(Ambiguity.COMMA_GROUPS)):
        return numeral.replace(",", "")
    return numeral.replace(",", ".") if decimal else numeral
