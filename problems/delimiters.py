"""Jinja2's delimiters where braces are taken: in problem files, Typst and TeX."""

from typing import Any

ANGLES: dict[str, Any] = {
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "block_start_string": "<%",
    "block_end_string": "%>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}
