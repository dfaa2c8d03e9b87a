"""Markdown as well-formed XHTML, with no line break outside code."""

from collections.abc import Callable, Sequence
from html import escape
from typing import ClassVar

from templates.markup.maths.mathml import mathml, mathml2
from templates.markup.maths.source import checked
from templates.markup.parse import printable
from templates.markup.plain import PLAIN
from templates.markup.writer import Rows, Writer


class Html(Writer):
    WRAPS: ClassVar = {
        "paragraph": ("<p>", "</p>"),
        "heading": ("<p><strong>", "</strong></p>"),  # the page round it decides heading levels
        "blockquote": ("<blockquote>", "</blockquote>"),
        "em": ("<em>", "</em>"),
        "strong": ("<strong>", "</strong>"),
        "hardbreak": ("<br/>", ""),
        "hr": ("<hr/>", ""),
    }
    BETWEEN_BLOCKS = ""

    def __init__(self, maths: Callable[[str, bool], str], cell_style: str = "") -> None:
        super().__init__(PLAIN.inline)
        self._maths = maths
        self._cell_style = cell_style

    def text(self, plain: str) -> str:
        return escape(printable(plain), quote=False)

    def formula(self, tex: str, display: bool = False) -> str:
        return self._maths(tex, display)

    def code(self, source: str, display: bool) -> str:
        code = f"<code>{self.text(source)}</code>"
        return f"<pre>{code}</pre>" if display else code

    def link(self, address: str, body: str) -> str:
        return f'<a href="{escape(address)}">{body}</a>'

    def items(self, items: Sequence[str], start: int | None) -> str:
        body = "".join(f"<li>{item}</li>" for item in items)
        if start is None:
            return f"<ul>{body}</ul>"
        # QTI 2.1, which has no `style`, has no `start` either.
        first = f' start="{start}"' if start != 1 and self._cell_style else ""
        return f"<ol{first}>{body}</ol>"

    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str:
        styles = [self._cell_style.format(align) for align in aligns]

        def row(cells: Sequence[str], tag: str, scope: str = "") -> str:
            pairs = zip(cells, styles, strict=True)
            return f"<tr>{''.join(f'<{tag}{scope}{style}>{c}</{tag}>' for c, style in pairs)}</tr>"

        top = row(head, "th", ' scope="col"')
        if not rows:
            return f"<table><tbody>{top}</tbody></table>"
        body = "".join(row(cells, "td") for cells in rows)
        return f"<table><thead>{top}</thead><tbody>{body}</tbody></table>"


def _for_mathjax(tex: str, display: bool) -> str:
    source = escape(checked(tex), quote=False).replace("\n", " ")
    return rf"\[{source}\]" if display else rf"\({source}\)"


MATHML = Html(mathml, ' style="text-align:{}"')
MATHML2 = Html(mathml2)
# An LMS's page has none of our styles, so its cells carry their own.
_RULED = ' style="text-align:{};padding:.2em .7em;border:1px solid #aaa"'
MATHJAX = Html(_for_mathjax, _RULED)
MATHML2_RULED = Html(mathml2, _RULED)
