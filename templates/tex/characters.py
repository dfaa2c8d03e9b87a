r"""Characters that stop pdflatex, or that vanish in the other engines' default font.

Each run of them becomes `\foreign`, which page.tex defines: a font that has it, or a stand-in.
"""

import re
import unicodedata
from string import ascii_letters

from templates.paper.writing_systems import noto_family, script

# What every engine prints as it stands: most of the Latin alphabets, and common punctuation.
_BEYOND = "[^\0-\x7f\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”„•…€]"
_RUN = re.compile(f"{_BEYOND}+(?: {_BEYOND}+)*")
_ACCENTS = {
    **dict(zip("\u0300\u0301\u0302\u0303\u0304\u0307\u0308", "`'^~=.\"", strict=True)),
    **dict(zip("\u0306\u030c\u0323\u0326\u0327\u0328\u0331", "uvdcckb", strict=True)),
    "\u0309": "hookabove",
    "\u031b": "horn",
}
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega phi epsilon Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SIGNS = "le ge ne approx sim in infty surd sum prod int to Rightarrow cdot mid mp prime checkmark"
_SYMBOLS = {
    char: f"\\{name}"
    for char, name in zip(
        "αβγδεζηθικλμνξπρστυφχψωϕϵΓΔΘΛΞΠΣΦΨΩ≤≥≠≈∼∈∞√∑∏∫→⇒⋅∣∓′✓",
        f"{_GREEK} {_SIGNS}".split(),
        strict=True,
    )
} | {"−": "-", "\u2009": r"\,", "\u202f": r"\,", " ": r"\ "}


def portable(source: str) -> str:
    return _RUN.sub(lambda run: _run(run[0]), unicodedata.normalize("NFC", source))


def fonts_needed(source: str) -> set[str]:
    """For the text that has no better stand-in than its code points."""
    runs = _RUN.findall(unicodedata.normalize("NFC", source))
    return {noto_family(run[0]) for run in runs if r"\spelt" in _run(run)}


def _run(text: str) -> str:
    if set(text) <= _SYMBOLS.keys():
        return rf"\ensuremath{{{''.join(map(_SYMBOLS.__getitem__, text))}}}"
    leftward = unicodedata.bidirectional(text[0]) in ("R", "AL")
    arguments = (
        str(max(map(ord, text))),  # the rarest character, as a rule: the one to look for
        noto_family(text[0]),
        script(text[0]) if leftward else "",
        text,
        "".join(map(_stand_in, text)),
    )
    return r"{\foreign" + "".join(f"{{{each}}}" for each in arguments) + "}"


def _stand_in(char: str) -> str:
    """A Latin letter is built from its accents. Anything else is spelt as its code point."""
    letter, *marks = list(unicodedata.normalize("NFD", char))
    if letter not in f"{ascii_letters} " or set(marks) - _ACCENTS.keys():
        return rf"\spelt{{{ord(char):04X}}}"
    # An accent goes on a single glyph, so what is drawn beside or below the letter comes last.
    for mark in sorted(marks, key=unicodedata.combining, reverse=True):
        letter = rf"\{_ACCENTS[mark]}{{{letter}}}"
    return letter
