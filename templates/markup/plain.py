"""Markdown as Unicode text, for terminals and for pop-ups that show no markup."""

import re
from collections.abc import Sequence
from textwrap import indent
from typing import ClassVar

from templates.markup.columns import aligned
from templates.markup.maths.unicode import unicode
from templates.markup.parse import END, printable, tree
from templates.markup.writer import Fit, Rows, Writer, hanging


class Plain(Writer):
    WRAPS: ClassVar = {
        **dict.fromkeys(["paragraph", "heading", "em", "strong"], ("", "")),
        "blockquote": ("“", "”"),
        "hardbreak": ("\n", ""),
        "hr": ("───", ""),
    }

    def __init__(self) -> None:
        super().__init__(self.inline)

    def text(self, plain: str) -> str:
        return printable(plain)

    def formula(self, tex: str, display: bool = False) -> str:
        written = unicode(tex, display)
        return f"\n{indent(written, '    ')}\n" if display else written

    def code(self, source: str, display: bool) -> str:
        return indent(source, "    ") if display else source

    def link(self, address: str, body: str) -> str:
        return body if address.endswith(body) else f"{body} ({address})"

    def items(self, items: Sequence[str], start: int | None) -> str:
        return hanging(items, start, "•")

    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str:
        cells = [[" ".join(cell.split()) for cell in row] for row in (head, *rows)]
        return "\n".join(aligned(cells, aligns, gap="   ", ruled=True))

    def _fill(self, skeleton: str, inline: bool, values: Sequence[str], fit: Fit) -> str:
        """Write the text afresh: a column is as wide as its values, so variants share no form."""
        ended = [value + END if value.endswith("\n") else value for value in values]
        written = self._document(tree(skeleton), inline, ended.__getitem__)
        if END in written:  # a display's own line breaks take the place of the spaces round it
            written = re.sub(f"{END} ?", "", written)
            written = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<! ) +\n", "\n", written)).strip("\n")
        return written.strip() if inline and "\n" not in written else written


PLAIN = Plain()
