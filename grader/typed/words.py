"""Normalising names: `\\sqrt` for a function, `#pi` for a constant, `@sigma` for a symbol.

Words may run together, as in `2pisigma` or `logM`, and are split at the longest known name.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from grader.typed.calls import SPELLINGS
from problems.formula.tree import FormulaError

GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθκλμνξρστχψω"
}
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items()}

_GREEK_NAMES = str.maketrans({letter: name for name, letter in GREEK.items()})
_CASED = {
    **dict.fromkeys(("Phi", "Φ", "Ф"), r"\Phi"),  # the last is Cyrillic
    **dict.fromkeys(("phi", "φ", "ɸ"), r"\phi"),
    "PHI": r"\PHI",
    "LOG": r"\LOG",
}
_UNCASED = {
    **{spelling: f"\\{function}" for spelling, function in SPELLINGS.items()},
    **dict.fromkeys(("pi()", "pi", "π", "∏", "п"), "#pi"),
    **dict.fromkeys(("math.", "np.", "numpy.", "scipy.", "stats."), ""),
    **dict.fromkeys(("percent", "per cent", "pct"), "%"),
    **dict.fromkeys(("minus", "negative"), "-"),
    "times": "*",
    "varphi": r"\phi",
    "frac": "&frac",
    "binom": "&choose",
}
_PIECES = re.compile(
    r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+| [eE][-+]\d+)?)"
    r"|(?P<flag>(?<=[,;=]) *(?i:true|false|wahr|falsch|vrai|faux|t|f)(?:\(\))?(?= *[,;)]))"
    r"|(?P<keyword>(?<=[,;(]) *[a-z.]+ *=)"
    r"|(?P<word>\\?(?:[^\W\d_]|[√∛∏]))"
    r"|(?P<reserved>[\\#@&$?])"
)
_TRUE = ("t", "w", "v")
_SUBSCRIPT = re.compile(r"_\{(\w+)\}")
_BARS = re.compile(r"\|([^|]+)\|")


class UnknownWordError(FormulaError):
    """A word that is no function, constant or symbol of this part."""


def spelled(text: str, symbols: Collection[str] = ()) -> str:
    text = _BARS.sub(r" abs(\1)", text.translate(_GREEK_NAMES))
    if symbols:
        text = _SUBSCRIPT.sub(r"_\1 ", text)
    return "".join(_pieces(text, tuple(symbols)))


def is_mathematics(text: str, symbols: Collection[str]) -> bool:
    try:
        spelled(text, symbols)
    except UnknownWordError:
        return False
    return True


def _pieces(text: str, symbols: tuple[str, ...]) -> Iterator[str]:
    at = 0
    while piece := _PIECES.search(text, at):
        yield text[at : piece.start()]
        at, found = piece.end(), piece[0].replace(" ", "")
        match piece.lastgroup:
            case "number":
                yield found
            case "flag" if found not in symbols:
                yield f" {int(found.lower().startswith(_TRUE))} "
            case "flag":
                yield f" @{found} "
            case "keyword":
                yield f" ${found[:-1]} "
            case "word":
                token, at = _word(text, at - 1, symbols)
                yield f" {token} "
            case _:
                raise FormulaError(f"“{found}” is not part of an answer")
    yield text[at:]


def _word(text: str, start: int, symbols: tuple[str, ...]) -> tuple[str, int]:
    """The token of the longest name that starts here, and where that name ends."""
    pattern, tokens = _vocabulary(symbols)
    if name := pattern.match(text, start):
        return tokens[name.lastindex or 0], name.end()
    before, after = text[:start].rstrip(), text[start + 1 :]
    if text[start] in "xX" and re.match(r"[\w)\]}%]", before[-1:]) and _opens_operand(after):
        return "*", start + 1
    # A lone e after digits is more likely an exponent cut short than 2·2.718.
    if text[start] == "e" and (after.lstrip()[:1] == "^" or _stands_alone(before, after)):
        return "#e", start + 1
    word = re.findall(r"[^\W\d_]*$", text[:start])[0] + re.split(r"\W", text[start:])[0]
    if symbols:
        raise UnknownWordError(f"“{word[:30]}” is unknown: the symbols are {', '.join(symbols)}")
    raise UnknownWordError(f"“{word[:30]}” is not a number, a function or a plain unit")


def _opens_operand(after: str) -> bool:
    return bool(re.match(r" *[\w.(\[{\\√]| +-[\d.]|-[\d.]", after))


def _stands_alone(before: str, after: str) -> bool:
    return not before[-1:].isdigit() and not after[:1].isalnum() and before[-2:] != "pi"


@lru_cache(maxsize=256)
def _vocabulary(symbols: tuple[str, ...]) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with one group for each name, and the groups' tokens.

    Longer names come first, and of equal ones a symbol, then a name in its own letter case.
    """
    own = {spelling: f"@{name}" for name in symbols for spelling in _spellings(name, symbols)}
    folded = [spelling.lower() for spelling in own]
    loose = {name: token for name, token in own.items() if folded.count(name.lower()) == 1}
    entries = [
        *((name, token, "") for name, token in (*own.items(), *_CASED.items())),
        *((name, token, "i") for name, token in (*_UNCASED.items(), *loose.items())),
    ]
    entries.sort(key=lambda entry: -len(entry[0]))
    groups = (f"((?{flag}:{re.escape(name)}){_end(name, token)})" for name, token, flag in entries)
    return re.compile("|".join(groups)), ["", *(token for _, token, _ in entries)]


def _end(name: str, token: str) -> str:
    """The pattern for what may follow a name.

    A base, as in `log10(x)` or `loge(x)`, needs brackets. `tau_1` is no start of `tau_12`.
    """
    if token.startswith("@"):
        return r"(?![\d_])"
    return r"(?= *\()" if name[-1].isdigit() or name == "loge" else ""


def _spellings(name: str, symbols: tuple[str, ...]) -> Iterator[str]:
    yield name
    if parts := re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))", name):
        stem, index = parts[1], parts[2] or parts[3]
        yield f"{stem}_{index}"
        if stem not in symbols or index not in symbols:
            yield from (stem + index, f"{stem}[{index}]")
            if stem not in symbols:  # else `a(1)` is a product
                yield f"{stem}({index})"
    if name in ("epsilon", "theta", "rho"):
        yield f"var{name}"
