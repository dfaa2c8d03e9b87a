"""Rendering self-contained HTML pages, with their figures and the maths font embedded."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from problems.sheet import Figure
from templates.environment import render
from templates.markup.data_uri import data_uri
from templates.markup.figures import svg
from templates.markup.html import MATHML
from templates.markup.writer import has_figure

# What the small font has beyond letters and digits. fonts/README.md says how both were cut.
COMMON = "ℙℝ𝔼𝒩→⇒∈∏∑−∓√∞∣∫∼≈≠≤≥⋅⋯"
_SYMBOLS = "\u2100-\u23ff\u27c0-\u27ff\u2a00-\u2aff\U0001d400-\U0001d7ff"
_RARE = re.compile(f"[{_SYMBOLS}](?<![{COMMON}])")
_STOPS = tuple(".,:;?")
_INLINE = "<math xmlns"  # a display, or a formula that may wrap, has another attribute first


def render_page(name: str, overrides: Path | None = None, /, **values: object) -> str:
    """A page. Its template may call `markdown(text, figures)` and `inline(text, figures)`."""
    return render(
        name,
        overrides,
        maths_font=maths_font,
        markdown=lambda text, figures=(): Markup(with_figures(text, figures)),
        inline=lambda text, figures=(): Markup(phrase(text, figures)),
        **values,
    )


def is_our_page(path: Path) -> bool:
    with path.open("rb") as file:
        return b'<meta name="generator" content="riskdrill">' in file.read(1000)


def with_figures(text: str, figures: Sequence[Figure]) -> str:
    """Markdown as HTML, with its figures drawn in place."""

    def show(name: str, alt: str) -> str:
        drawn = "".join(svg(figure, alt) for figure in figures if figure.name == name)
        return f"<figure>{drawn or MATHML.text(alt)}</figure>"

    return _with_punctuation_attached(MATHML.block(text, show))


def phrase(text: str, figures: Sequence[Figure]) -> str:
    """As `with_figures`, but a lone paragraph gets no <p>."""
    return with_figures(text, figures) if figures and has_figure(text) else MATHML.inline(text)


def _with_punctuation_attached(html: str) -> str:
    """Tie each formula to the punctuation after it, where Chromium would break the line."""
    head, *pieces = html.split(_INLINE)
    written = [head]
    for piece in pieces:
        body, _, rest = piece.partition("</math>")
        if rest.startswith(_STOPS):
            written.append(f'<span class="tied">{_INLINE}{body}</math>{rest[0]}</span>{rest[1:]}')
        else:
            written.append(_INLINE + piece)
    return "".join(written)


def maths_font(*texts: str) -> Markup:
    """The maths font as a data: URI, a third of the size if the texts have no rare symbol."""
    encoded = b"".join([text.encode(errors="ignore") for text in texts])
    beyond_ascii = encoded.translate(None, bytes(range(128))).decode()
    return _embedded("maths.woff2" if _RARE.search(beyond_ascii) else "maths-common.woff2")


@cache
def _embedded(name: str) -> Markup:
    font = (Path(__file__).parent / "fonts" / name).read_bytes()
    return Markup(data_uri("font/woff2", font))
