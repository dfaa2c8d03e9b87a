"""The practice course: the lessons in order, each with its problems from easy to hard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from problems.catalogue import slot_for
from problems.errors import UserError, suggestion
from problems.exam.settings import Slot
from problems.file.header import MAX_SOURCE, Difficulty, Header, split
from problems.lesson import Lesson, read_lesson
from problems.runtime.text_files import read_text

MAX_LESSONS = 60
_BUILT_IN = Path(__file__).with_name("lessons")


@dataclass(frozen=True)
class Unit:
    lesson: Lesson
    problems: tuple[Slot, ...]  # solving them all masters the lesson
    more: tuple[Slot, ...]


@dataclass(frozen=True)
class Course:
    units: tuple[Unit, ...]
    others: tuple[Slot, ...]  # the problems of no lesson

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Every problem, in the order that a student meets it."""
        path = [slot for unit in self.units for slot in unit.problems]
        return (*path, *(slot for unit in self.units for slot in unit.more), *self.others)

    def unit_of(self, slot: Slot) -> Unit | None:
        return next((unit for unit in self.units if slot in (*unit.problems, *unit.more)), None)


def lessons(own: Iterable[Path] = ()) -> list[Lesson]:
    """The built-in lessons, with an instructor's own files, or folders of them, in their places.

    A lesson replaces the one that has its name.
    """
    found = [_lesson(path, path.read_text("utf-8")) for path in sorted(_BUILT_IN.glob("*.md"))]
    files = [file for path in own for file in _lesson_files(path)]
    if len(files) > MAX_LESSONS:
        raise UserError(f"{files[0].parent}: at most {MAX_LESSONS} lessons can be added.")
    added = [_lesson(file, read_text(file, MAX_SOURCE)) for file in files]
    for lesson in added:
        names = [each.name for each in found]
        if lesson.name in names:
            found[names.index(lesson.name)] = lesson
        elif (after := lesson.header.after) is None:
            found.append(lesson)
        elif after in names:
            at = names.index(after) + 1
            while at < len(found) and found[at].header.after == after:
                at += 1
            found.insert(at, lesson)
        else:
            hint = suggestion(after, names)
            raise lesson.location.at("after").error(
                f"no earlier lesson is called '{after}'. {hint}"
            )
    return found


def _lesson_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.glob("*.md") if not file.name.startswith("."))


def _lesson(path: Path, source: str) -> Lesson:
    """A number at the start of a file's name orders it, and is no part of the lesson's name."""
    number, _, rest = path.stem.partition("-")
    return read_lesson(rest if number.isdigit() and rest else path.stem, str(path), source)


def lesson_slots(lesson: Lesson) -> list[Slot]:
    """A lesson's problems: built-in names, or files whose paths start from its folder."""
    entries = [*lesson.header.problems, *lesson.header.more]
    try:
        return [slot_for(entry, Path(lesson.location.file).parent) for entry in entries]
    except UserError as error:
        raise lesson.location.at("problems").error(str(error)) from None


def arrange(slots: Iterable[Slot], taught: Sequence[Lesson], *, all_count: bool = False) -> Course:
    """Give each problem to the last lesson that names it.

    With `all_count`, as for an exam's problems, none is left as further practice.
    """
    left, units = list(slots), []

    def take(entries: Sequence[str]) -> tuple[Slot, ...]:
        names = dict.fromkeys(Path(entry).stem for entry in entries)
        taken = [slot for name in names for slot in left if slot.name == name]
        left[:] = [slot for slot in left if slot.name not in names]
        return tuple(sorted(taken, key=level))

    for lesson in reversed(taught):
        header = lesson.header
        problems = take([*header.problems, *header.more] if all_count else header.problems)
        units.append(Unit(lesson, problems, take(header.more)))
    # The problems of no lesson are on other subjects, so they are grouped by topic.
    left.sort(key=lambda slot: (header_of(slot).topic if taught else "", level(slot)))
    return Course(tuple(reversed(units)), tuple(left))


@cache
def header_of(slot: Slot) -> Header:
    return split(slot.path or f"{slot.name}.md", slot.source).header


def level(slot: Slot) -> int:
    """0 for an easy problem, 1 for a medium one, and 2 for a hard one."""
    return get_args(Difficulty).index(header_of(slot).difficulty)
