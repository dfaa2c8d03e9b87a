"""The state of a variant while its parts are being drawn."""

from msgspec import Struct

from problems.exam.settings import Credits, Style
from problems.file.definitions import Scope
from problems.formula.subformulas import WithSubformulas
from problems.formula.tree import Number
from problems.seeded_random import Stream
from problems.sheet import DataFile, Part


class RedrawError(Exception):
    """These values would make an unfair question. The message names the place and says why."""


class Position(Struct, frozen=True):
    """Where a variant stands in an exam, and the exam's rules for it."""

    slot: int = 0
    number: int = 1
    points: float | None = None
    credits: Credits = Credits()
    style: Style = "number"
    printed: bool = False  # students have the sheet, so its values stand even if they are unfair
    places: dict[str, int] = {}  # that a printed sheet asks for, by the part's name


class Draft(Struct):
    """What later parts and the solution need to know about the parts before them."""

    values: Scope
    by_tables: Scope
    subformulas: WithSubformulas
    optimism: float  # 0 where the problem has none
    stream: Stream
    position: Position
    as_shown: tuple[Scope, ...] = ()  # from rounded values in the question, without tables and with
    parts: dict[str, Part] = {}
    places: dict[str, int] = {}
    # Each inexact part's name, with the least and the greatest that an honest student writes down.
    carried: dict[str, list[tuple[str, Number]]] = {}
    coarse: dict[str, float] = {}  # how far three-figure working moves each part's answer
    distractors: dict[str, list[float]] = {}
    files: dict[str, DataFile] = {}  # those that its texts have named so far

    def scopes(self, *, by_tables: bool) -> list[Scope]:
        """The values as they are, and then as the question shows them, if that differs."""
        exact = self.by_tables if by_tables else self.values
        return [exact, self.as_shown[by_tables]] if self.as_shown else [exact]

    def unfair(self, reason: Exception) -> None:
        """Raise `RedrawError`, unless these values are already printed."""
        if not self.position.printed:
            raise RedrawError(reason) from None
