"""Columns of points that a person gave on paper, headed such as `1a points (max 2)`.

A submission keeps such a cell among its answers, so that it is corrected, placed and withdrawn like
any other. Its name there, `1a points`, is no part's label, so it is never marked as an answer.
"""

import re

_HEADING = re.compile(r"\S+\s+points(\s+\(max\b[^)]*\))?", re.IGNORECASE)


def points_name(label: str) -> str:
    return f"{label} points"


def is_points(heading: str) -> bool:
    """For a column's heading, or its name in a submission."""
    return bool(_HEADING.fullmatch(heading))
