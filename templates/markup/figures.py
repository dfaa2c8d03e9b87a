"""A figure as SVG, and as PNG for the systems that show no SVG."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from itertools import chain
from typing import TYPE_CHECKING

from problems.sheet import Figure
from templates.environment import render
from templates.markup.parse import printable
from templates.markup.plot import HEIGHT, WIDTH, plot
from templates.markup.plot_labels import font_size

if TYPE_CHECKING:
    from typst import Compiler

# Browsers have the first font, and Typst bundles the second.
_FONT = "system-ui, 'Libertinus Serif', sans-serif"
_PNG_PAGE = f"""#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), width: {WIDTH}pt)""".encode()


@lru_cache(maxsize=1024)
def svg(figure: Figure, alt: str = "", background: str = "") -> str:
    """The figure as SVG. A file of its own needs a `background`, having no page's colours."""
    drawn = render(
        "markup/figure.svg",
        figure=figure,
        plot=plot(figure),
        alt=printable(alt or figure.description),
        background=background,
        font=_FONT,
        width=WIDTH,
        height=HEIGHT,
        polyline=_polyline,
        words=_label_svg,
        font_size=font_size,
    )
    return drawn.replace("\n", "")


@lru_cache(maxsize=32)
def png(figure: Figure) -> bytes:
    """The figure as PNG, at two pixels to the CSS pixel so that it stays sharp."""
    image = _compiler().compile(_PNG_PAGE, format="png", ppi=144, sys_inputs={"svg": svg(figure)})
    assert isinstance(image, bytes)
    return image


@cache
def _compiler() -> "Compiler":
    from typst import Compiler

    return Compiler(ignore_system_fonts=True)


def _polyline(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(["%.1f,%.1f"] * len(points)) % tuple(chain.from_iterable(points))


@lru_cache(maxsize=256)
def _label_svg(label: str) -> str:
    """A label, escaped, with `a_M` set as a subscript, since Unicode has no lowered capitals."""
    lowered = r'<tspan baseline-shift="-3" font-size="10">\1</tspan>'
    return re.sub(r"(?<=\w)_([^\W_]|\d+)\b", lowered, escape(printable(label)))
