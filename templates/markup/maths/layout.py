"""MathML read into a tree of rows, fractions and scripts, for the Typst, text and speech output."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal
from xml.etree.ElementTree import Element, fromstring

from msgspec.structs import replace

from problems.sheet import Record
from templates.markup.maths.source import bare_mathml, refusal
from templates.markup.parse import END, VALUE

MAX_DEPTH = 60

Operand = Literal["number", "letter", "name", "function", "text"]
Role = Operand | Literal["relation", "binary", "sign", "large", "open", "close", "comma", "mark"]


class Atom(Record, frozen=True):
    role: Role
    text: str


class Space(Record, frozen=True):
    em: float


class Fraction(Record, frozen=True):
    top: "Row"
    bottom: "Row"
    ruled: bool  # a binomial coefficient is not


class Root(Record, frozen=True):
    body: "Row"
    degree: "Row"


class Scripts(Record, frozen=True):
    base: "Row"
    below: "Row"
    above: "Row"
    stacked: bool  # under and over the base, rather than after it


class Decorated(Record, frozen=True):
    body: "Row"
    name: str  # a value of _DECORATIONS, "boxed" or "cancel"


class Fenced(Record, frozen=True):
    """Brackets that grow with what they hold. Either may be empty."""

    left: str
    body: "Row"
    right: str


class Grid(Record, frozen=True):
    rows: "tuple[tuple[Row, ...], ...]"
    aligns: tuple[str, ...]
    equations: bool  # lines of working, rather than a matrix or cases


class Sized(Record, frozen=True):
    body: "Row"
    display: bool


Item = Atom | Space | Fraction | Root | Scripts | Decorated | Fenced | Grid | Sized
Row = tuple[Item, ...]

_ROLES: dict[str, Role] = {
    **dict.fromkeys("=≠<>≤≥⩽⩾≪≫≈≃≅∼≁≍≡∝≔≜:∈∉∋⊂⊃⊆⊇∣⊥⟂⫫→←↔⇒⇐⇔⟶⟹⟸⟺↦↑↓≲≳≮≯≰≱≉", "relation"),
    **dict.fromkeys("+−±∓×⋅·÷∗∘∪∩∖∧∨⊕⊗⋆", "binary"),
    **dict.fromkeys("∑∏∫∬∭∮⋃⋂", "large"),
    **dict.fromkeys("([{⟨⌊⌈", "open"),
    **dict.fromkeys(")]}⟩⌋⌉", "close"),
    **dict.fromkeys(",;", "comma"),
}
_DECORATIONS = {
    ("mover", "¯"): "bar",
    ("mover", "\u0332"): "overline",
    ("munder", "\u0332"): "underline",
    **{("mover", mark): "hat" for mark in "ˆ\u0302"},
    **{("mover", mark): "tilde" for mark in "˜\u0303"},
    **{("mover", mark): "check" for mark in "ˇ\u030c"},
    ("mover", "˙"): "dot",
    ("mover", "¨"): "double dot",
    ("mover", "\u20d7"): "vector",
    ("mover", "⏞"): "overbrace",
    ("munder", "⏟"): "underbrace",
}
_ENCLOSURES = {"box": "boxed", "updiagonalstrike": "cancel"}
BAR = Atom("mark", "|")
_APPLY = Atom("mark", "\u2061")
_DOT = Atom("mark", ".")
# Not 2 or 3, which may be read as "squared" and "cubed".
_NUMBER = re.compile(r"<mn>(?![23]<)([0-9]+(?:\.[0-9]+)?)</mn>")
_NO_FENCE = "\u2063"
_PLAIN_CHARACTERS = str.maketrans("\xa0\u2009", "  ", f"{_NO_FENCE}\ufe00\ufe01")


class _UnsupportedError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Outline:
    """A formula's MathML, perhaps with holes. Formulas with one outline are laid out alike."""

    mathml: str
    tex: str = field(compare=False)  # for a refusal to quote

    def row(self) -> Row:
        try:
            return _row(fromstring(self.mathml), 0)
        except _UnsupportedError as error:
            raise refusal(self.tex, str(error)) from error


def outlined(tex: str, display: bool) -> tuple[Outline, list[str]]:
    """A formula's outline, and the numbers for its holes.

    They are found in the MathML, since LaTeX hides where a number ends: x^12 has two.
    """
    pieces = _NUMBER.split(bare_mathml(tex, display))
    numbers = pieces[1::2]
    pieces[1::2] = [f"<mn>{VALUE}{index}{END}</mn>" for index in range(len(numbers))]
    return Outline("".join(pieces), tex), numbers


def layout(tex: str, display: bool) -> Row:
    return Outline(bare_mathml(tex, display), tex).row()


def role(item: Item | None) -> Role | None:
    """The role of an atom, with or without scripts. None for any other item."""
    if isinstance(item, Scripts) and item.base:
        return role(item.base[-1])
    return item.role if isinstance(item, Atom) else None


def _row(elements: Iterable[Element], depth: int) -> Row:
    if depth > MAX_DEPTH:
        raise _UnsupportedError("it is nested too deeply")
    row: list[Item] = []
    for element in elements:
        for item in _items(element, depth + 1):
            _append(row, item)
    return tuple(row)


def _append(row: list[Item], item: Item) -> None:
    """Add an item, in the role that those before it give it."""
    if not isinstance(item, Atom) or item.role in ("number", "letter"):
        row.append(item)
    elif item == _APPLY and row:
        row[-1] = _as_function(row[-1])
    elif item == _DOT and row[-2:] == [_DOT, _DOT]:
        row[-2:] = [Atom("letter", "…")]
    elif item.role in ("binary", "sign") and item.text in "+−±∓":
        row.append(Atom("binary" if _ends_in_operand(row) else "sign", item.text))
    elif item.text == "=" and row[-1:] == [Atom("relation", ":")]:
        row[-1] = Atom("relation", "≔")
    else:
        row.append(item)


def _ends_in_operand(row: list[Item]) -> bool:
    last = next((item for item in reversed(row) if not isinstance(item, Space)), None)
    if last == BAR:
        return row.count(BAR) % 2 == 0
    leads = ("relation", "binary", "sign", "open", "comma", "large", "function")
    return last not in (None, Atom("mark", "/")) and role(last) not in leads


def _as_function(item: Item) -> Item:
    if isinstance(item, Scripts) and len(item.base) == 1:
        return replace(item, base=(_as_function(item.base[0]),))
    return Atom("function", item.text) if isinstance(item, Atom) else item


def _items(element: Element, depth: int) -> Row:
    def child(index: int) -> Row:
        return _row([element[index]], depth)

    tag = element.tag
    match tag:
        case "mi" | "mn" | "mo" | "mtext":
            return _atom(tag, "".join(element.itertext()), "mathvariant" in element.attrib)
        case "mspace":
            width = re.search(r"(-?[\d.]+)em", element.get("width") or element.get("style", ""))
            return (Space(float(width[1])),) if width else ()
        case "mphantom":
            return (Space(0.5),)
        case "mrow" if len(element) > 1 and _is_fence(element[0]) and _is_fence(element[-1]):
            left, right = ((element[end].text or "").strip(_NO_FENCE) for end in (0, -1))
            return (Fenced(left, _row(element[1:-1], depth), right),)
        case "mrow" | "mpadded" | "mstyle":
            return _sized(element, _row(element, depth))
        case "mfrac":
            ruled = element.get("linethickness") != "0"
            return _sized(element, (Fraction(child(0), child(1), ruled),))
        case "msqrt":
            return (Root(_row(element, depth), ()),)
        case "mroot":
            return (Root(child(0), child(1)),)
        case "mover" | "munder" if name := _decoration(element):
            return (Decorated(child(0), name),)
        case "msub" | "munder":
            return (Scripts(child(0), child(1), (), tag == "munder"),)
        case "msup" | "mover":
            return (Scripts(child(0), (), child(1), tag == "mover"),)
        case "msubsup" | "munderover":
            return (Scripts(child(0), child(1), child(2), tag == "munderover"),)
        case "menclose" if name := _ENCLOSURES.get(element.get("notation", "")):
            return (Decorated(_row(element, depth), name),)
        case "mtable":
            return (_grid(element, depth),)
    raise _UnsupportedError(
        f"paper and plain text have no form for its <{tag}>, so write it another way"
    )


@lru_cache(maxsize=4096)
def _atom(tag: str, text: str, upright: bool) -> Row:
    text = text.translate(_PLAIN_CHARACTERS)
    return (Atom(_role_of(tag, text, upright), text),) if text else ()


def _role_of(tag: str, text: str, upright: bool) -> Role:
    if tag in ("mn", "mtext"):
        return "number" if tag == "mn" else "text"
    if text in _ROLES:
        return _ROLES[text]
    if len(text) > 1 or upright:
        return "name"
    return "letter" if text in "…⋯⋮⋱∞∅∂∇" or text.isalnum() else "mark"


def _is_fence(element: Element) -> bool:
    fixed = element.get("stretchy") == "false" or "minsize" in element.attrib
    return (
        element.tag == "mo" and not fixed and (element.text or "") in f"()[]{{}}⟨⟩⌊⌋⌈⌉|‖{_NO_FENCE}"
    )


def _sized(element: Element, row: Row) -> Row:
    size = element.get("displaystyle")
    return (Sized(row, size == "true"),) if size else row


def _decoration(element: Element) -> str | None:
    name = _DECORATIONS.get((element.tag, element[1].text or ""))
    if name is None and "true" in (element.get("accent"), element.get("accentunder")):
        raise _UnsupportedError(
            r"of the accents, use \bar, \hat, \tilde, \check, \dot, \ddot or \vec"
        )
    return name


def _grid(table: Element, depth: int) -> Grid:
    rows = list(table)
    sides = (re.search(r"text-align: (\w+)", cell.get("style", "")) for cell in max(rows, key=len))
    aligns = tuple(side[1] if side else "center" for side in sides)
    cells = tuple(tuple(_cell(cell, depth) for cell in row) for row in rows)
    return Grid(cells, aligns, table.get("displaystyle") == "true")


def _cell(cell: Element, depth: int) -> Row:
    row = _row(cell, depth)
    # After `&`, a line of working goes on from the cell before: `&+ b` adds.
    if row and role(row[0]) == "sign" and "padding-left: 0" in cell.get("style", ""):
        return (Atom("binary", cell[0].text or ""), *row[1:]) if cell[0].tag == "mo" else row
    return row
