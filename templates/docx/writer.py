"""Markdown whose formulas come out alike in Word and in LibreOffice."""

import re

from templates.markup.maths.source_lines import source_lines
from templates.markup.plain import PLAIN
from templates.md.writer import Markdown

_BAR = r"(?<!\\left)(?<!\\right)\\vert ?"
_BALANCED = r"(?:(?!\\vert)[^(){}&]|\([^()]*\)|\{[^{}]*\})+"
_ABSOLUTE = re.compile(f"{_BAR}({_BALANCED}){_BAR}")
_TOKEN = re.compile(r"\\(?:left|right)[][()]|\\.|[])](?: ?[_^])?|.", re.DOTALL)


class Word(Markdown):
    def formula(self, tex: str, display: bool = False) -> str:
        written, lines = super().formula, source_lines(tex, display)
        if len(lines) > 1:
            lines = [*map(_lone_brackets_as_text, lines)]
        return " ".join(_grouped(_bars(_gaps(written(line, display)))) for line in lines)


def _lone_brackets_as_text(tex: str) -> str:
    """LibreOffice refuses a bracket whose partner is on another line."""
    tokens, opened, lone = _TOKEN.findall(tex), [], []
    for index, token in enumerate(tokens):
        if token in "([":
            opened.append(index)
        elif token[0] in ")]" and opened:
            opened.pop()
        elif token[0] in ")]":
            lone.append(index)
    for index in lone + opened:
        tokens[index] = rf"\text{{{tokens[index][0]}}}{tokens[index][1:]}"
    return "".join(tokens)


def _gaps(tex: str) -> str:
    """LibreOffice drops a space that is not text."""
    return re.sub(r"\\(q+)uad\b", lambda gap: rf"\text{{{'~' * 4 * len(gap[1])}}}", tex)


def _bars(tex: str) -> str:
    """LibreOffice reads a bare bar as "or", so each becomes an absolute value or "given"."""
    paired = _ABSOLUTE.sub(r"\\left\\vert \1\\right\\vert ", tex)
    return re.sub(_BAR, r"\\mid{}", paired).replace(" $", "$")


def _grouped(tex: str) -> str:
    """`(a + b)^2` as `{(a + b)}^2`: LibreOffice cannot raise a lone bracket to a power.

    Nor can it take one for the whole body of a sum or an integral.
    """
    has_body = re.search(r"\\(?:int|sum|prod)", tex)
    tokens, opened = _TOKEN.findall(tex), []
    for index, token in enumerate(tokens):
        if token in "([":
            opened.append(index)
        elif token[0] in ")]" and opened:
            start = opened.pop()
            if len(token) > 1 or has_body:
                tokens[start], tokens[index] = "{" + tokens[start], token[0] + "}" + token[1:]
    return "".join(tokens)


WORD = Word(PLAIN.inline)
