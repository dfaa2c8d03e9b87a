"""The exam file, in TOML. What it asks for becomes an `Exam` once there is a seed."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, structs

from problems import catalogue
from problems.errors import UserError, suggestion
from problems.exam.settings import (
    DEFAULT_TITLE,
    MAX_PROBLEMS,
    MAX_VERSIONS,
    Credits,
    Exam,
    Layout,
    Slot,
    Style,
)
from problems.file.header import MAX_SOURCE, Difficulty, Keys, Points, Table
from problems.file.location import Location
from problems.file.toml_errors import KEEP_BACKSLASH, LOST_BACKSLASH
from problems.runtime.text_files import read_text
from problems.seeded_random import Stream

Line = Annotated[str, Meta(max_length=200)]


class ExamKeys(Keys, frozen=True, kw_only=True):
    title: Line = DEFAULT_TITLE
    course: Line = ""
    date: Line = ""
    instructions: Annotated[str, Meta(max_length=5000)] = ""
    problems: Annotated[tuple[Any, ...], Meta(min_length=1, max_length=MAX_PROBLEMS)] = (
        catalogue.DEFAULT
    )
    style: Style = "number"
    shuffle: bool = False
    written: bool = False
    versions: Annotated[int, Meta(ge=1, le=MAX_VERSIONS)] | None = None
    templates: str | None = None
    credits: Table = {}
    layout: Table = {}


class PickKeys(Keys, frozen=True, kw_only=True):
    name: str | None = None
    file: str | None = None
    topic: str | None = None
    difficulty: Difficulty | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_PROBLEMS)] = 1
    points: Points | None = None
    written: bool | None = None


_SECTIONS = {
    **dict.fromkeys(ExamKeys.__struct_encode_fields__, "at the top, above the first [table]"),
    **dict.fromkeys(Credits.__struct_encode_fields__, "under [credits]"),
    **dict.fromkeys(Layout.__struct_encode_fields__, "under [layout]"),
    **{
        option: f"on the command line, as --{option}"
        for option in ("seed", "roster", "students", "format", "out")
    },
}


@dataclass(frozen=True)
class ExamFile:
    """An exam file as read, before any problem is picked from a topic."""

    keys: ExamKeys
    location: Location
    folder: Path = Path()  # which its paths start from

    @property
    def templates(self) -> Path | None:
        if not self.keys.templates:
            return None
        location = self.location.at("templates")
        folder = self.folder / _path(self.keys.templates, location)
        if not folder.is_dir():
            raise location.error(f"there is no folder {folder}. Give its path from this file's.")
        return folder

    def exam(self, seed: str) -> Exam:
        keys, location = self.keys, self.location
        return Exam(
            slots=self._slots(Stream("topics", seed)),
            title=keys.title,
            course=keys.course,
            date=keys.date,
            instructions=keys.instructions.strip(),
            style=keys.style,
            shuffle=keys.shuffle,
            versions=keys.versions is not None,
            credits=location.at("credits").read(keys.credits, Credits, _SECTIONS),
            layout=location.at("layout").read(keys.layout, Layout, _SECTIONS),
        )

    def _slots(self, stream: Stream) -> tuple[Slot, ...]:
        picks = [self._pick(entry) for entry in self.keys.problems]
        taken = {pick.name for pick, _ in picks}
        slots: list[Slot] = []
        for pick, location in picks:
            if named := pick.name or pick.file:
                names = [_path(named, location)] * pick.count
            else:
                names = _from_bank(pick, taken, location, stream)
                taken.update(names)
            try:
                found = [catalogue.slot_for(name, self.folder) for name in names]
            except UserError as error:
                raise location.error(str(error)) from None
            written = self.keys.written if pick.written is None else pick.written
            slots += [
                structs.replace(catalogue.with_written(slot, written), points=pick.points)
                for slot in found
            ]
            if len(slots) > MAX_PROBLEMS:
                raise location.error(f"an exam takes {MAX_PROBLEMS} problems at most. Remove some.")
        return tuple(slots)

    def _pick(self, entry: object) -> tuple[PickKeys, Location]:
        table = entry if isinstance(entry, dict) else {"name": entry}
        location = self.location.at("problems").near(next(iter(table.values()), ""))
        pick = location.read(table, PickKeys, _SECTIONS)
        if sum(map(bool, (pick.name, pick.file, pick.topic or pick.difficulty))) != 1:
            raise location.error(
                "give each problem either a name, a file, or a topic to draw from."
            )
        return pick, location


DEFAULT_EXAM = ExamFile(ExamKeys(), Location("", ""))


def read_exam_file(path: Path) -> ExamFile:
    text = read_text(path, MAX_SOURCE)
    location = Location(str(path), text)
    if text.lstrip().startswith("+++"):
        raise location.error("this is a problem file, not an exam file. Put --problem before it.")
    data = location.toml(text)
    if isinstance(data.get("date"), datetime.date):
        data["date"] = str(data["date"])
    keys = location.read(data, ExamKeys, _SECTIONS)
    if LOST_BACKSLASH.search(keys.instructions):
        raise location.at("instructions").error(KEEP_BACKSLASH)
    return ExamFile(keys, location, path.parent)


def _path(written: str, location: Location) -> str:
    r"""A path, refused if it has a control character: TOML reads "week\two.md" with a tab."""
    if min(written) < " ":
        raise location.error(
            "this path holds a control character. Write / between folders, not \\."
        )
    return written


def _from_bank(
    pick: PickKeys, taken: set[str | None], location: Location, stream: Stream
) -> list[str]:
    headers = catalogue.headers()
    topics = {header.topic for header in headers.values()}
    if pick.topic and pick.topic not in topics:
        raise location.error(f"there is no topic '{pick.topic}'. {suggestion(pick.topic, topics)}")
    fitting = [
        name
        for name, header in headers.items()
        if pick.topic in (None, header.topic) and pick.difficulty in (None, header.difficulty)
    ]
    free = [name for name in fitting if name not in taken]
    if len(free) < pick.count:
        raise location.error(
            f"{pick.count} asked for, but only {len(free)} such problems are not already in the "
            "exam. Lower the count; `riskdrill list` shows the bank."
        )
    return sorted(stream.shuffled(free)[: pick.count], key=free.index)
