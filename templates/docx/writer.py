"""Markdown whose formulas come out alike in Word and in LibreOffice."""

import re

from templates.md.writer import Markdown

_BAR = r"(?<!\\left)(?<!\\right)\\vert ?"
_BALANCED = r"(?:(?!\\vert)[^(){}&]|\([^()]*\)|\{[^{}]*\})+"
_ABSOLUTE = re.compile(f"{_BAR}({_BALANCED}){_BAR}")
_TOKEN = re.compile(r"\\(?:left|right)[][()]|\\.|[])](?: ?[_^])?|.")


class Word(Markdown):
    def formula(self, tex: str, display: bool = False) -> str:
        return _grouped(_bars(_gaps(super().formula(tex, display))))


def _gaps(tex: str) -> str:
    """LibreOffice drops a space that is not text."""
    return re.sub(r"\\(q+)uad\b", lambda gap: rf"\text{{{'~' * 4 * len(gap[1])}}}", tex)


def _bars(tex: str) -> str:
    """LibreOffice reads a bare bar as "or", so each becomes an absolute value or "given"."""
    paired = _ABSOLUTE.sub(r"\\left\\vert \1\\right\\vert ", tex)
    return re.sub(_BAR, r"\\mid{}", paired).replace(" $", "$")


def _grouped(tex: str) -> str:
    """`(a + b)^2` as `{(a + b)}^2`: LibreOffice cannot raise a lone bracket to a power."""
    tokens, opened = _TOKEN.findall(tex), []
    for index, token in enumerate(tokens):
        if token in "([":
            opened.append(index)
        elif token[0] in ")]" and opened:
            start = opened.pop()
            if len(token) > 1:
                tokens[start], tokens[index] = "{" + tokens[start], token[0] + "}" + token[1:]
    return "".join(tokens)


WORD = Word()
