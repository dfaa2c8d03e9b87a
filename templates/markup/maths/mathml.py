"""LaTeX to MathML. Whatever math-core does not know is refused, in every format alike."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexError, LatexToMathML

from problems.errors import UserError
from templates.markup.parse import UNPRINTABLE

MAX_LENGTH = 5000
NAMESPACE = "http://www.w3.org/1998/Math/MathML"

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_COMMENT = re.compile(r"(?<!\\)(?:\\\\)*%")
# TeX would run these, and MathJax would keep them for the rest of the page.
_PROGRAMMING = re.compile(r"\^\^|\\(?:(?:re)?newcommand|providecommand|[gex]?def|let)(?![a-zA-Z])")
_ONES = bytes.maketrans(b"023456789", b"111111111")
_sound_shapes: set[bytes] = set()


def refusal(tex: str, reason: str) -> UserError:
    shown = tex if len(tex) <= 80 else tex[:79] + "…"
    return UserError(f"The formula ${UNPRINTABLE.sub('?', shown)}$ cannot be shown: {reason}.")


def bare_mathml(tex: str, display: bool) -> str:
    """With no namespace, as ElementTree reads it most simply."""
    if len(tex) > MAX_LENGTH:
        raise refusal(tex, f"it is longer than the limit of {MAX_LENGTH:,} characters")
    if "%" in tex and _COMMENT.search(tex):
        raise refusal(tex, r"% starts a comment in LaTeX, so write \%")
    if _PROGRAMMING.search(tex) or UNPRINTABLE.search(tex):
        raise refusal(tex, "it may hold no definitions and no control characters")
    try:
        written = _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        reason = str(error).partition(": ")[2].rstrip(".")
        raise refusal(tex, reason[:1].lower() + reason[1:]) from error
    # XML has no named entities, and 1{,}000 is one number.
    written = written.replace("&ApplyFunction;", "\u2061")
    return written.replace('</mn><mo rspace="0">,</mo><mn>', ",")


def mathml(tex: str, display: bool) -> str:
    return f'<math xmlns="{NAMESPACE}"{bare_mathml(tex, display).removeprefix("<math")}'


def checked(tex: str) -> str:
    """The formula itself, once it is known to be sound. Its digits have no say in that."""
    shape = tex.encode(errors="replace").translate(_ONES)
    if shape not in _sound_shapes:
        bare_mathml(tex, True)
        if len(_sound_shapes) >= 8192:
            _sound_shapes.clear()
        _sound_shapes.add(shape)
    return tex


@lru_cache(maxsize=4096)
def mathml2(tex: str, display: bool) -> str:
    """MathML 2 has attributes and `mstyle` where MathML Core has CSS."""
    root = fromstring(bare_mathml(tex, display))
    for element in list(root.iter()):
        _downgrade(element)
    root.set("xmlns", NAMESPACE)
    return tostring(root, encoding="unicode")


def _downgrade(element: Element) -> None:
    style = element.attrib.pop("style", "")
    element.attrib.pop("id", None)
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
