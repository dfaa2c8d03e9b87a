"""Checking that every format can show a Markdown text."""

from collections.abc import Sequence

from problems.errors import UserError
from templates.markup.html import MATHML2
from templates.markup.parse import Node, extract_values, tree
from templates.markup.plain import PLAIN
from templates.markup.typst import TYPST

MAX_NESTING = 10  # Typst gives up at 15 quotations
_NESTING = ("blockquote", "bullet_list", "ordered_list")


def check_markup(text: str) -> set[str]:
    """The names of the figures that the text shows. Raises the UserError that an export would."""
    names: set[str] = set()

    def note(name: str, _alt: str) -> str:
        names.add(name)
        return ""

    if _depth(tree(extract_values(text)[0])) > MAX_NESTING:
        raise UserError(f"Lists and quotations may stand at most {MAX_NESTING} within one another.")
    for writer in (MATHML2, PLAIN, TYPST):
        writer.block(text, note)
    return names


def _depth(nodes: Sequence[Node]) -> int:
    return max(((node.kind in _NESTING) + _depth(node.children) for node in nodes), default=0)
