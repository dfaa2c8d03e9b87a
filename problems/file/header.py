"""The keys of a problem file's header, and the three sections that the file splits into."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from problems.file.location import Location
from problems.sheet import TableName

MAX_SOURCE = 100_000  # bytes
Written = str | int | float  # a formula, or a bare number
Condition = str | bool
Table = dict[str, Any]
Difficulty = Literal["easy", "medium", "hard"]
Points = Annotated[float, Meta(ge=0.01, le=1000)]


class Keys(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """The base of every record that is read from a TOML table. Its fields are the table's keys."""


class Header(Keys, frozen=True, kw_only=True):
    title: str
    topic: str = "other"
    difficulty: Difficulty = "medium"
    require: Annotated[list[str], Meta(max_length=50)] | str = []
    model: Table | None = None
    optimism: Written | None = None
    tables: list[TableName] | None = None
    draw: Annotated[Table, Meta(max_length=50)] = {}
    sample: Annotated[Table, Meta(max_length=20)] = {}
    let: Annotated[Table, Meta(max_length=100)] = {}
    data: Annotated[Table, Meta(max_length=10)] = {}
    symbols: dict[str, str] = {}
    parts: Annotated[Table, Meta(max_length=26)] = {}
    figures: Annotated[Table, Meta(max_length=10)] = {}


@dataclass(frozen=True)
class Section:
    text: str
    location: Location


def section(location: Location, start: int, end: int) -> Section:
    """The text between two offsets of a file, located at its first line."""
    line = location.text.count("\n", 0, start) + 1
    return Section(location.text[start:end], replace(location, first_line=line))


@dataclass(frozen=True)
class ProblemFile:
    header: Header
    location: Location
    stem: Section
    solution: Section


FRONT_MATTER = re.compile(
    r"(?P<before>\s*)\+\+\+[ \t]*(?P<toml>\n.*?)^\+\+\+[ \t]*$", re.DOTALL | re.MULTILINE
)
_SOLUTION = re.compile(r"^#{1,3}[ \t]*(?:worked )?solution:?[ \t]*$", re.IGNORECASE | re.MULTILINE)


def split(name: str, source: str) -> ProblemFile:
    location = Location(name, source)
    found = FRONT_MATTER.match(source)
    if not found:
        raise location.error(
            "a problem file starts with a header: a line +++, its keys, and a second line +++. "
            "`riskdrill new my.md` writes one to start from."
        )
    header = location.read(location.toml(found["before"] + found["toml"]), Header)

    heading = _SOLUTION.search(source, found.end())
    if not heading:
        # Without the heading, a solution would be printed on the worksheet as part of the question.
        raise section(location, len(source.rstrip()), len(source)).location.error(
            "after the question, add a line `## Solution` and then the worked solution."
        )
    stem = section(location, found.end(), heading.start())
    solution = section(location, heading.end(), len(source))
    return ProblemFile(header, location, stem, solution)
