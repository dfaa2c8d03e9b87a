"""Checking an author's LaTeX, and converting it to MathML. math-core decides what is allowed."""

import re

from math_core import LatexError, LatexToMathML

from problems.errors import UserError
from templates.markup.parse import UNPRINTABLE

MAX_LENGTH = 3000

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
    r"\\(?:tag|label|eqref)(?![a-zA-Z])": "equations are not numbered, so name it in the text",
    UNPRINTABLE.pattern: "it holds a control character",
}
# Spellings that one of math-core, MathJax and amsmath lacks or mangles, and one that all share.
_SPELLINGS = {
    r"\bm": r"\boldsymbol",
    r"\coloneqq": ":=",
    r"\lt": "<",
    r"\gt": ">",
    **{rf"\arg{end}": rf"\operatorname*{{arg\,{end}}}" for end in ("min", "max")},
    **{rf"\{letter}": rf"\mathbb{{{letter}}}" for letter in "NRZ"},
    **{rf"\{char} ": rf"\{char}{{}} " for char in "%$&#_"},  # as in \text{5\% of}
    **{
        rf"\{edge}{{{name}{star}}}": rf"\{edge}{{{shared}}}"
        for edge in ("begin", "end")
        for star in ("", "*")
        for names, shared in [("align split", "aligned"), ("equation gather multline", "gathered")]
        for name in names.split()
    },
}
_RESPELT = re.compile(
    r"\\\\(?:\[[-\d.]+[a-z]{2}\])?|\\(?:begin|end)\{[a-z*]+\}|\\[a-zA-Z]+|\\[%$&#_] "
)
_ONES = bytes.maketrans(b"023456789", b"111111111")
# For each valid formula with its digits made alike: whether it needs respelling.
_respelling: dict[bytes, bool] = {}


def refusal(tex: str, reason: str) -> UserError:
    shown = tex if len(tex) <= 80 else tex[:79] + "…"
    return UserError(f"The formula ${UNPRINTABLE.sub('?', shown)}$ cannot be shown: {reason}.")


def checked(tex: str) -> str:
    """The formula, validated and respelt for every format. Neither step depends on its digits."""
    shape = tex.encode(errors="surrogatepass").translate(_ONES)
    needed = _respelling.get(shape)
    if needed is None:
        _check(tex)
        if len(_respelling) >= 8192:
            _respelling.clear()
        needed = _respelling[shape] = _respelt(tex) != tex
    return _respelt(tex) if needed else tex


def bare_mathml(tex: str, display: bool) -> str:
    """A formula in MathML with no namespace, which is simplest for ElementTree."""
    # XML has no named entities, and 1{,}000 is one number.
    written = _convert(checked(tex), display).replace("&ApplyFunction;", "\u2061")
    return written.replace('</mn><mo rspace="0">,</mo><mn>', ",")


def _check(tex: str) -> None:
    if len(tex) > MAX_LENGTH:
        raise refusal(tex, f"it is longer than the limit of {MAX_LENGTH:,} characters")
    for pattern, reason in _FAULTS.items():
        if re.search(pattern, tex, re.DOTALL):
            raise refusal(tex, reason)
    _convert(_respelt(tex), True)


def _respelt(tex: str) -> str:
    def shared(match: re.Match[str]) -> str:
        # math-core would print the extra gap of `\\[2pt]`.
        return r"\\" if match[0].startswith(r"\\") else _SPELLINGS.get(match[0], match[0])

    return _RESPELT.sub(shared, tex)


def _convert(tex: str, display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        reason = str(error).partition(": ")[2].rstrip(".")
        raise refusal(tex, reason[:1].lower() + reason[1:]) from error
