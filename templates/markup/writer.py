"""The walk over a Markdown tree that every output language shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from textwrap import indent
from typing import ClassVar

from templates.markup.parse import END, HOLE, VALUE, Node, extract_values, tree
from templates.markup.wide_tables import fitted, printed_width

ShowFigure = Callable[[str, str], str]  # from the figure's name and its plain alt text
Fit = tuple[int, tuple[int, ...]]  # in characters: the line (0 for any), and each hole's value
Rows = Sequence[Sequence[str]]


def has_figure(text: str) -> bool:
    return "](figure:" in text


class Writer(ABC):
    """Turns Markdown into one output language.

    A text's numbers and formulas are taken out as values, and the skeleton that is left is written
    once, as a form with holes, for all the variants that share it.
    """

    # What goes before and after the contents of each simple kind of node.
    WRAPS: ClassVar[Mapping[str, tuple[str, str]]]
    BETWEEN_BLOCKS: ClassVar[str] = "\n\n"

    def __init__(self, alt_text: Callable[[str], str]) -> None:
        """`alt_text` turns a figure's description from Markdown into plain text."""
        self._alt_text = alt_text
        self._form = lru_cache(maxsize=2048)(self._make_form)
        self._value = lru_cache(maxsize=8192)(self._make_value)
        self._without_figures = lru_cache(maxsize=2048)(self._write)

    def block(self, text: str, figure: ShowFigure | None = None, line: int = 0) -> str:
        """The text as blocks. A table wider than `line` characters, if given, is cut up."""
        line = line if "|" in text else 0
        if figure and has_figure(text):
            return self._write(text, False, line, figure)
        return self._without_figures(text, False, line, None)

    def inline(self, text: str, figure: ShowFigure | None = None) -> str:
        """A lone paragraph's contents. Anything more, or a figure, comes out as blocks."""
        if figure and has_figure(text):
            return self.block(text, figure)
        return self._without_figures(text, True, 0, None)

    @abstractmethod
    def text(self, plain: str) -> str: ...
    @abstractmethod
    def formula(self, tex: str, display: bool = False) -> str: ...
    @abstractmethod
    def code(self, source: str, display: bool) -> str: ...
    @abstractmethod
    def link(self, address: str, body: str) -> str: ...
    @abstractmethod
    def items(self, items: Sequence[str], start: int | None) -> str: ...
    @abstractmethod
    def table(self, head: Sequence[str], rows: Rows, aligns: Sequence[str]) -> str: ...

    def _write(self, text: str, inline: bool, line: int, figure: ShowFigure | None) -> str:
        skeleton, sources = extract_values(text)
        values = [
            self._figure(source, figure) if source[0] == "!" else self._value(source)
            for source in sources
        ]
        widths = tuple(map(printed_width, sources)) if line else ()
        return self._fill(skeleton, inline, values, (line, widths))

    def _fill(self, skeleton: str, inline: bool, values: Sequence[str], fit: Fit) -> str:
        form, holes = self._form(skeleton, inline, fit)
        pieces = form.copy()
        pieces[1::2] = map(values.__getitem__, holes)
        return "".join(pieces)

    def _make_form(self, skeleton: str, inline: bool, fit: Fit) -> tuple[list[str], list[int]]:
        """The skeleton in this language, cut at its holes, and which value each of those takes."""
        line, widths = fit
        nodes = [*fitted(tree(skeleton), line, widths)] if line else tree(skeleton)
        form = HOLE.split(self._document(nodes, inline, lambda index: f"{VALUE}{index}{END}"))
        return form, [*map(int, form[1::2])]

    def _make_value(self, source: str) -> str:
        if source.startswith("$$"):
            return self.formula(source[2:-2].strip(), True)
        return self.formula(source[1:-1]) if source[0] == "$" else source

    def _figure(self, source: str, figure: ShowFigure | None) -> str:
        alt, _, name = source[2:-1].rpartition("](figure:")
        alt = self._alt_text(alt)
        return figure(name, alt) if figure else self._wrap("paragraph", self.text(f"[{alt}]"))

    def _document(self, nodes: Sequence[Node], inline: bool, hole: Callable[[int], str]) -> str:
        def join(nodes: Sequence[Node], between: str = "") -> str:
            return between.join(map(write, nodes))

        def write(node: Node) -> str:
            kind, children, detail = node
            match kind:
                case "text":
                    return self.text(detail)
                case "hole" | "figure":
                    return hole(int(detail))
                case "phrase" | "th" | "td":
                    return join(children)
                case "list_item":
                    return join(children, self.BETWEEN_BLOCKS)
                case "blockquote":
                    return self._wrap(kind, join(children, self.BETWEEN_BLOCKS))
                case "code_inline" | "fence":
                    return self.code(detail, kind == "fence")
                case "link":
                    return self.link(detail, join(children))
                case "bullet_list" | "ordered_list":
                    return self.items([*map(write, children)], int(detail) if detail else None)
                case "table":
                    head, *rows = ([*map(write, row.children)] for row in children)
                    aligns = [cell.detail or "center" for cell in children[0].children]
                    return self.table(head, rows, aligns)
            return self._wrap(kind, join(children))

        if inline and [node.kind for node in nodes] == ["paragraph"]:
            return join(nodes[0].children)
        return join(nodes, self.BETWEEN_BLOCKS)

    def _wrap(self, kind: str, body: str) -> str:
        before, after = self.WRAPS[kind]
        return before + body + after


def hanging(items: Sequence[str], start: int | None, bullet: str) -> str:
    """A list as text: each item's later lines are indented to clear its bullet or its number."""
    lines = []
    for index, item in enumerate(items):
        marker = f"{bullet} " if start is None else f"{start + index}. "
        lines.append(marker + indent(item, " " * len(marker)).lstrip())
    return "\n".join(lines)
