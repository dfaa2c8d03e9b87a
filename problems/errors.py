"""The one exception that users see as a message rather than a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Input that cannot be used. The message names the file, the place and the fix."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    words = sorted(known)
    recased = [each for each in words if each.lower() == word.lower()]
    if near := recased or get_close_matches(word, words, n=1):
        return f"Did you mean '{near[0]}'?"
    return f"Choose from: {', '.join(words)}." if words else "There are none."
