"""The page's HTML, from its packed problems, its lessons and the settings that its script reads."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from problems import spending
from problems.course import Course, header_of, level
from problems.exam.settings import Exam, Slot
from problems.formula.tables import printed_table
from templates import wording
from templates.markup.page import render_page
from templates.practice import marking_data
from templates.practice.fingerprint import fingerprint
from templates.practice.marking_data import Json
from templates.practice.packing import PackedProblem, pack_lesson
from templates.practice.script import script
from templates.practice.version_1 import EarlierPage

_SPEND_STEP: Json = {
    "view": "spend",
    "key": "spend",
    "number": 0,
    "title": spending.TITLE,
    "summary": spending.SUMMARY,
    "problems": [],
    "more": [],
}


@dataclass(frozen=True)
class Page:
    exam: Exam
    problems: Sequence[PackedProblem]  # in the exam's order
    course: Course  # the same problems, arranged under their lessons
    id: str  # pages with the same id share a student's progress
    earlier: Sequence[EarlierPage]  # version 1 pages whose progress this one takes over
    mock_exam: Sequence[tuple[Slot, float]] = ()  # with their points; if none, the student chooses
    scorm: bool = False
    overrides: Path | None = None


def build(page: Page) -> str:
    slots = page.course.slots
    packed = {problem.slot: problem for problem in page.problems}
    keys = dict(zip(packed, _storage_keys(slot.name for slot in packed), strict=True))
    problems = [_problem_step(packed[slot], keys[slot]) for slot in slots]
    lessons = _lesson_steps(page.course)
    symbols = [problem.variants.symbols for problem in page.problems]
    for unit, step in zip(page.course.units, lessons, strict=True):
        text = pack_lesson(unit.lesson, step, problems, page.overrides)
        step["packed"] = text.base64
        symbols.append(text.symbols)
    if lessons:
        lessons.insert(0, _SPEND_STEP)
    numbers = {keys[slot]: packed[slot].numbers for slot in slots}
    settings = {
        "id": page.id,
        "scorm": page.scorm,
        "problems": problems,
        "lessons": lessons,
        "exam": [(slots.index(slot), points) for slot, points in page.mock_exam] or None,
        "earlier": [_earlier_settings(each, numbers) for each in page.earlier],
        "rules": marking_data.rules(page.exam.credits),
        "verdicts": wording.VERDICTS,
    }
    tables = sorted({name for problem in page.problems for name in problem.tables})
    values = {
        "exam": page.exam,
        "titles": [problem["title"] for problem in problems],
        "tables": {name: printed_table(name) for name in tables},
    }
    markup = render_page(
        "practice/app.html",
        page.overrides,
        settings=settings,
        problems=problems,
        lessons=lessons,
        others=[problems[slots.index(slot)] for slot in page.course.others],
        spend=asdict(spending.GAME),
        **values,
    )
    return render_page(
        "practice/page.html",
        page.overrides,
        packed=[packed[slot].variants.base64 for slot in slots],
        packed_maths="".join([markup, *symbols]),
        settings={**settings, "markup": markup},
        script=script(),
        **values,
    )


def _storage_keys(names: Iterable[str]) -> list[str]:
    """The key under which progress on each problem or lesson is stored.

    A key comes from the name alone, so that progress outlasts a change to the text. It is short,
    since an LMS stores only 4,096 characters.
    """
    repeats: Counter[str] = Counter()
    keys = []
    for name in names:
        keys.append(fingerprint(name, repeats[name])[:6])
        repeats[name] += 1
    return keys


def _problem_step(problem: PackedProblem, key: str) -> Json:
    return {
        "key": key,
        "title": problem.title,
        "topic": problem.topic,
        "difficulty": header_of(problem.slot).difficulty,
        "level": level(problem.slot),
        "points": problem.points,
        "size": len(problem.numbers),
        "edition": problem.edition,
    }


def _lesson_steps(course: Course) -> list[Json]:
    keys = _storage_keys(unit.lesson.name for unit in course.units)
    return [
        {
            "view": "lesson",
            "key": key,
            "number": number,
            "title": unit.lesson.header.title,
            "summary": unit.lesson.header.summary,
            "problems": [*map(course.slots.index, unit.problems)],
            "more": [*map(course.slots.index, unit.more)],
        }
        for number, (unit, key) in enumerate(zip(course.units, keys, strict=True), start=1)
    ]


def _earlier_settings(page: EarlierPage, numbers: Mapping[str, Sequence[str]]) -> Json:
    """A version 1 page, with the edition that it would have if it held today's numbers."""
    keys = _storage_keys(page.names)
    edition = fingerprint([numbers.get(key) for key in keys])
    return {"id": page.id, "names": page.names, "file": page.file, "keys": keys, "edition": edition}
