"""Columns of points that a person gave on paper, headed such as `1a points (max 2)`.

A submission keeps such a cell among its answers, so that it is corrected, placed and withdrawn like
any other. Its name there, `1a points`, is no part's label, so it is never marked as an answer.

Anybody can type such a heading, so the generated workbook has one more, its seal, which is made
from the exam's secret seed. It survives a copy and a Save As.
"""

import hashlib
import re

from problems.exam.key import Key

_HEADING = re.compile(r"\S+\s+points(\s+\(max\b[^)]*\))?", re.IGNORECASE)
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


def is_points(heading: str) -> bool:
    """Whether a column's heading, or its name in a submission, stands for points."""
    return bool(_HEADING.fullmatch(heading))
