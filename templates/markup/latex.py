"""Markdown as LaTeX."""

import re
from collections.abc import Sequence
from typing import ClassVar

from templates.markup.maths.source import checked
from templates.markup.maths.source_lines import source_lines
from templates.markup.parse import printable
from templates.markup.plain import PLAIN
from templates.markup.writer import Rows, Writer

_ESCAPES = str.maketrans(
    {
        **{char: f"\\{char}" for char in "#$%&_{}"},
        **{char: f"{{{char}}}" for char in "[]*"},  # or `\\` and `\item` would take them as theirs
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
    }
)


class Latex(Writer):
    WRAPS: ClassVar = {
        "paragraph": ("", ""),
        "heading": (r"\textbf{", r"}\nopagebreak"),
        "blockquote": ("\\begin{quote}\n", "\n\\end{quote}"),
        "em": (r"\emph{", "}"),
        "strong": (r"\textbf{", "}"),
        "hardbreak": (r"\leavevmode\newline{}", ""),
        "hr": (r"\noindent\hrulefill", ""),
    }

    def text(self, plain: str) -> str:
        return printable(plain).translate(_ESCAPES).replace("--", "-{}-")

    def formula(self, tex: str, display: bool = False) -> str:
        lines = source_lines(checked(tex), display)
        if not display:
            return " ".join(rf"\({piece}\)" for piece in lines)
        if len(lines) == 1:
            return rf"\[{lines[0]}\]"
        return r"\[\begin{gathered}" + r" \\ ".join(lines) + r"\end{gathered}\]"

    def code(self, source: str, display: bool) -> str:
        lines = [rf"\texttt{{{self.text(line).replace(' ', '~')}}}" for line in source.split("\n")]
        return self._wrap("blockquote", "\\mbox{}\\\\\n".join(lines)) if display else lines[0]

    def link(self, address: str, body: str) -> str:
        target = re.sub("[#%&]", r"\\\g<0>", address)
        return rf"\href{{{target}}}{{{body}}}"

    def items(self, items: Sequence[str], start: int | None) -> str:
        name = "itemize" if start is None else "enumerate"
        lines = [
            rf"\item{'' if start is None else f'[{start + index}.]'} {item}"
            for index, item in enumerate(items)
        ]
        return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])

    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str:
        top, *body = (" & ".join(row) + r" \\" for row in (head, *rows))
        columns = "".join(align[0] for align in aligns)
        opening = rf"\begin{{center}}\begin{{tabular}}{{{columns}}}\toprule"
        closing = r"\bottomrule\end{tabular}\end{center}"
        return "\n".join([opening, top, r"\midrule", *body, closing])


LATEX = Latex(PLAIN.inline)
