"""Where a question's figures are kept: in files beside it, or inside its text."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from problems.sheet import Figure, Sheet, Variant
from templates.markup import figures
from templates.markup.data_uri import data_uri


def shown_in(variant: Variant, *texts: str) -> list[Figure]:
    """The variant's figures that these Markdown texts show."""
    return [
        figure
        for figure in variant.figures
        if any(f"](figure:{figure.name})" in text for text in texts)
    ]


def svg_name(figure: Figure) -> str:
    return f"{_name(figure)}.svg"


def svg_uri(figure: Figure) -> str:
    return data_uri("image/svg+xml", svg_bytes(figure))


def png_uri(figure: Figure) -> str:
    return data_uri("image/png", figures.png(figure))


def png_path(figure: Figure) -> str:
    return f"images/{_name(figure)}.png"


def png_files(sheets: Iterable[Sheet]) -> Iterator[tuple[str, bytes]]:
    """The path and the content of each different figure."""
    seen = set()
    for figure in (f for sheet in sheets for variant in sheet.problems for f in variant.figures):
        if (path := png_path(figure)) not in seen:
            seen.add(path)
            yield path, figures.png(figure)


def _name(figure: Figure) -> str:
    """A name made from the picture, so equal figures share a file and none can be guessed."""
    return f"figure-{sha256(svg_bytes(figure)).hexdigest()[:16]}"


def svg_bytes(figure: Figure) -> bytes:
    return figures.svg(figure, background="#fff").encode()
