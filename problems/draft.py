"""A variant in the making."""

from dataclasses import dataclass, field

from problems.exam import Credits, Style
from problems.file.definitions import Scope
from problems.formula.tree import Number
from problems.sheet import Part
from problems.stream import Stream


class RedrawError(Exception):
    """These values would make an unfair question. The message names the place and says why."""


@dataclass(frozen=True)
class Position:
    """Where a variant stands in an exam, and the exam's rules for it."""

    slot: int = 0
    number: int = 1
    points: float | None = None
    credits: Credits = Credits()  # noqa: RUF009 (it is immutable)
    style: Style = "number"


@dataclass
class Draft:
    """What later parts and the solution need to know about the parts before them."""

    values: Scope
    by_tables: Scope
    optimism: float  # 0 where the problem has none
    stream: Stream
    position: Position
    parts: dict[str, Part] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    # The least and the greatest that an honest student writes down, for each inexact part.
    carried: dict[str, tuple[Number, ...]] = field(default_factory=dict)
    distractors: dict[str, list[float]] = field(default_factory=dict)
