"""LaTeX to MathML, as browsers take it and as QTI's schemas do."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from templates.markup.maths import wrapping
from templates.markup.maths.source import bare_mathml, refusal
from templates.markup.parse import VALUE

NAMESPACE = "http://www.w3.org/1998/Math/MathML"

_SIZES = {"displaystyle", "scriptlevel"}
_DIGITS, _BLANKED = re.compile("<mn>([0-9.]+)"), re.compile(f"{VALUE}+")


def mathml(tex: str, display: bool) -> str:
    opening, _, body = bare_mathml(tex, display).removesuffix("</math>").partition(">")
    if len(tex) > wrapping.LONG_SOURCE:
        attributes, body = _wrapped(body)
        opening += attributes
    # Chromium draws a combining arrow beside its letter.
    body = body.replace('">\u20d7', '" mathsize="60%">→')
    return f'{opening} xmlns="{NAMESPACE}">{body}</math>'


def _wrapped(body: str) -> tuple[str, str]:
    """Attributes for <math>, and its body in rows. Browsers wrap no formula, but CSS wraps these.

    Formulas that differ only in their digits are cut alike, so the digits are put in afterwards.
    """
    pieces = _DIGITS.split(body)
    numbers = pieces[1::2]
    pieces[1::2] = ["<mn>" + VALUE * len(number) for number in numbers]
    attributes, form = _wrapped_form("".join(pieces))
    return attributes, form.format(*numbers)


@lru_cache(maxsize=2048)
def _wrapped_form(body: str) -> tuple[str, str]:
    attributes, rows = _in_rows(body)
    return attributes, _BLANKED.sub("{}", rows.replace("{", "{{").replace("}", "}}"))


def _in_rows(body: str) -> tuple[str, str]:
    """As `_wrapped`. `--digits` is the width of a row that is still too wide, for CSS to scale."""
    rows: list[str] = []
    widest = 0.0
    for step in wrapping.steps(body):
        if wrapping.is_wide(step):
            terms = wrapping.terms(step)
            widest = max(widest, *map(wrapping.width, terms))
            rows += terms
        else:
            rows.append(step)
    scaled = f' style="--digits:{widest:.0f}"' if widest > wrapping.NARROW_LINE else ""
    if len(rows) == 1:
        return scaled, body
    return f' class="steps"{scaled}', f"<mrow>{'</mrow><mrow>'.join(rows)}</mrow>"


@lru_cache(maxsize=4096)
def mathml2(tex: str, display: bool) -> str:
    """A formula in MathML 2, which has attributes and `mstyle` where MathML Core has CSS."""
    root = fromstring(bare_mathml(tex, display))
    for element in list(root.iter()):
        _downgrade(element)
    root.set("xmlns", NAMESPACE)
    try:
        return tostring(root, encoding="unicode")
    except RecursionError as error:
        raise refusal(tex, "it is nested too deeply") from error


def _downgrade(element: Element) -> None:
    style = element.attrib.pop("style", "")
    element.attrib.pop("id", None)
    if width := element.get("width"):
        element.set("width", width.replace("rem", "em"))
    if element.tag == "mtd" and (align := re.search(r"text-align: (\w+)", style)):
        element.set("columnalign", align[1])
    elif element.tag == "mtext" and len(element):
        element.text = "".join(element.itertext())
        del element[:]
    elif element.tag == "mtable":
        element.attrib.pop("scriptlevel", None)
    elif element.attrib.keys() & _SIZES:
        inner = Element(element.tag, {k: v for k, v in element.items() if k not in _SIZES})
        inner[:] = element
        element.attrib = {k: v for k, v in element.items() if k in _SIZES}
        element.tag, element[:] = "mstyle", [inner]
