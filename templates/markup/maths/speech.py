"""A formula as a lecturer would read it aloud: the alt text of a tagged PDF."""

import unicodedata
from functools import lru_cache

from templates.markup.maths.layout import (
    BAR,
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

# Other symbols are read by their Unicode names.
_WORDS = {
    "=": "equals",
    "≠": "is not equal to",
    "≈": "is approximately",
    "≔": "is defined as",
    "<": "is less than",
    "≤": "is at most",
    ">": "is greater than",
    "≥": "is at least",
    "≪": "is much less than",
    "≫": "is much greater than",
    "∝": "is proportional to",
    "∼": "is distributed as",
    "∈": "is in",
    "∉": "is not in",
    "∣": "given",
    "→": "tends to",
    "⇒": "implies",
    "⟹": "implies",
    "⇔": "if and only if",
    "⟺": "if and only if",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "∓": "minus or plus",
    "×": "times",
    "⋅": "times",
    "·": "times",
    "/": "over",
    "÷": "divided by",
    "∗": "star",
    "∑": "the sum",
    "∏": "the product",
    "∫": "the integral",
    "∪": "union",
    "∩": "intersect",
    "(": "open paren",
    "[": "open bracket",
    "{": "open brace",
    "|": "bar",
    "‖": "double bar",
    ")": "close paren",
    "]": "close bracket",
    "}": "close brace",
    "∂": "partial",
    "⌊": "the floor of",
    "⌋": "end floor",
    "⌈": "the ceiling of",
    "⌉": "end ceiling",
    "…": "dot dot dot",
    "⋯": "dot dot dot",
    "%": "percent",
    "!": "factorial",
    "$": "dollar",
    ",": ",",
    ";": ";",
    ".": ".",
    ":": ":",
    "λ": "lambda",
    "Λ": "capital lambda",
    "Var": "the variance",
    "Cov": "the covariance",
    "Pr": "the probability",
}
_POWERS = {
    "2": "squared",
    "3": "cubed",
    "′": "prime",
    "″": "double prime",
    "∗": "star",
    "⊤": "transpose",
    "∘": "degrees",
}
_BELOW = {"log": "base", "lim": "as"}
_OF = dict.fromkeys("E𝔼", "the expectation of") | dict.fromkeys("Pℙ", "the probability of")


def spoken(row: Row) -> str:
    words = " ".join(_row(row).split())
    for mark in ",;.:":
        words = words.replace(f" {mark} ", f"{mark} ").removesuffix(f" {mark}")
    return words or "blank"


def _row(row: Row) -> str:
    items = [item for item in row if not isinstance(item, Space)]
    words = []
    bars_open = False
    paired = items.count(BAR) % 2 == 0
    for item, after in zip(items, [*items[1:], None], strict=False):
        if isinstance(item, Atom) and item.text in _OF and _opens(after):
            words.append(_OF[item.text])
        elif item == BAR and paired:
            bars_open = not bars_open
            words.append("the absolute value of" if bars_open else "end absolute value")
        else:
            words.append(_item(item))
            if role(item) in ("function", "large") and role(after) not in (None, "function"):
                words.append("of")
    return " ".join(words)


def _opens(item: Item | None) -> bool:
    return role(item) == "open" or isinstance(item, Fenced)


def _item(item: Item) -> str:
    match item:
        case Atom("number" | "text", text):
            return text
        case Atom(_, text):
            return _WORDS.get(text) or _symbol(text)
        case Fraction(top, bottom, False):
            return f"{_row(top)} choose {_row(bottom)}"
        case Fraction((Atom(),) as top, (Atom(),) as bottom):
            return f"{_row(top)} over {_row(bottom)}"
        case Fraction(top, bottom):
            return f"the fraction {_row(top)} over {_row(bottom)} end fraction"
        case Root(body, degree):
            kind = f"root of degree {_row(degree)}" if degree else "square root"
            return f"the {kind} of {_closed(body, 'root')}"
        case Scripts():
            return _scripts(item)
        case Decorated(body, "boxed" | "overbrace" | "underbrace") | Sized(body):
            return _row(body)
        case Decorated(body, name):
            return f"{_row(body)} {name}" if len(body) == 1 else f"{name} {_closed(body, name)}"
        case Fenced("{", (Grid(rows),), ""):
            return f"cases: {_lines(rows, ' , ')} ; end cases"
        case Fenced(_, (Grid(rows, _, False),), _):
            return f"the matrix with rows {_lines(rows, ' , ')} ; end matrix"
        case Fenced(left, body, right):
            return _row((*map(_bracket, left), *body, *map(_bracket, right)))
        case Grid(rows, _, equations):
            return _lines(rows, " " if equations else " , ")
    return ""


def _bracket(char: str) -> Atom:
    return Atom("mark", char)


@lru_cache(maxsize=1024)
def _symbol(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text)
    if len(text) > 1 or (plain.isascii() and plain.isalnum()):
        return plain
    name = unicodedata.name(plain[0], plain).lower()
    return name.removeprefix("greek ").replace("small letter ", "").replace("letter ", "")


def _scripts(item: Scripts) -> str:
    base, below, above = _row(item.base), _row(item.below), _row(item.above)
    if role(item) == "large" and below and above:
        return f"{base} from {below} to {above}"
    if role(item) in ("large", "function") and below and not above:
        return f"{base} {_BELOW.get(base, 'over')} {below}"
    if item.stacked:
        return f"{base} , marked {below} {above} ,"
    if below:
        base += f" sub {_closed(item.below, 'sub')}"
    match item.above:
        case ():
            return base
        case (Atom(_, text),) if text in _POWERS:
            return f"{base} {_POWERS[text]}"
    return f"{base} to the power {_closed(item.above, 'power')}"


def _closed(row: Row, what: str) -> str:
    """Say where a row ends, unless it is a single symbol."""
    single = len(row) == 1 and isinstance(row[0], Atom)
    return _row(row) if single else f"{_row(row)} end {what}"


def _lines(rows: tuple[tuple[Row, ...], ...], between: str) -> str:
    return " ; ".join(between.join(map(_row, row)) for row in rows)
