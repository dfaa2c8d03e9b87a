"""A lesson file: one idea, a picture, a worked example, and the problems that practise it.

Its text, `[let]`, `[figures]` and `model` are written as in a problem file, and the same code fills
them in.
"""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from problems.draft import Position
from problems.file.header import FRONT_MATTER, Header, Keys, ProblemFile, Section, Table, section
from problems.file.location import Location
from problems.problem import Problem
from problems.runtime.time_limit import time_limit
from problems.seeded_random import Stream
from problems.sheet import SolveOptions, Variant

_EXAMPLE = re.compile(r"^#{1,3}[ \t]*(?:worked )?example:?[ \t]*$", re.IGNORECASE | re.MULTILINE)
# A problem must have a part. A lesson's is never shown.
_NO_QUESTION = {"unasked": {"ask": "None.", "answer": 1, "integer": True}}


class Slider(Keys, frozen=True, kw_only=True):
    """The values that the name `slider` takes in the lesson's `model`."""

    label: str
    values: Annotated[list[int | float], Meta(min_length=2, max_length=30)]
    start: int | float | None = None


class LessonHeader(Keys, frozen=True, kw_only=True):
    title: str
    summary: str = ""
    after: str | None = None  # the lesson that this one follows; by default, the last
    problems: list[str] = []  # solving them all masters the lesson
    more: list[str] = []  # further practice
    terms: list[str] = []  # what it is the first to teach
    formulas: list[str] = []  # its lines on the formula sheet, in Markdown
    model: Table | None = None
    slider: Slider | None = None
    let: Annotated[Table, Meta(max_length=100)] = {}
    symbols: dict[str, str] = {}
    figures: Annotated[Table, Meta(max_length=10)] = {}


@dataclass(frozen=True)
class Lesson:
    name: str
    header: LessonHeader
    location: Location
    idea: Section
    example: Section


@dataclass(frozen=True)
class LessonText:
    variant: Variant  # its stem is the idea, and its solution the worked example
    models: tuple[SolveOptions, ...]  # to simulate: one for each value of the slider


def read_lesson(name: str, file: str, source: str) -> Lesson:
    location = Location(file, source)
    found = FRONT_MATTER.match(source)
    if not found:
        raise location.error(
            "a lesson starts with a header: a line +++, its keys, and another +++."
        )
    header = location.read(location.toml(found["before"] + found["toml"]), LessonHeader)
    if (slider := header.slider) and not header.model:
        raise location.at("slider").error("a slider needs a `model` that uses the name `slider`.")
    if slider and slider.start is not None and slider.start not in slider.values:
        raise location.at("slider").error("`start` must be one of the `values`.")

    heading = _EXAMPLE.search(source, found.end())
    idea_end, example_start = heading.span() if heading else (len(source), len(source))
    idea, example = (
        section(location, found.end(), idea_end),
        section(location, example_start, len(source)),
    )
    return Lesson(name, header, location, idea, example)


def filled(lesson: Lesson) -> LessonText:
    """The lesson with its tags filled in and its figures drawn."""
    keys = lesson.header
    header = Header(
        title=keys.title,
        model=keys.model,
        tables=[],
        draw={"slider": keys.slider.values} if keys.slider else {},
        let=keys.let,
        symbols=keys.symbols,
        parts=_NO_QUESTION,
        figures=keys.figures,
    )
    with time_limit(lesson.location):
        file = ProblemFile(header, lesson.location, lesson.idea, lesson.example)
        problem = Problem(lesson.name, file)
        scopes = [problem.scope(row) for row in problem.space]
        models = [problem.model.options(scope) for scope in scopes] if problem.model else []
        return LessonText(problem.variant(scopes[0], Stream(), Position()), tuple(models))
