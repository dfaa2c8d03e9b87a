"""The key's Markdown written out again, so that text stays text in any renderer."""

import re
from collections.abc import Sequence
from textwrap import indent
from typing import ClassVar

from templates.markup.maths.source import checked
from templates.markup.parse import printable
from templates.markup.plain import PLAIN
from templates.markup.writer import Rows, Writer, hanging

# Characters to escape: those that are markup anywhere, at the start of a text, or in `::` and `:/`.
_SPECIAL = re.compile(r"[#$&*<>\[\\\]^_`{|}~]|^[-+=:]|:(?=[:/])")
_ALIGNS = {"left": ":--", "center": ":-:", "right": "--:"}


class Markdown(Writer):
    WRAPS: ClassVar = {
        "paragraph": ("", ""),
        "heading": ("**", "**"),
        "em": ("*", "*"),
        "strong": ("**", "**"),
        "hardbreak": ("\\\n", ""),
        "hr": ("***", ""),
    }

    def text(self, plain: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", printable(plain))

    def formula(self, tex: str, display: bool = False) -> str:
        """Maths with no `|`, which would end a table's cell, and no `<b`, which starts a tag."""
        source = checked(tex).replace(r"\|", r"\Vert ").replace("|", r"\vert ").replace("<", "< ")
        source = " ".join(source.split())
        return f"$${source}$$" if display else f"${source}$"

    def code(self, source: str, display: bool) -> str:
        ticks = "`" * (1 + max(map(len, re.findall("`+", source)), default=0))
        return f"``{ticks}\n{source}\n``{ticks}" if display else f"{ticks} {source} {ticks}"

    def link(self, address: str, body: str) -> str:
        return f"[{body}](<{address}>)"

    def items(self, items: Sequence[str], start: int | None) -> str:
        return hanging(items, start, "-")

    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str:
        lines = (head, [_ALIGNS[align] for align in aligns], *rows)
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def image(self, address: str, alt: str) -> str:
        return f"![{self.text(alt)}]({address})"

    def _wrap(self, kind: str, body: str) -> str:
        if kind == "blockquote":
            return indent(body, "> ", lambda _line: True)
        return super()._wrap(kind, body)


MARKDOWN = Markdown(PLAIN.inline)
