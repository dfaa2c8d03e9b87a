"""LaTeX to MathML. Whatever math-core does not know is refused, in every format alike."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexError, LatexToMathML

from problems.errors import UserError
from templates.markup.parse import UNPRINTABLE

MAX_LENGTH = 3000
NAMESPACE = "http://www.w3.org/1998/Math/MathML"

_CONVERTER = LatexToMathML(
    macros={"substack": r"\begin{subarray}{c}#1\end{subarray}", "mbox": r"\text{#1}"},
    fancy_error=False,
    allow_unreliable_rendering=True,  # \widetilde
)
# What math-core lets through, and would be lost or harmful in some format.
_FAULTS = {
    r"(?<!\\)(?:\\\\)*%": r"% starts a comment in LaTeX, so write \%",
    r"\A(?!.*\\(?:begin|substack)).*\\\\": r"to break lines, use \begin{aligned}",
    r"\^\^|\\(?:\w*command|[gex]?def|let)(?![a-zA-Z])": "it may not define commands",
    UNPRINTABLE.pattern: "it holds a control character",
}
# math-core knows no `split` and no `\\[2pt]`, and would drop the space in `\text{5\% of}`.
_MENDED = {"{split}": "{aligned}", **{rf"\{char} ": rf"\{char}{{}} " for char in "%$&#_"}}
_SLIPS = re.compile(r"\{split\}|\\[%$&#_] |\[(?<=\\\\\[)[-\d.]+[a-z]{2}\]")
_ONES = bytes.maketrans(b"023456789", b"111111111")
_sound_shapes: set[bytes] = set()

_BREAK = re.compile(r'<mo>(?:[=≈≤≥⇒⟹]|&lt;|&gt;)</mo>|(?<=<mspace width="[12]em"/>)')
_LONG = 40  # characters of LaTeX, past which a formula may not fit across a phone


def refusal(tex: str, reason: str) -> UserError:
    shown = tex if len(tex) <= 80 else tex[:79] + "…"
    return UserError(f"The formula ${UNPRINTABLE.sub('?', shown)}$ cannot be shown: {reason}.")


def checked(tex: str) -> str:
    """The formula itself, once it is known to be sound. Its digits have no say in that."""
    shape = tex.encode(errors="surrogatepass").translate(_ONES)
    if shape in _sound_shapes:
        return tex
    if len(tex) > MAX_LENGTH:
        raise refusal(tex, f"it is longer than the limit of {MAX_LENGTH:,} characters")
    for pattern, reason in _FAULTS.items():
        if re.search(pattern, tex, re.DOTALL):
            raise refusal(tex, reason)
    _convert(tex, True)
    if len(_sound_shapes) >= 8192:
        _sound_shapes.clear()
    _sound_shapes.add(shape)
    return tex


def bare_mathml(tex: str, display: bool) -> str:
    """With no namespace, as ElementTree reads it most simply."""
    # XML has no named entities, and 1{,}000 is one number.
    written = _convert(checked(tex), display).replace("&ApplyFunction;", "\u2061")
    return written.replace('</mn><mo rspace="0">,</mo><mn>', ",")


def _convert(tex: str, display: bool) -> str:
    known = _SLIPS.sub(lambda slip: _MENDED.get(slip[0], ""), tex)
    try:
        return _CONVERTER.convert_with_local_state(known, displaystyle=display)
    except LatexError as error:
        reason = str(error).partition(": ")[2].rstrip(".")
        raise refusal(tex, reason[:1].lower() + reason[1:]) from error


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
    for cut in (match.start() for match in _BREAK.finditer(body)):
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
    elif sizes := {
        name: element.attrib.pop(name)
        for name in ("displaystyle", "scriptlevel")
        if name in element.attrib
    }:
        inner = Element(element.tag, element.attrib)
        inner[:] = element
        element.tag, element.attrib, element[:] = "mstyle", sizes, [inner]
