"""The text of a file, and of the HTML that an LMS wraps around an answer typed online."""

from html.parser import HTMLParser

from problems.errors import UserError
from problems.storage import decode_text

NOT_READABLE = "It is neither text nor a spreadsheet. Save it as .txt, .csv or .xlsx."

_LINE_TAGS = {"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre", "tr"}
_HIDDEN_TAGS = {"del", "s", "script", "strike", "style", "title"}


def decode(content: bytes) -> str:
    text = decode_text(content)
    if text is None:
        raise UserError(NOT_READABLE)
    return text


def html_text(html: str) -> str:
    """What the page shows: a line for each paragraph, and a tab between a table's cells."""
    page = _Page()
    # The parser fails on an unknown "<![", and `close` takes quadratic time over unclosed tags.
    page.feed(html.replace("<![", "<!") + "<br>")
    return "".join(page.pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False
        self._in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._mark(tag, opening=True)

    def handle_endtag(self, tag: str) -> None:
        self._mark(tag, opening=False)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(data)

    def _mark(self, tag: str, *, opening: bool) -> None:
        if tag in _HIDDEN_TAGS:
            self._hidden = opening
        elif tag == "sup":  # or 10<sup>-3</sup> would read as 7
            self.pieces.append("^(" if opening else ")")
        elif tag in ("td", "th"):
            self._in_cell = opening
            self.pieces.append("" if opening else "\t")
        elif tag in _LINE_TAGS:
            self.pieces.append(" " if self._in_cell else "\n")
