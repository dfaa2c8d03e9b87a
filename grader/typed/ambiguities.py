"""Ambiguous text is parsed once for each way of resolving its ambiguities."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from problems.formula.tree import FormulaError

MAX_READINGS = 32

T = TypeVar("T")


class Ambiguity(Enum):
    """A way in which text can have two readings, named for the less usual one."""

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
Suppose = Callable[[Ambiguity], bool]


def every_reading(read: Callable[[Suppose], T]) -> list[T]:
    """The different results of `read`. If no way has one, the first way's error is raised."""
    results: list[T] = []
    errors: list[FormulaError] = []
    ways: list[dict[Ambiguity, bool]] = [{}]
    for settled in ways:

        def suppose(ambiguity: Ambiguity, settled: dict[Ambiguity, bool] = settled) -> bool:
            if ambiguity not in settled:
                ways.append({**settled, ambiguity: True})
            return settled.setdefault(ambiguity, False)

        try:
            results.append(read(suppose))
        except FormulaError as error:
            errors.append(error)
        if len(ways) > MAX_READINGS:
            raise FormulaError("it can be read in too many ways: add brackets")
    if not results:
        raise errors[0]
    return list(dict.fromkeys(results))
