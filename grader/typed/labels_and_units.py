"""Removing an answer's label and unit, and splitting a chain such as `a = b ≈ c`."""

import re
from collections.abc import Collection

from grader.typed.dates import DATE
from grader.typed.words import is_mathematics
from problems.formula.tree import FormulaError

MAX_NESTING = 20
MAX_STEPS = 12
OPENING, CLOSING = "([{", ")]}"

_REFUSALS = (
    (DATE.fullmatch, "it looks like a date, perhaps a fraction that a spreadsheet changed"),
    (re.compile(r"[±∓]|\+/?-").search, "± gives two values, and one is needed"),
    (
        re.compile(r"\d *(?:to|\.\.+) *-?[\d.,]+%?$|\b[Bb]etween\b").search,
        "it is a range, and one value is needed",
    ),
)
# Only units that leave the value alone: `5k`, `5 million` and `5 squared` must not be read as 5.
_UNIT = (
    r"(?:unit|point|pt|dollar|euro|pound|model|candidate|claim|case|patient|observation|sample"
    r"|example|item|row|record|test|fold|time|tries|trial|run|second|minute|hour|day|week|month"
    r"|year|degree|error|score|risk|optimism|bias)s?|policies|r?mse|mae|usd|eur|gbp|chf"
    r"|cad|aud|kg|cm|mm|km|mmhg|mg/dl|mmol/l|°[cf]?|[€£¥]"
)
_REMARK = (
    r"(?:(?:rounded |correct )?to )?\d+ ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|places?"
    r"|sig(?:nificant|\.)? ?(?:fig(?:ure)?|digit)s?)|approx(?:imately)?|exact(?:ly)?"
    r"|rounded(?: up| down)?|(?:from|by|using) (?:the )?tables?"
)
_SUFFIX = re.compile(
    rf"(?<![a-z])(?:(?:in |of )?(?:squared? |sq\.? )?(?:{_UNIT})(?: squared|\^2|\^\(2\))?"
    rf"|{_REMARK})\.?",
    re.IGNORECASE,
)
_SUFFIXES = re.compile(
    rf"(?:(?:,? +|(?<=[\d)])(?!\d))(?:{_SUFFIX.pattern})| *\((?:{_SUFFIX.pattern} ?)+\))$",
    re.IGNORECASE,
)
_WORDY = re.compile(r"(?<![a-z])(?!(?:sqrt|pi|exp|log|ln|phi)\b)[a-z°€£¥]", re.IGNORECASE)
_PART_LETTER = re.compile(
    r"^\(?\d{0,2}\(?[a-z](?:\)[.:]?|\.) +|^\[1\] +", re.IGNORECASE
)  # R prints [1]
_HEDGE = re.compile(r"\b(?:about|around|roughly|approx|approximately)\b\.?(?!\W*$)", re.IGNORECASE)
_LINK = re.compile(
    r"[()\[\]{}]|(?<![<>!])[=≈]+>?|→|->|(?<=[^\d ]) *:|: |\b(?:is|equals)\b|\bi\.e\."
    r"|(?:, )?\b(?:so|hence|thus|therefore)\b,?(?: [A-Za-z] ?=)?|(?:, )?\brounded (?:up|down) to\b"
)
_NOT_A_LABEL = re.compile(
    r"(?<![\w.])[\d.]+%? +[^\W\d]|[,;<>≤≥≠!]|\b(?:not|or|than|neither)\b|n't", re.IGNORECASE
)
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")


def trimmed(text: str) -> str:
    """The text without quotation marks and the punctuation that ends a sentence."""
    return text.lstrip("'\" ").rstrip("'\".,;? ")


def undecorated(text: str) -> str:
    """A number's text without its part letter, currency, unit and remarks."""
    text = trimmed(text)
    for found, reason in _REFUSALS:
        if found(text):
            raise FormulaError(reason)
    text = _HEDGE.sub("≈", _PART_LETTER.sub("", text))
    return re.sub(r"[€£¥] ?(?=[-.\d])", "", text)


def without_unit(member: str) -> str:
    if not _WORDY.search(member):  # the usual case, and the search below is slow
        return trimmed(member)
    for _ in range(4):  # 1.693 | MSE | units | (3 d.p.)
        if not (suffix := _SUFFIXES.search(member)):
            break
        member = member[: suffix.start()]
    return trimmed(member)


def members(text: str) -> list[str]:
    """The pieces of `a = b ≈ c`. Signs inside brackets, as in `P(J = 1)`, link nothing."""
    pieces, start, depth = [], 0, 0
    for link in _LINK.finditer(text):
        depth += (link[0] in OPENING) - (link[0] in CLOSING)
        if depth > MAX_NESTING:
            raise FormulaError(f"it has brackets more than {MAX_NESTING} deep")
        if depth == 0 and link[0] not in CLOSING:
            pieces.append(text[start : link.start()].strip())
            start = link.end()
    if depth:
        raise FormulaError("its brackets do not match")
    if not (last := text[start:].strip()):
        raise FormulaError("the answer itself is missing")
    if len(pieces) >= MAX_STEPS:
        raise FormulaError(f"it has more than {MAX_STEPS} steps")
    return [*filter(None, pieces), last]


def without_labels(chain: list[str], symbols: Collection[str] = ()) -> list[str]:
    """Drop what leads up to the answer in words or symbols: `E[min] = R − σ/√π = …`."""
    while len(chain) > 1 and is_label(chain[0], symbols):
        chain = chain[1:]
    return chain


def is_label(member: str, symbols: Collection[str] = ()) -> bool:
    if re.fullmatch(r"\\?[^\W\d]\w*\*?", member) and not re.search(r"[a-z]{2}\d", member):
        return True  # a lone name, though it be `e` or `min`
    return not _NOT_A_LABEL.search(outside_brackets(member)) and not is_mathematics(member, symbols)


def outside_brackets(text: str) -> str:
    count = 1
    while count:
        text, count = _BRACKETED.subn("", text)
    return text
