"""Sheet codes and file names."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from problems.seeded_random import Stream

# No I, L, O, 0 or 1, which look alike. Letters among the digits stop a spreadsheet from seeing a
# number or a date. 23 is prime, so the last letter catches any one wrong or two swapped characters.
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"
_DIGITS = "23456789"
_PATTERN = (_LETTERS, _DIGITS, _LETTERS, _LETTERS, _DIGITS)
CODE_SHAPE = r"[A-Z]\d[A-Z]{2}\d[A-Z]"  # to find one in a text, with its check letter
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # to Windows
_MAX_NAME = 50  # characters; at four bytes each, well inside the usual 255


def new_code(stream: Stream) -> str:
    body = "".join(stream.choice(alphabet) for alphabet in _PATTERN)
    return body + _check_letter(body)


def normal_code(text: str) -> str | None:
    """The code that the text spells, or None if it is not one or has a typo."""
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", text)).upper()
    if len(code) != len(_PATTERN) + 1 or not all(map(str.__contains__, _PATTERN, code)):
        return None
    return code if code[-1] == _check_letter(code[:-1]) else None


def _check_letter(body: str) -> str:
    places = enumerate(zip(_PATTERN, body, strict=True), start=1)
    total = sum(weight * alphabet.index(char) for weight, (alphabet, char) in places)
    return _LETTERS[total % len(_LETTERS)]


def file_names(ids: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """A safe name for each ID, different from the others even where letter case is ignored."""
    used = set(map(_folded, taken))
    safe = {student: _safe(student) for student in ids}
    numbers = count(2)
    names = {}
    # An ID that is safe as it stands has first claim on its own name.
    for student in sorted(safe, key=lambda student: (safe[student] != student, student)):
        name = safe[student]
        while _folded(name) in used:
            name = f"{safe[student]}~{next(numbers)}"
        used.add(_folded(name))
        names[student] = name
    return names


def _safe(student: str) -> str:
    text = unicodedata.normalize("NFC", student)
    # \w leaves out combining marks, which are the vowels of Devanagari and Thai.
    marks = "".join(char for char in text if unicodedata.category(char).startswith("M"))
    name = re.sub(rf"[^\w{marks}@.-]+|\.{{2,}}", "_", text)
    name = name[:_MAX_NAME].lstrip(".-@").rstrip(".")
    return f"_{name}" if not name or _DEVICE.match(name) else name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.upper()).casefold()
