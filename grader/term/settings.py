"""The term's settings file, in TOML: weights, dropped scores, late penalties and exceptions."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from problems.errors import suggestion
from problems.file.header import Keys, Table
from problems.file.location import Location
from problems.runtime.text_files import read_text

_MAX_BYTES = 1_000_000

Weight = Annotated[float, Meta(ge=0, le=1_000_000)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Who = str | int  # an ID, an email or a name


class TermKeys(Keys, frozen=True, kw_only=True):
    title: Annotated[str, Meta(min_length=1, max_length=200)] = "Term total"
    missing_counts_as: Literal["zero", "excused", "held"] = "zero"
    drop_lowest: Count = 0  # among the exams that are in no group
    late_penalty: Percent = 0  # of an exam's maximum, for each day or part of one
    match_names: bool = False
    same: tuple[tuple[Who, ...], ...] = ()
    left: tuple[Who, ...] = ()
    groups: Table = {}
    exams: Table = {}


class GroupKeys(Keys, frozen=True, kw_only=True):
    exams: tuple[str, ...]  # folders' names, in which * stands for anything
    weight: Weight | None = None
    drop_lowest: Count = 0


class ExamKeys(Keys, frozen=True, kw_only=True):
    weight: Weight = 1
    due: datetime.datetime | None = None
    late_penalty: Percent | None = None
    days_late: dict[str, Count] = {}
    excused: tuple[Who, ...] = ()
    missing: tuple[Who, ...] = ()


@dataclass(frozen=True)
class Group:
    name: str
    exams: tuple[int, ...]  # indexes among the term's exams
    weight: float
    drop_lowest: int


@dataclass(frozen=True)
class Settings:
    keys: TermKeys
    exams: tuple[ExamKeys, ...]  # for each of the term's exams
    groups: tuple[Group, ...]  # every exam is in one
    location: Location
    notes: tuple[str, ...]

    def share(self, exam: int) -> float:
        """The exam's percentage of the total, for a student with nothing excused or dropped."""
        weights = {g: sum(self.exams[each].weight for each in g.exams) for g in self.groups}
        group = next(each for each in self.groups if exam in each.exams)
        whole = weights[group] * sum(each.weight for each in self.groups if weights[each])
        return 100 * group.weight * self.exams[exam].weight / whole if whole else 0


_HOMES = {
    **dict.fromkeys(TermKeys.__struct_encode_fields__, "at the top, above the first [table]"),
    **dict.fromkeys(ExamKeys.__struct_encode_fields__, "under an exam, such as [exams.quiz1]"),
}


def read_settings(path: Path, names: Sequence[str]) -> Settings:
    """The settings for the exams with these names. With no file, all exams weigh the same."""
    text = read_text(path, _MAX_BYTES) if path.exists() else ""
    location = Location(str(path), text)
    keys = location.read(location.toml(text), TermKeys, _HOMES)
    for name in keys.exams:
        if name not in names:
            raise location.at("exams", name).error(
                f"'{name}' is not among the exam folders given. {suggestion(name, names)}"
            )
    exams = tuple(_exam(keys.exams.get(name, {}), location.at("exams", name)) for name in names)
    tables = {
        n: location.at("groups", n).read(t, GroupKeys, _HOMES) for n, t in keys.groups.items()
    }
    notes = tuple(
        f"No exam fits '{pattern}', of the group {name}."
        for name, table in tables.items()
        for pattern in table.exams
        if not any(_fits(each, pattern) for each in names)
    )
    groups = tuple(_groups(tables, names, exams, keys.drop_lowest, location))
    return Settings(keys, exams, groups, location, notes)


def _exam(table: object, location: Location) -> ExamKeys:
    """A date alone means the end of that day."""
    if isinstance(table, dict) and type(due := table.get("due")) is datetime.date:
        table = table | {"due": datetime.datetime.combine(due, datetime.time.max)}
    return location.read(table, ExamKeys, _HOMES)


def _fits(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)


def _groups(
    tables: dict[str, GroupKeys],
    names: Sequence[str],
    exams: Sequence[ExamKeys],
    drop_lowest: int,
    location: Location,
) -> Iterator[Group]:
    def group(name: str, members: Sequence[int], weight: float | None, drop: int) -> Group:
        usual = sum(exams[index].weight for index in members)
        return Group(name, tuple(members), usual if weight is None else weight, drop)

    free = dict(enumerate(names))
    for name, table in tables.items():
        members = [i for i, each in enumerate(names) if any(_fits(each, p) for p in table.exams)]
        for index in members:
            if free.pop(index, None) is None:
                raise location.at("groups", name).error(
                    f"'{names[index]}' is also in an earlier group. Put each exam in one."
                )
        yield group(name, members, table.weight, table.drop_lowest)
    if drop_lowest:
        yield group("", [*free], None, drop_lowest)
    else:
        yield from (group("", [index], None, 0) for index in free)
