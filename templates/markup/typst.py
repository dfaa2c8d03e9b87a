"""Markdown as Typst markup."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from templates.environment import render
from templates.markup.maths import wrapping
from templates.markup.maths.layout import Outline, outlined, role
from templates.markup.maths.source import bare_mathml
from templates.markup.maths.speech import spoken
from templates.markup.maths.typst import string, typst_maths
from templates.markup.parse import HOLE, printable
from templates.markup.plain import PLAIN
from templates.markup.writer import Rows, Writer

__all__ = ["TYPST", "string"]

# Quotation marks are left for Typst to curl.
_SPECIAL = re.compile(r"[#$()*+\-./:;<=>@\[\\\]_`~]")
# A line may break after a relation, so a short formula is boxed. Boxing them all is slower.
_RELATION = re.compile(r"[=<>]|\\(?:[lgn]eq?|approx|sim)\b")
_SHORT = 24  # characters of LaTeX
_KEPT_ROWS, _KEPT_TEXT = 10, 600  # a table with no more rows and characters stays on one page


class Typst(Writer):
    WRAPS: ClassVar = {
        "paragraph": ("", ""),
        "heading": ("#block(sticky: true, strong[", "])"),
        "blockquote": ("#quote(block: true)[", "]"),
        "em": ("#emph[", "]"),
        "strong": ("#strong[", "]"),
        "hardbreak": ("#linebreak()", ""),
        "hr": ("#line(length: 100%, stroke: 0.4pt)", ""),
    }

    def text(self, plain: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", printable(plain))

    def formula(self, tex: str, display: bool = False) -> str:
        if len(tex) > wrapping.LONG_SOURCE and (wide := _wide_formula(tex, display)):
            return wide
        outline, numbers = outlined(tex, display)
        equation = _equation(outline, display).format(*numbers)
        whole = not display and len(tex) <= _SHORT and _RELATION.search(tex)
        return f"#box({equation})" if whole else f"#{equation}"

    def code(self, source: str, display: bool) -> str:
        return f"#raw({string(source)}{', block: true' if display else ''})"

    def link(self, address: str, body: str) -> str:
        return f"#link({string(address)})[{body}]" if address else body

    def items(self, items: Sequence[str], start: int | None) -> str:
        cells = _cells(items)
        return f"#list({cells})" if start is None else f"#enum(start: {start}, {cells})"

    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str:
        long = len(rows) > _KEPT_ROWS or sum(len(c) for row in rows for c in row) > _KEPT_TEXT
        return (
            f"#align(center, block(breakable: {str(long).lower()}, "
            f"table(columns: {len(head)}, stroke: none, "
            f"inset: (x: 0.8em, y: 0.45em), align: ({' + horizon, '.join(aligns)} + horizon,), "
            f"table.hline(stroke: 0.7pt), table.header({_cells(head)}), "
            f"table.hline(stroke: 0.4pt), {''.join(map(_cells, rows))}"
            "table.hline(stroke: 0.7pt))))"
        )


@lru_cache(maxsize=2048)
def _equation(outline: Outline, display: bool) -> str:
    """A Typst equation, with `str.format` fields in place of its numbers."""
    row, block = outline.row(), "block: true, " if display else ""
    written = f"math.equation({block}alt: {string(spoken(row))}, ${typst_maths(row, display)}$)"
    return HOLE.sub(r"{\1}", written.replace("{", "{{").replace("}", "}}"))


def _wide_formula(tex: str, display: bool) -> str | None:
    """A long formula as terms that wrap, or None if Typst can break it at its relations."""
    body = bare_mathml(tex, display).removesuffix("</math>").partition(">")[2]
    steps = wrapping.steps(body)
    if not any(map(wrapping.is_wide, steps)):
        return None
    terms = [
        (_term(Outline(f"<math>{term}</math>", tex), display), wrapping.is_wide(term))
        for step in steps
        for term in (wrapping.terms(step) if wrapping.is_wide(step) else [step])
    ]
    return render("markup/wide_formula.typ", terms=terms, display=display).strip() + ";"


def _term(outline: Outline, display: bool) -> str:
    """One term as an equation, between empty texts so that an end operator keeps its spaces."""
    row = outline.row()
    before = '"" ' if row and role(row[0]) == "relation" else ""
    maths = f'{before}{typst_maths(row, display)} ""'
    sized = f"std.math.display({maths})" if display else maths
    return f"math.equation(alt: {string(spoken(row))}, ${sized}$)"


def _cells(contents: Sequence[str]) -> str:
    return "".join(f"[{content}], " for content in contents)


TYPST = Typst(PLAIN.inline)
