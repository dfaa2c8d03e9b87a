"""Markdown to a tree, parsed once for all the variants that differ only in numbers and formulas.

Those values are extracted first. What remains is the skeleton, with a hole for each. This also
keeps a formula's `|`, `*` and `_` from being read as Markdown.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, groupby
from typing import TYPE_CHECKING, NamedTuple

from problems.delimiters import MATHS
from problems.errors import UserError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

# Unicode's noncharacters, which no text may hold and no character reference can make.
VALUE, FIGURE, END = "\ufdd0", "\ufdd1", "\ufdd2"
HOLE = re.compile(f"[{VALUE}{FIGURE}]([0-9]+){END}")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")

# Every branch starts with a plain character, which lets the search skip over prose.
_PIECE = re.compile(
    f"({MATHS}"
    + r"""
    | !\[ (?>(?: [^][\n] | \n(?!\n) | \[[^][\n]*+\] )*) \]\(figure:[^\s()]++\)
    | """
    + "|".join(rf"{digit}(?<![\w\#].)[0-9]*+(?:\.[0-9]++)?" for digit in range(10))
    + r"""
    | \\[$`\\!]                                          # an escape
    | `(?<!``)(`*+) (?>(?: [^`]++ | (?!`\2(?!`))`++ )+) `\2  # code
    | \n[-+*>0-9.) \t]{0,40}[0-9][.)](?!\S)               # a list item's number
    | <[^\s<>$]++>                                       # an address
    | \ufdd0 | \ufdd1 | \ufdd2                           # one of our own marks
    )""",
    re.VERBOSE | re.DOTALL,
)
_MARKS = {**dict.fromkeys("$0123456789", VALUE), "!": FIGURE}
_QUOTED = re.compile(r"\n *> ?")


class Node(NamedTuple):
    kind: str  # markdown-it's name for it, or "hole" or "figure"
    children: "tuple[Node, ...]" = ()
    detail: str = ""  # text, a hole's index, an address, a level, a first number or an alignment


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def extract_values(text: str) -> tuple[str, list[str]]:
    """The text's skeleton, and the numbers, formulas and figures that fill its holes."""
    pieces = _PIECE.split("\n" + text.replace("\r\n", "\n"))
    del pieces[2::3]  # the pattern's inner group
    found = pieces[1::2]
    values = [piece for piece in found if piece[0] in _MARKS]
    if _QUOTED.search("".join(values)):
        values = _unquoted(pieces)
    pieces[1::2] = [_MARKS.get(piece[0]) or printable(piece) for piece in found]
    skeleton = "".join(pieces)
    if stray := _stray_holes(skeleton):
        skeleton = _put_back(skeleton, values, stray)
        values = [value for index, value in enumerate(values) if index not in stray]
    return skeleton, values


def _unquoted(pieces: list[str]) -> list[str]:
    """The values, those of several lines less the marks of any quotation that they stand in."""
    values, line = [], ""
    for index, piece in enumerate(pieces):
        if index % 2 and piece[0] in _MARKS:
            values.append(_QUOTED.sub("\n", piece) if line.lstrip().startswith(">") else piece)
        line = (line + piece).rpartition("\n")[2]
    return values


@lru_cache(maxsize=2048)
def tree(skeleton: str) -> tuple[Node, ...]:
    from markdown_it.tree import SyntaxTreeNode

    indices = count()
    numbered = "".join(
        f"{piece}{next(indices)}{END}" if piece in (VALUE, FIGURE) else printable(piece)
        for piece in re.split(f"([{VALUE}{FIGURE}])", skeleton)
    )
    return _children(SyntaxTreeNode(_parser().parse(numbered)))


@lru_cache(maxsize=2048)
def _stray_holes(skeleton: str) -> frozenset[int]:
    """The holes that fall in code or in a link's address, where a value is only its own text."""
    holes = range(skeleton.count(VALUE) + skeleton.count(FIGURE))
    return frozenset(holes).difference(_holes(tree(skeleton)))


def _holes(nodes: Sequence[Node]) -> Iterator[int]:
    for node in nodes:
        if node.kind in ("hole", "figure"):
            yield int(node.detail)
        yield from _holes(node.children)


def _put_back(skeleton: str, values: list[str], stray: frozenset[int]) -> str:
    holes = enumerate(values)

    def restore(match: re.Match[str]) -> str:
        index, value = next(holes)
        return printable(value) if index in stray else match[0]

    return re.sub(f"[{VALUE}{FIGURE}]", restore, skeleton)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False})
    return parser.enable("table").disable(["code", "reference"])


def _children(parent: "SyntaxTreeNode") -> tuple[Node, ...]:
    return tuple(node for child in parent.children for node in _nodes(child))


def _nodes(node: "SyntaxTreeNode") -> Sequence[Node]:
    match node.type:
        case "text":
            return _text(node.content)
        case "softbreak":
            return [Node("text", detail=" ")]
        case "inline" | "thead" | "tbody":
            return _children(node)
        case "paragraph":
            return _paragraphs(_children(node), "phrase" if node.hidden else "paragraph")
        case "image":
            raise UserError(
                f"The picture '{node.attrs['src']}' cannot be shown. A problem shows only its own "
                "figures, as ![description](figure:NAME)."
            )
        case "code_inline" | "fence":
            return [Node(node.type, detail=node.content.removesuffix("\n"))]
        case "link":
            detail = str(node.attrs["href"])
        case "heading":
            detail = node.tag[1]
        case "ordered_list":
            detail = str(node.attrs.get("start", 1))
        case _:
            detail = str(node.attrs.get("style", "")).removeprefix("text-align:")
    return [Node(node.type, _children(node), detail)]


def _text(content: str) -> list[Node]:
    nodes = []
    for piece in filter(None, re.split(f"([{VALUE}{FIGURE}][0-9]+{END})", content)):
        if hole := HOLE.fullmatch(piece):
            nodes.append(Node("hole" if piece[0] == VALUE else "figure", detail=hole[1]))
        else:
            nodes.append(Node("text", detail=printable(piece)))
    return nodes


def _paragraphs(nodes: Sequence[Node], kind: str) -> list[Node]:
    """A figure is a block, so it splits the paragraph that it was written in."""
    blocks: list[Node] = []
    for figures, group in groupby(nodes, lambda node: node.kind == "figure"):
        run = tuple(group)
        if figures:
            blocks += run
        elif any(node.kind != "text" or node.detail.strip() for node in run):
            blocks.append(Node(kind, run))
    return blocks
