"""Columns of points that a person gave on paper, headed such as `1a points (max 2)`.

A submission keeps such a cell among its answers, so that it is corrected, placed and withdrawn like
any other. Its name there, `1a points`, is no part's label, so it is never marked as an answer.

Anybody can type such a heading, so the generated workbook has one more, its seal, which is made
from the exam's secret seed. It survives a copy and a Save As.
"""

import hashlib
import re
import unicodedata

from grader.students.headings import LABEL
from problems.exam.key import Key

_NAME = re.compile(r"\S+ points")
_AFTER_LABEL = re.compile(
    r"[\W_]*(points|pts|marks)\)?\s*(/\s*[\d.,]+|\(max\b[^)]*\))?", re.IGNORECASE
)
_SEAL = re.compile(r"seal \([0-9a-f]{12}\)")


def points_name(label: str) -> str:
    return f"{label} points"


def seal(key: Key) -> str:
    """The heading that shows a points workbook to be this exam's. Stored workbooks rely on it.

    The first sheet's code tells apart two exams that have one seed.
    """
    secret = hashlib.sha256(f"points\0{key.seed}\0{key.entries[0].code}".encode())
    return f"seal ({secret.hexdigest()[:12]})"


def is_seal(heading: str) -> bool:
    """Whether the heading has the form of a seal, whichever exam's it is."""
    return bool(_SEAL.fullmatch(heading))


def is_points(name: str) -> bool:
    """Whether a cell's name in a submission stands for points, as every `points_name` does."""
    return bool(_NAME.fullmatch(name))


def is_points_heading(heading: str) -> bool:
    """Whether a heading is a label and a word for points, such as `1 (a) marks`."""
    text = unicodedata.normalize("NFKC", heading)
    label = LABEL.match(text)
    return bool(label and _AFTER_LABEL.fullmatch(text, label.end()))
