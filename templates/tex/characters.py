r"""Characters that stop pdflatex, or that vanish in the other engines' default font.

Each run of them becomes `\foreign`, which page.tex defines: a font that has it, or a stand-in.
"""

import re
import unicodedata
from string import ascii_letters

from templates.paper.writing_systems import noto_family, script

# Any character but those that every engine prints: most Latin letters, and common punctuation.
_UNSAFE = "[^\0-\x7f\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”„•…€]"
_RUN = re.compile(f"{_UNSAFE}+(?: {_UNSAFE}+)*")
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
    """LaTeX source that pdflatex, lualatex and xelatex all compile."""
    return _RUN.sub(lambda run: _replacement(run[0]), unicodedata.normalize("NFC", source))


def fonts_needed(source: str) -> set[str]:
    """The fonts of the text that would otherwise be printed as code points."""
    runs = _RUN.findall(unicodedata.normalize("NFC", source))
    return {noto_family(run[0]) for run in runs if r"\spelt" in _replacement(run)}


def _replacement(text: str) -> str:
    if set(text) <= _SYMBOLS.keys():
        return rf"\ensuremath{{{''.join(map(_SYMBOLS.__getitem__, text))}}}"
    right_to_left = unicodedata.bidirectional(text[0]) in ("R", "AL")
    arguments = (
        str(max(map(ord, text))),  # a font must have this, usually the rarest, character
        noto_family(text[0]),
        script(text[0]) if right_to_left else "",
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
