"""Where a long formula may break across lines. It is given and returned as MathML, less <math>."""

import re
from collections.abc import Iterable, Iterator, Set
from xml.etree.ElementTree import Element, fromstring, tostring

LONG_SOURCE = 40  # characters of LaTeX, past which a formula may not fit on a narrow line
NARROW_LINE = 32  # digits that fit across a phone, or beside an answer box in large print

_RELATION = re.compile(r'<m(?:o>(?:[=≈≤≥⇒⟹]|&lt;|&gt;)</mo>|(space) width="[12]em"/>)')
_TAG = re.compile("<[^>]*>")
_SUM_BREAKS, _PRODUCT_BREAKS = frozenset(",;+−±="), frozenset("×⋅")
_SPACED = (_SUM_BREAKS | _PRODUCT_BREAKS) - {",", ";"}
_TO_THE_HALF = (
    '<msup><mo stretchy="false">)</mo>'
    '<mrow><mn>1</mn><mo lspace="0" rspace="0">/</mo><mn>2</mn></mrow></msup>'
)
_OPERATOR_WIDTH = 2.4  # in digits, with its spaces


def steps(body: str) -> list[str]:
    """The formula, cut before each relation outside brackets."""
    found, start = [], 0
    for match in _RELATION.finditer(body):
        cut = match.end() if match[1] else match.start()
        step = body[start:cut]
        whole = step.count("<") == 2 * step.count("</") + step.count("/>")
        if step and whole and sum(map(step.count, "([{")) == sum(map(step.count, ")]}")):
            found.append(step)
            start = cut
    return [*found, body[start:]]


def is_wide(step: str) -> bool:
    """Whether a step is wider than a narrow line. Most are too short to need parsing."""
    return 2 * len(_TAG.sub("", step)) > NARROW_LINE and width(step) > NARROW_LINE


def width(step: str) -> float:
    """A step's estimated width, in digits."""
    return _width(fromstring(f"<mrow>{step}</mrow>"))


def terms(step: str) -> list[str]:
    """A step, cut after each comma and sign of a sum, inside brackets too, or else of a product."""
    return [
        piece
        for term in _cut(step, _SUM_BREAKS)
        for piece in (_cut(term, _PRODUCT_BREAKS) if is_wide(term) else [term])
    ]


def _cut(step: str, signs: Set[str]) -> list[str]:
    found = [""]
    for element in _in_line(fromstring(f"<mrow>{step}</mrow>")):
        ends_term = found[-1] and _is_break(element, signs)
        found[-1] += tostring(element, encoding="unicode")
        if ends_term:
            found.append("")
    return [term for term in found if term]


def _is_break(element: Element, signs: Set[str]) -> bool:
    is_sign = element.get("lspace") == "0"
    return element.tag == "mo" and element.text in signs and not is_sign


def _in_line(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements, with each wide bracket, fraction, root or power opened into the line."""
    for element in elements:
        match element.tag if _width(element) > NARROW_LINE else None:
            case "mrow" | "mpadded":
                yield from _in_line(map(_unstretched, element))
            case "mfrac" if element.get("linethickness") != "0":
                yield from (*_bracketed(element[:1]), _operator("/"), *_bracketed(element[1:]))
            case "msqrt":
                yield from (_operator("("), *_in_line(element), fromstring(_TO_THE_HALF))
            case "msup" | "msub" if element[0].tag == "mrow":
                *before, element[0] = _in_line(element[:1])
                yield from (*before, element)
            case _:
                yield element


def _bracketed(elements: list[Element]) -> list[Element]:
    if [element.tag for element in elements] in (["mn"], ["mi"]):
        return elements
    return [_operator("("), *_in_line(elements), _operator(")")]


def _operator(text: str) -> Element:
    element = Element("mo", stretchy="false", lspace="0", rspace="0")
    element.text = text
    return element


def _unstretched(element: Element) -> Element:
    if element.tag == "mo":
        element.set("stretchy", "false")
    return element


def _width(element: Element) -> float:
    if not len(element):
        spaced = _is_break(element, _SPACED)
        return _OPERATOR_WIDTH if spaced else len(element.text or "")
    widths = [_width(child) for child in element]
    match element.tag:
        case "mfrac" | "munder" | "mover" | "munderover" | "mtable":
            return max(widths)
        case "msub" | "msup" | "msubsup":
            return widths[0] + 0.7 * max(widths[1:])
        case "msqrt" | "mtd":
            return sum(widths) + 2
    return sum(widths)
