"""A formula in Typst's maths notation. Every character is given as itself, never by a name."""

import re
from functools import lru_cache

from templates.markup.maths.layout import (
    Atom,
    Decorated,
    Fenced,
    Fraction,
    Grid,
    Item,
    Root,
    Row,
    Scripts,
    Sized,
    Space,
    role,
)

# Typst shares our name for every other decoration.
_DECORATIONS = {"bar": "macron", "check": "caron", "double dot": "dot.double", "vector": "arrow"}
# These bring their own spaces, which a gap would undo.
_SPACED = {"relation", "binary", "comma", "function", "large"}


def string(text: str) -> str:
    """A Typst string literal."""
    for char, escape in ("\\", r"\\"), ('"', r"\""), ("\n", r"\n"), ("\r", r"\r"):
        text = text.replace(char, escape)
    return f'"{text}"'


def typst_maths(row: Row, display: bool) -> str:
    # Only lines at the top level of an equation are aligned at `&` and spaced as equations.
    if display and row and isinstance(grid := row[0], Grid) and grid.equations:
        return _lines(grid) + " " + _row(row[1:])
    return _row(row)


def _row(row: Row) -> str:
    """A row's items. Typst would show a space beside text or a bar, so those get an empty gap."""
    written = ""
    for before, item in zip((None, *row), row, strict=False):
        piece = _item(item)
        if written:
            roles = {role(before), role(item)}
            beside = roles & {"text", "name"} or written[-1] in "|‖"
            written += "#h(0pt);" if beside and not roles & _SPACED else " "
        written += piece
    return written or '""'


def _item(item: Item) -> str:
    match item:
        case Atom():
            return _atom(item)
        case Space(em):
            return f"#h({em:.3f}em, weak: {'true' if 0 < em < 0.17 else 'false'});"
        case Fenced("(", (Fraction(top, bottom, False),), ")"):
            return f"binom({_row(top)}, {_row(bottom)})"
        case Fraction(top, bottom, ruled):
            return f"{'frac(' if ruled else 'vec(delim: #none, '}{_row(top)}, {_row(bottom)})"
        case Root(body, degree):
            return f"root({_row(degree)}, {_row(body)})" if degree else f"sqrt({_row(body)})"
        case Scripts():
            return _scripts(item)
        case Decorated(body, "boxed"):
            return f"#box(stroke: 0.5pt, inset: (x: 0.25em), outset: (y: 0.35em), ${_row(body)}$);"
        case Decorated(body, name):
            return f"{_DECORATIONS.get(name, name)}({_row(body)})"
        case Fenced("{", (Grid(rows),), ""):
            lines = (" & quad ".join(map(_row, row)) for row in rows)
            return f"cases(gap: #0.4em, {', '.join(lines)})"
        case Fenced(left, body, right):
            return f"lr({_escaped(left)} {_row(body)} {_escaped(right)})"
        case Grid(rows, aligns, equations):
            if equations:
                return f"vec(delim: #none, gap: #0.5em, {_lines(item, ', ')})"
            cells = "; ".join(", ".join(map(_row, row)) for row in rows)
            align = aligns[0] if len(set(aligns)) == 1 else "center"
            return f"mat(delim: #none, align: #{align}, column-gap: #1em, {cells})"
        case Sized(body, display):
            # By its full name, since pdf/style.typ has a `display` of its own.
            return f"std.math.{'display' if display else 'inline'}({_row(body)})"


@lru_cache(maxsize=4096)
def _atom(atom: Atom) -> str:
    match atom.role:
        case "number":
            return atom.text.replace(",", r' class("normal", \,) ')
        case "text":
            return string(atom.text)
        case "function":
            return f"op({string(atom.text)})"
        case "name" if len(atom.text) == 1:
            return f"upright({_escaped(atom.text)})"
        case "name":
            return f"upright({string(atom.text)})"
        case "mark" if atom.text in "|‖/%.!":
            return f'class("normal", {_escaped(atom.text)})'
    return _escaped(atom.text)


def _escaped(text: str) -> str:
    return re.sub(r"[^\w\s]|_", r"\\\g<0>", text)


def _scripts(item: Scripts) -> str:
    base = _row(item.base)
    if item.stacked and role(item) != "large":
        base = f"limits({base})"
    elif role(item) in ("relation", "large") and not item.stacked:
        base = f"scripts({base})"
    below = f", b: {_row(item.below)}" if item.below else ""
    match item.above:
        case ():
            above = ""
        case (Atom(_, "′" | "″" | "‴" as primes),):
            above = f", tr: primes(#{'′″‴'.index(primes) + 1})"
        case _:
            above = f", t: {_row(item.above)}"
    return f"attach({base}{below}{above})"


def _lines(grid: Grid, between: str = r" \ ") -> str:
    return between.join(" & ".join(_row(cell) if cell else "" for cell in row) for row in grid.rows)
