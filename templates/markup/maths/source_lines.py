"""A long formula's LaTeX cut into lines, for LaTeX and LibreOffice, which cut none themselves."""

import re

from templates.markup.wide_tables import printed_width

_DISPLAYED_LINE, _INLINE_PIECE = 60, 30  # characters as printed
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_DEPTH = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_SIGNS = {"+", "-", "=", r"\approx"}
_ENDS_OPERAND = re.compile(r"[\d)\]}]\s*$|\b(?<!\\)[a-zA-Z]\s*$")


def source_lines(tex: str, display: bool) -> list[str]:
    """A display's lines, or the pieces of an inline formula, between which the text may wrap."""
    if len(tex) <= _DISPLAYED_LINE or printed_width(tex) <= _DISPLAYED_LINE:
        return [tex]
    most = _DISPLAYED_LINE if display else _INLINE_PIECE
    lines = [""]
    for term in _terms(tex):
        if lines[-1] and printed_width(lines[-1] + term) > most:
            lines.append(r"\text{ }")  # so that a sign at the start has something before it
        lines[-1] += term
    return [line.strip() for line in lines]


def _terms(tex: str) -> list[str]:
    """Cut after each comma and before each sign of a sum, outside braces and tall brackets."""
    terms, depth = [""], 0
    for token in _TOKEN.findall(tex):
        if not depth and token in _SIGNS and _ENDS_OPERAND.search(terms[-1][-12:]):
            terms.append("")
        terms[-1] += token
        depth += _DEPTH.get(token, 0)
        if not depth and token == ",":
            terms.append("")
    return [term for term in terms if term.strip()]
