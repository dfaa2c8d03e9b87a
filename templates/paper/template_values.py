"""A sheet as templates see it. Every text is already in the format's own language."""

from dataclasses import dataclass
from math import ceil

from problems.sheet import DataFile

Row = tuple[str, ...]


@dataclass(frozen=True)
class Question:
    label: str
    letter: str
    kind: str  # "number", "choice", "formula", "text" or "rubric" (a written part)
    ask: str
    instruction: str
    points: str
    choices: tuple[tuple[str, str], ...]  # letter and text
    columns: int  # how many choices fit side by side
    several: bool
    long: bool  # it may not fit on one page
    room: int  # lines to work or write in
    answer: str  # empty on a worksheet, so that no template can print it there


@dataclass(frozen=True)
class Problem:
    number: int
    title: str
    points: str
    stem: str
    parts: tuple[Question, ...]
    solution: str  # empty on a worksheet
    files: tuple[DataFile, ...] = ()


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    head: Row
    rows: tuple[Row, ...]
    group: int  # so many columns belong together, the first being the value to look up


@dataclass(frozen=True)
class Field:
    """An item of the heading. With no value, it is a line to write on."""

    label: str
    value: str
    stretch: int = 0  # its share of the line's spare width


@dataclass(frozen=True)
class Paper:
    """One sheet. A lettered version has neither name nor ID."""

    code: str
    name: str
    id: str
    version: str
    fields: tuple[Field, ...]
    problems: tuple[Problem, ...] = ()
    tables: tuple[Table, ...] = ()
    marking: tuple[Row, ...] = ()  # in a marking key: the headings, then a row for each part

    @property
    def whose(self) -> list[str]:
        version = self.version and "Version " + self.version
        return [each for each in (self.code, version, self.id, self.name) if each]

    @property
    def parts(self) -> list[Question]:
        return [part for problem in self.problems for part in problem.parts]

    @property
    def grid_parts(self) -> list[Question]:
        """All but the written parts, which are answered under their questions."""
        return [part for part in self.parts if part.kind != "rubric"]

    @property
    def grid_note(self) -> str:
        written = ", and those in the ruled spaces," if self.grid_parts != self.parts else ""
        return f"Only the answers in this grid{written} are marked."

    def grid(self, columns: int) -> list[list[Question]]:
        """The grid's parts in rows, in order down each column."""
        depth = ceil(len(self.grid_parts) / columns)
        return [self.grid_parts[row::depth] for row in range(depth)]
