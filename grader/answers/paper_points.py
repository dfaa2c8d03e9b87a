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
    """Sheet codes tell apart two exams that have one seed. Stored workbooks rely on this digest."""
    secret = hashlib.sha256(f"points\0{key.seed}\0{key.entries[0].code}".encode())
    return f"seal ({secret.hexdigest()[:12]})"


def is_seal(heading: str) -> bool:
    """Of any exam."""
    return bool(_SEAL.fullmatch(heading))


def is_points(heading: str) -> bool:
    """For a column's heading, or its name in a submission."""
    return bool(_HEADING.fullmatch(heading))
