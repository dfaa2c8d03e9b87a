"""From Unicode and LaTeX to plain characters, with no change of meaning."""

import re
import unicodedata
from itertools import groupby

from problems.formula.tree import FormulaError

MAX_LENGTH = 500

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−‐‑‒–—―", "-"),
        **dict.fromkeys("×∗✕✖⨯", "*"),
        **dict.fromkeys("⋅∙•", "·"),
        **dict.fromkeys("÷∕", "/"),
        **dict.fromkeys("≈≃≅≒≐∼~", "≈"),
        **dict.fromkeys("‘’′`", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("。٫", "."),
        **dict.fromkeys("\t\r\n", "  "),  # too wide to group digits
        **dict.fromkeys("⩽≦", "≤"),
        **dict.fromkeys("⩾≧", "≥"),
        "ˆ": "^",
        "٪": "%",
        "∣": "|",
    }
)
# Normalising alone would turn 10² into 102, 48⅔ into 482/3 and 5① into 51.
_MARKED = {"<super>": "^({})", "<sub>": "_{} ", "<fraction>": " {} ", "<circle>": "○"}
_SCRIPT_FRACTION = re.compile(r"\^\((\d+)\)[⁄/]_(\d+)")  # ¹⁹⁄₂₇
_LATEX = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\\(?:text|textrm|textbf|mathrm|mathbf|mathit|operatorname)\s*\{([^{}]*)\}", r"\1"),
        (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])|\\[!()\[\]]|\\?\$", ""),
        (r"\\[,;: ]|\\q?quad", " "),
        (r"\\([%{}])", r"\1"),
        (r"\{,\}", ","),
        (r"\\boxed\s*\{(.*)\}", r"\1"),
        (r"\\(?:cdot|times|ast)(?![a-zA-Z])", "*"),
        (r"\\div", "/"),
        (r"\\(?:approx|simeq|sim)", "≈"),
        (r"\\pm", "±"),
        (r"\\leq?(?:slant)?(?![a-zA-Z])", "≤"),
        (r"\\geq?(?:slant)?(?![a-zA-Z])", "≥"),
        (r"\\[lr]?vert", "|"),
        (r"\\l?dots", "..."),
        (r"\\[dt]frac", r"\\frac"),
        (r"\\frac\s*(\w|\\[a-zA-Z]+)", r"\\frac{\1}"),
        (r"(\\frac\{[^{}]*\})\s*(\d)(?![\d.])", r"\1{\2}"),
        (r"\\sqrt\s*\[(\d+)\]", r"√_{\1}"),
    )
]


def plain(typed: str, limit: int = MAX_LENGTH) -> str:
    """The text with one character for each sign, and without LaTeX's spacing and fonts."""
    if len(typed) > limit:
        raise FormulaError(f"it is longer than the limit of {limit:,} characters")
    text = (typed if typed.isascii() else _normalised(typed)).translate(_PLAIN)
    if "\\" in text or "$" in text or "{" in text:
        for pattern, replacement in _LATEX:
            text = pattern.sub(replacement, text)
    return text.strip()


def is_blank(typed: str) -> bool:
    """Whether the text is empty, or only the dash that people and Moodle put for no answer."""
    if typed[-1:].isdigit():  # the usual case, and `plain` is slow
        return False
    return len(typed) <= MAX_LENGTH and not plain(typed).strip("-_ ")


def _normalised(typed: str) -> str:
    visible = (c for c in typed if unicodedata.category(c) != "Cf")
    text = "".join(
        form.format(unicodedata.normalize("NFKC", "".join(run)))
        for form, run in groupby(visible, _form)
    )
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return _SCRIPT_FRACTION.sub(r" \1⁄\2 ", text)


def _form(character: str) -> str:
    return _MARKED.get(unicodedata.decomposition(character).partition(" ")[0], "{}")
