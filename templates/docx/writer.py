"""Markdown whose formulas come out alike in Word and in LibreOffice."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from templates.markup.maths.source_lines import source_lines
from templates.markup.plain import PLAIN
from templates.md.writer import Markdown

_BAR = r"(?<!\\left)(?<!\\right)\\vert ?"
_BALANCED = r"(?:(?!\\vert)[^(){}&]|\([^()]*\)|\{[^{}]*\})+"
_ABSOLUTE = re.compile(f"{_BAR}({_BALANCED}){_BAR}")
# A closing bracket's token includes the ^ or _ that follows it.
_TOKEN = re.compile(r"\\(?:left|right)[][()]|\\.|[])](?: ?[_^])?|.", re.DOTALL)


class Word(Markdown):
    def formula(self, tex: str, display: bool = False) -> str:
        lines = source_lines(tex, display)
        if len(lines) > 1:
            lines = [*map(_lone_brackets_as_text, lines)]
        formulas = map(partial(super().formula, display=display), lines)
        return " ".join(_brackets_grouped(_bars_paired(_spaces_as_text(each))) for each in formulas)


def _bracket_pairs(tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The indexes of each opening bracket and of the bracket that closes it."""
    opened = []
    for index, token in enumerate(tokens):
        if token in "([":
            opened.append(index)
        elif token[0] in ")]" and opened:
            yield opened.pop(), index


def _lone_brackets_as_text(tex: str) -> str:
    """LibreOffice refuses a bracket whose partner is on another line."""
    tokens = _TOKEN.findall(tex)
    paired = {index for pair in _bracket_pairs(tokens) for index in pair}
    for index, token in enumerate(tokens):
        if token[0] in "()[]" and index not in paired:
            tokens[index] = rf"\text{{{token[0]}}}{token[1:]}"
    return "".join(tokens)


def _spaces_as_text(tex: str) -> str:
    """LibreOffice drops a space that is not text."""
    return re.sub(r"\\(q+)uad\b", lambda gap: rf"\text{{{'~' * 4 * len(gap[1])}}}", tex)


def _bars_paired(tex: str) -> str:
    """LibreOffice reads a bare bar as "or", so each becomes an absolute value or "given"."""
    paired = _ABSOLUTE.sub(r"\\left\\vert \1\\right\\vert ", tex)
    return re.sub(_BAR, r"\\mid{}", paired).replace(" $", "$")


def _brackets_grouped(tex: str) -> str:
    """`(a + b)^2` as `{(a + b)}^2`: LibreOffice cannot raise a lone bracket to a power.

    It also needs the braces round a bracket in the body of a sum or an integral.
    """
    has_body = re.search(r"\\(?:int|sum|prod)", tex)
    tokens = _TOKEN.findall(tex)
    for start, end in list(_bracket_pairs(tokens)):
        bracket, script = tokens[end][0], tokens[end][1:]
        if script or has_body:
            tokens[start], tokens[end] = "{" + tokens[start], bracket + "}" + script
    return "".join(tokens)


WORD = Word(PLAIN.inline)
