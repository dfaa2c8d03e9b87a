"""The marking screen's pages, its styles and its script."""

from pathlib import Path

import msgspec

from templates import wording
from templates.markup.page import render_page

_HERE = Path(__file__).parent
_MARKUP = _HERE.parent / "markup"
# Each file's path and media type, which Windows would guess wrongly for a script.
ASSETS = {
    "base.css": (_MARKUP / "base.css", "text/css"),
    "maths.woff2": (_MARKUP / "fonts" / "maths.woff2", "font/woff2"),
    "screen.css": (_HERE / "screen.css", "text/css"),
    "screen.js": (_HERE / "screen.js", "text/javascript"),
    "icon.svg": (_HERE / "icon.svg", "image/svg+xml"),
}


def render_screen(template: str, **values: object) -> str:
    """A page's HTML. Its security policy forbids `style` attributes, so screen.js applies them."""
    html = render_page(f"marking_screen/{template}", wording=wording, as_json=_as_json, **values)
    return html.replace(' style="', ' data-style="')


def _as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
