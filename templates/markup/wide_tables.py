"""A table too wide for the page, as several that each repeat its first column."""

import re
from collections.abc import Iterator, Sequence
from math import ceil

from templates.markup.parse import Node

_PADDING = 3  # characters between two columns
_WRAPPED = 14  # characters, below which a column of sentences is hard to read
_NO_WIDTH = re.compile(r"\\(?:frac|text|mathrm|left|right)|[{}$_^ ]|(?<=\\)[a-zA-Z]+")


def printed_width(value: str) -> int:
    """The rough width in characters of a number, or of a formula in LaTeX."""
    return len(_NO_WIDTH.sub("", value))


def fitted(nodes: Sequence[Node], line: int, holes: Sequence[int]) -> Iterator[Node]:
    """The nodes with their tables cut to `line` characters. `holes` has each hole's width."""
    for node in nodes:
        if node.kind == "table":
            yield from _cut(node, line, holes)
        else:
            yield node._replace(children=tuple(fitted(node.children, line, holes)))


def _cut(table: Node, line: int, holes: Sequence[int]) -> Iterator[Node]:
    columns = zip(*(row.children for row in table.children), strict=True)
    first, *others = (max(_width(cell, holes) for cell in cells) + _PADDING for cells in columns)
    for start, end in _runs(others, line - first):
        rows = (
            row._replace(children=(row.children[0], *row.children[1:][start:end]))
            for row in table.children
        )
        yield table._replace(children=tuple(rows))


def _runs(widths: Sequence[int], room: int) -> list[tuple[int, int]]:
    """The fewest runs of equally many columns that each fit the room, or else single columns."""
    for count in range(1, len(widths) + 1):
        size = ceil(len(widths) / count)
        runs = [(start, start + size) for start in range(0, len(widths), size)]
        if size == 1 or all(sum(widths[start:end]) <= room for start, end in runs):
            return runs
    return [(0, 0)]


def _width(cell: Node, holes: Sequence[int]) -> int:
    """The fewest characters that a cell needs, given that a sentence wraps."""
    text = _outline(cell, holes)
    return max([min(len(text), _WRAPPED), *map(len, text.split())])


def _outline(node: Node, holes: Sequence[int]) -> str:
    if node.kind == "hole":
        return "0" * holes[int(node.detail)]
    if node.kind in ("text", "code_inline"):
        return node.detail
    return "".join(_outline(child, holes) for child in node.children)
