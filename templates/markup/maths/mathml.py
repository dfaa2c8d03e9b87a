"""LaTeX to MathML, as browsers take it and as QTI's schemas do."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from templates.markup.maths.source import bare_mathml, refusal

NAMESPACE = "http://www.w3.org/1998/Math/MathML"

_BREAK = re.compile(r'<m(?:o>(?:[=≈≤≥⇒⟹]|&lt;|&gt;)</mo>|(space) width="[12]em"/>)')
_LONG = 40  # characters of LaTeX, past which a formula may not fit across a phone
_SIZES = {"displaystyle", "scriptlevel"}


def mathml(tex: str, display: bool) -> str:
    opening, _, body = bare_mathml(tex, display).removesuffix("</math>").partition(">")
    # Chromium draws a combining arrow beside its letter.
    body = body.replace('">\u20d7', '" mathsize="60%">→')
    if len(tex) > _LONG and len(steps := _steps(body)) > 1:
        opening += ' class="steps"'
        body = f"<mrow>{'</mrow><mrow>'.join(steps)}</mrow>"
    return f'{opening} xmlns="{NAMESPACE}">{body}</math>'


def _steps(body: str) -> list[str]:
    """Cut before each relation outside brackets. Browsers wrap no formula, but CSS wraps these."""
    steps, start = [], 0
    for match in _BREAK.finditer(body):
        cut = match.end() if match[1] else match.start()
        step = body[start:cut]
        whole = step.count("<") == 2 * step.count("</") + step.count("/>")
        if step and whole and sum(map(step.count, "([{")) == sum(map(step.count, ")]}")):
            steps.append(step)
            start = cut
    return [*steps, body[start:]]


@lru_cache(maxsize=4096)
def mathml2(tex: str, display: bool) -> str:
    """MathML 2 has attributes and `mstyle` where MathML Core has CSS."""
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
