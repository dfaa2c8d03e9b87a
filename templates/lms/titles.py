"""Titles as an LMS keeps them."""

from templates.markup.plain import PLAIN

MAX_TITLE = 200  # Moodle and Canvas stop at 255 characters, and a label or a code is added
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def one_line(title: str) -> str:
    return PLAIN.text(" ".join(title.split()))[:MAX_TITLE]


def as_typed(title: str) -> str:
    """A title with straight quotation marks, since a gradebook import matches columns by title."""
    return one_line(title).translate(_STRAIGHT)
