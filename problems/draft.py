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

    values: Scope  # exact
    by_tables: Scope  # as worked out from the printed tables
    subformulas: WithSubformulas
    optimism: float  # 0 where the problem has none
    stream: Stream
    position: Position
    as_shown: tuple[Scope, ...] = ()  # from rounded values in the question, without tables and with
    parts: dict[str, Part] = {}
    places: dict[str, int] = {}  # the decimal places asked of each number part so far
    # Each inexact part's name, with the least and the greatest that an honest student writes down.
    carried: dict[str, list[tuple[str, Number]]] = {}
    coarse: dict[str, float] = {}  # how far three-figure working moves each part's answer
    distractors: dict[str, list[float]] = {}  # each part's wrong choices, in the choice style
    files: dict[str, DataFile] = {}  # the CSV files that its texts have named so far

    def scopes(self, *, by_tables: bool) -> list[Scope]:
        """The variant's values, and then the same as the question rounds them, if it does."""
        exact = self.by_tables if by_tables else self.values
        return [exact, self.as_shown[by_tables]] if self.as_shown else [exact]

    def unfair(self, reason: Exception) -> None:
        """Raise `RedrawError`, unless these values are already printed."""
        if not self.position.printed:
            raise RedrawError(reason) from None
