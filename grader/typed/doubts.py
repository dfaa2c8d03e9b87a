"""Text with more than one honest reading is read once for each way of settling its doubts."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from problems.formula.tree import FormulaError

MAX_WAYS = 32

T = TypeVar("T")


class Doubt(Enum):
    """Each is named for the less usual of its two readings."""

    COMMA_GROUPS = auto()  # 94,358
    COMMA_SEPARATES = auto()  # log(100,10)
    DOT_IS_DECIMAL = auto()  # 5·642
    LOST_SUPERSCRIPT = auto()  # 2.076×10-2, pasted from 2.076×10⁻²
    MIXED_NUMBER = auto()  # 48(2/3), 1 234/500
    LONG_DENOMINATOR = auto()  # 1/2π
    LONG_ARGUMENT = auto()  # √2π
    LONG_EXPONENT = auto()  # e^-1/2
    PERCENT_OF_FRACTION = auto()  # 100/3%
    PERCENT_IS_UNIT = auto()  # 92%, where the question is in percent
    BRACKET_RESTATES = auto()  # 19/27 (0.7037)
    SPREADSHEET_NAME = auto()  # LOG is to base 10 there, and PHI is the density


# Says whether to take the less usual reading. One text is settled the same way throughout.
Suppose = Callable[[Doubt], bool]


def every_way(read: Callable[[Suppose], T]) -> list[T]:
    """The different results of `read`. If no way has one, the first way's error is raised."""
    results: list[T] = []
    errors: list[FormulaError] = []
    ways: list[dict[Doubt, bool]] = [{}]
    for settled in ways:

        def suppose(doubt: Doubt, settled: dict[Doubt, bool] = settled) -> bool:
            if doubt not in settled:
                ways.append({**settled, doubt: True})
            return settled.setdefault(doubt, False)

        try:
            results.append(read(suppose))
        except FormulaError as error:
            errors.append(error)
        if len(ways) > MAX_WAYS:
            raise FormulaError("it can be read in too many ways: add brackets")
    if not results:
        raise errors[0]
    return list(dict.fromkeys(results))
