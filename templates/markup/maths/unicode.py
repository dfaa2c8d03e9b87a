"""A formula on one line of Unicode, with brackets wherever flattening would change its sense."""

from templates.markup.columns import aligned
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
    layout,
    role,
)

# Only the raised and lowered letters that terminals' fonts commonly have.
_RAISED = dict(zip("0123456789+−()ni′″‴∘⊤∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱ′″‴°ᵀ*", strict=True))
_LOWERED = dict(zip("0123456789+−=()ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₜ", strict=True))
_COMBINING = {
    "bar": "\u0304",
    "overline": "\u0304",
    "hat": "\u0302",
    "tilde": "\u0303",
    "check": "\u030c",
    "dot": "\u0307",
    "double dot": "\u0308",
    "vector": "\u20d7",
}
_SEPARATORS = ("relation", "binary", "comma")


def unicode(tex: str, display: bool = False) -> str:
    """A formula as text. Only a display of aligned equations takes several lines."""
    row = layout(tex, display)
    if display and row and isinstance(grid := row[0], Grid) and grid.equations:
        cells = [[_row(cell) for cell in line] for line in grid.rows]
        return "\n".join(aligned(cells, grid.aligns, gap=" ")) + _row(row[1:])
    return _row(row)


def _row(row: Row, tight: bool = False) -> str:
    items = _flat(row)
    solid = [item for item in items if not isinstance(item, Space)]
    pieces: list[str] = []
    index, gap = 0, 0.0
    for item in items:
        if isinstance(item, Space):
            gap += item.em
            continue
        before = solid[index - 1] if index else None
        after = solid[index + 1] if index + 1 < len(solid) else None
        text = _item(item, tight)
        if _is_quotient(item) and not _stands_clear(before, after):
            text = f"({text})"
        if before is not None:
            between = "  " if gap >= 1 else _between(before, pieces[-1], item, text, gap, tight)
            pieces.append("" if pieces[-1].endswith(" ") or text.startswith(" ") else between)
        pieces.append(text)
        index, gap = index + 1, 0.0
    return "".join(pieces).strip()


def _flat(row: Row) -> list[Item]:
    return [
        each for item in row for each in (_flat(item.body) if isinstance(item, Sized) else [item])
    ]


def _is_quotient(item: Item) -> bool:
    return isinstance(item, Fraction) and item.ruled


def _stands_clear(before: Item | None, after: Item | None) -> bool:
    """Whether a/b between these neighbours still reads as one quotient."""
    return _separates(before, "open") and _separates(after, "close")


def _separates(neighbour: Item | None, bracket: str) -> bool:
    if neighbour is None or neighbour == Atom("mark", "."):
        return True
    if neighbour == Atom("binary", "÷"):
        return False
    return role(neighbour) in (*_SEPARATORS, "sign", "text", bracket)


def _between(before: Item, left: str, item: Item, right: str, gap: float, tight: bool) -> str:
    first, second = role(before), role(item)
    if second in ("comma", "close") or first in ("open", "sign"):
        return ""
    if first in _SEPARATORS or second in _SEPARATORS:
        return "" if tight or Atom("binary", "⋅") in (before, item) else " "
    if second == "mark" or (first == "mark" and second != "function"):
        return " " if gap > 0 and first != second else ""
    # √2·τ is not √(2τ), nor x²·3 x²³.
    runs_on = isinstance(before, Root) and right[:1] != "√" and left[-1:] != ")"
    if runs_on or (right[:1].isdigit() and first not in ("function", "large", "text", "name")):
        return " " if gap > 0 and first == second == "number" else "·"
    if first == "function":
        return "" if right[:1] in "([{" and isinstance(before, Atom) else " "
    loose_script = isinstance(before, Scripts) and ("_" in left or "^" in left) and second != "open"
    named = first == "name" and second == "letter" and len(left) > 1
    words = {first, second} & {"function", "large"} or loose_script or named
    return " " if words or gap > 0 else ""


def _item(item: Item, tight: bool) -> str:
    match item:
        case Atom(_, text):
            return "·" if text == "⋅" else text
        case Fraction(top, bottom, True):
            numerator = _row(top, tight) if _is_product(top) else _operand(top, tight)
            return f"{numerator}/{_operand(bottom, tight)}"
        case Fraction(top, bottom, False):
            return f"{_operand(top, tight)} choose {_operand(bottom, tight)}"
        case Root(body, degree):
            radicand = _row(body, tight)
            bare = len(body) == 1 and isinstance(body[0], Atom | Fenced | Decorated)
            raised = _script(degree, _RAISED, "")
            sign = "∛" if raised == "³" else f"{raised}√"
            return sign + (radicand if bare else f"({radicand})")
        case Scripts():
            return _scripts(item, tight)
        case Decorated(body, name):
            if name not in _COMBINING:
                return _operand(body, tight)
            text = _row(body, tight)
            return text + _COMBINING[name] if len(text) == 1 else f"{name}({text})"
        case Fenced(left, body, right):
            return left + _row(body, tight) + ("}" if left == "{" and not right else right)
        case Grid(rows, aligns, equations):
            between = " " if equations else ", "
            cells = ([_row(cell).rstrip(",") for cell in row if cell] for row in rows)
            return "; ".join(between.join(row) for row in cells) if aligns else ""
    return ""


def _scripts(item: Scripts, tight: bool) -> str:
    base, below, above = item.base, item.below, item.above
    if item.stacked and len(base) == 1 and isinstance(base[0], Decorated):
        return f"{_row(base, tight)} [{_row(below or above)}]"
    if role(item) == "relation":
        return f"{_row(base)}({_row(below or above, True)})"
    whole = len(base) > 1 or any(
        isinstance(each, Fraction | Root | Scripts | Sized) for each in base
    )
    text = _row(base, tight)
    if whole and not _is_bracketed(base):
        text = f"({text})"
    lower = _script(below, _LOWERED, "_")
    return text + lower + _script(above, _RAISED, "^")


def _script(row: Row, small: dict[str, str], sign: str) -> str:
    text = _row(row, tight=True)
    if all(char in small for char in text):
        return "".join(small[char] for char in text)
    bare = len(row) == 1 and isinstance(row[0], Atom | Decorated | Fenced)
    return sign + (text if bare and sign else f"({text})")


def _operand(row: Row, tight: bool) -> str:
    """The row as one thing that a slash can take."""
    items = _flat(row)
    text = _row(row, tight)
    single = len(items) == 1 and not isinstance(items[0], Fraction | Grid)
    return text if single or _is_bracketed(row) else f"({text})"


def _outside_brackets(row: Row) -> list[Item]:
    """The items at the top level, with each bracketed group standing as its closing bracket."""
    items: list[Item] = []
    depth = 0
    for item in _flat(row):
        depth += (role(item) == "open") - (role(item) == "close")
        if depth <= 0 and not isinstance(item, Space):
            items.append(item)
    return items if depth == 0 else list(row)


def _is_bracketed(row: Row) -> bool:
    return len(_flat(row)) > 1 and [role(item) for item in _outside_brackets(row)] == ["close"]


def _is_product(row: Row) -> bool:
    """Whether a slash after the row divides all of it."""
    factors = ("number", "letter", "name", "close", None)
    return all(
        role(item) in factors and not isinstance(item, Fraction | Grid)
        for item in _outside_brackets(row)
    )
