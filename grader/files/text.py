"""The text of a file, and of the HTML that an LMS wraps around an answer typed online."""

import re
from html.parser import HTMLParser

from grader.files import limits
from problems.errors import UserError
from problems.runtime.text_files import decode_text

NOT_READABLE = "It is neither text nor a spreadsheet. Save it as .txt, .csv or .xlsx."

CELL_LINE_BREAK = "\v"  # in `html_text`, a line break in the source of a table's cell

_HTML = re.compile(r"\s*<(!doctype|html|body|div|p|table)\b", re.IGNORECASE)
_OWN_PAGE = '<meta name="generator" content="riskdrill"'
OWN_TEXT = "[Feedback from riskdrill]"  # its last line; Canvas gives it the answer file's name
# These carry no mark of who wrote them, so each is known by two lines. A student may write one.
_OWN_SOLUTIONS = {
    "Markdown": (
        r"^# .*\((?:solutions|marking key)\) *$",
        r"^(?:> Answer \d+[a-z]:|\| Part \| Points \|)",
    ),
    "TeX": (r"\((?:solutions|marking key)\)\\par\}", r"^\\topic\{"),
    "the output of `key`": (r"\(sheet \w{6}\) *\n  1\. ", r"^ {5}1[a-z] "),
    "key.jsonl, or `key --json`": (r'\A\s*\{\s*"(?:version|sheets)":', r'"problems":'),
}
_LINE_TAGS = {"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre"}
_HIDDEN_TAGS = {"del", "math", "s", "script", "strike", "style"}
_SCRIPTS = {"sup": ("^(", ")"), "sub": ("_", " ")}  # or 10<sup>-3</sup> would read as 7
_STACKED = re.compile(r"\^\((\d+)\)([/⁄])_(\d+) ")  # a fraction set as ¹⁹⁄₂₇


def decode(content: bytes, encoding: str | None = None) -> str:
    text = decode_text(content, encoding)
    if text is None:
        raise UserError(NOT_READABLE)
    return text


def is_html(text: str) -> bool:
    return bool(_HTML.match(text))


def is_own_output(text: str) -> bool:
    """Whether the text is riskdrill's own HTML page, such as a worksheet, or its text feedback."""
    return (is_html(text) and _OWN_PAGE in text) or text.rstrip().endswith(OWN_TEXT)


def is_own_solutions(text: str) -> bool:
    """Whether the text is riskdrill's own solutions or key, in any format but HTML."""
    signs = _OWN_SOLUTIONS.values()
    return any(all(re.search(line, text, re.MULTILINE) for line in lines) for lines in signs)


def html_text(html: str) -> str:
    """What the page shows: a line for each paragraph, and a tab between a table's cells."""
    limits.check(html.count("<"), limits.TAGS, "HTML tags")
    page = _TextExtractor()
    # The parser fails on an unknown "<![", and `close` takes quadratic time over unclosed tags.
    page.feed(html.replace("<![", "<!") + "<br>")
    return _STACKED.sub(r" \1\2\3", re.sub(r"\n{3,}", "\n\n", "".join(page.pieces)))


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._title: list[str] = []
        self._into = self.pieces
        self._in_row = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("img", "math"):  # never a blank, nor a fraction's digits run together
            latex = dict(attrs).get("data-equation-content")  # from Canvas's equation editor
            self._into.append(latex or f"[{'a picture' if tag == 'img' else 'an equation'}]")
        self._at_tag(tag, opening=True)

    def handle_endtag(self, tag: str) -> None:
        self._at_tag(tag, opening=False)

    def handle_data(self, data: str) -> None:
        # Canvas repeats its title as a heading, and "Worksheet 2: Ann Lee" would pass for a code.
        if self.lasttag != "h1" or [data] != self._title:
            in_cell = data.replace("\n", CELL_LINE_BREAK).replace("\t", " ")
            self._into.append(in_cell if self._in_row else data)

    def _at_tag(self, tag: str, *, opening: bool) -> None:
        if tag == "title":
            self._into = self._title if opening else self.pieces
        elif tag in _HIDDEN_TAGS:
            self._into = [] if opening else self.pieces
        elif tag in _SCRIPTS:
            self._into.append(_SCRIPTS[tag][not opening])
        elif tag in ("td", "th"):
            self.pieces.append("" if opening else "\t")
        elif tag in ("tr", "table"):
            self._in_row = opening and tag == "tr"
            self.pieces.append("\n")
        elif tag in _LINE_TAGS:
            self.pieces.append(" " if self._in_row else "\n")
