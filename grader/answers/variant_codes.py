"""The code at the start of a quiz question, by which a download's answers find their variant.

`K7QF2M-1` is all of problem 1 on sheet K7QF2M, and `K7QF2M-1abd` is some of its parts.
"""

import re
from collections.abc import Sequence

from problems.exam.codes import CODE_SHAPE
from problems.sheet import Part

# The groups are the sheet's code, the problem's number and the parts' letters.
VARIANT_CODE = re.compile(rf"\b({CODE_SHAPE})-(\d+)([a-z]*)\b", re.IGNORECASE)


def variant_code(sheet: str, problem: int, parts: Sequence[Part]) -> str:
    """The code of these parts of a variant, or of all of it if no parts are given."""
    return f"{sheet}-{problem}{''.join([part.letter for part in parts])}"
