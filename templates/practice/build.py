"""Putting the page together."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from problems import spending
from problems.course import Course, header_of, level
from problems.exam.settings import Exam, Slot
from problems.formula.tables import printed_table
from problems.sheet import Variant
from templates import wording
from templates.markup.page import render_page
from templates.practice import data
from templates.practice.cards import lesson_card, packed, problem_cards
from templates.practice.decks import Deck, fingerprint
from templates.practice.script import script
from templates.practice.simulation import Json
from templates.practice.version_1 import EarlierPage


@dataclass(frozen=True)
class Page:
    exam: Exam
    decks: Sequence[Deck]
    course: Course  # of the decks' problems
    id: str  # pages with the same one share a student's progress
    earlier: Sequence[EarlierPage]
    # An exam's own problems and their points, for a mock exam of the same shape.
    shape: Sequence[tuple[Slot, float]] = ()
    scorm: bool = False
    overrides: Path | None = None


def build(page: Page) -> str:
    decks = {deck.slot: deck for deck in page.decks}
    slots, keys = page.course.slots, _keys(deck.slot for deck in page.decks)
    problems = [_problem(decks[slot], keys[slot]) for slot in slots]
    lessons = _lessons(page.course)
    cards = [problem_cards(decks[slot].variants, page.overrides) for slot in slots]
    texts = [
        lesson_card(unit.lesson, step, problems, page.overrides)
        for unit, step in zip(page.course.units, lessons[1:], strict=True)
    ]
    for step, text in zip(lessons[1:], texts, strict=True):
        step["packed"] = packed(text)
    settings = {
        "id": page.id,
        "scorm": page.scorm,
        "problems": problems,
        "lessons": lessons,
        "exam": [(slots.index(slot), points) for slot, points in page.shape] or None,
        "earlier": [_earlier(each, page.decks, keys) for each in page.earlier],
        "rules": data.rules(page.exam.credits),
        "verdicts": wording.VERDICTS,
    }
    tables = sorted({name for deck in page.decks for v in deck.variants for name in v.tables})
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
        packed=[*map(packed, cards)],
        packed_maths="".join([markup, *cards, *texts]),
        settings={**settings, "markup": markup},
        script=script(),
        **values,
    )


def marked_points(variant: Variant) -> float:
    """Written parts are ticked by the student, and so are outside the score."""
    return sum(part.points for part in variant.asked)


def _key(name: str, repeat: int = 0) -> str:
    """Short, since an LMS stores only 4,096 characters of progress."""
    return fingerprint(name, repeat)[:6]


def _keys(slots: Iterable[Slot]) -> dict[Slot, str]:
    """By name, so that progress outlasts a change to a problem's text."""
    seen: Counter[str] = Counter()
    keys = {}
    for slot in slots:
        keys[slot] = _key(slot.name, seen[slot.name])
        seen[slot.name] += 1
    return keys


def _problem(deck: Deck, key: str) -> Json:
    first = deck.variants[0]
    numbers = [(each.numbers, [part.name for part in each.asked]) for each in deck.variants]
    return {
        "key": key,
        "title": first.title,
        "topic": first.topic,
        "difficulty": header_of(deck.slot).difficulty,
        "level": level(deck.slot),
        "points": marked_points(first),
        "size": len(deck.variants),
        "edition": fingerprint(numbers)[:4],
    }


def _lessons(course: Course) -> list[Json]:
    """The steps that are not problems: "Spend a test set", and then the lessons."""
    index = course.slots.index
    steps: list[Json] = [
        {
            "view": "lesson",
            "key": _key(unit.lesson.name),
            "number": number,
            "title": unit.lesson.header.title,
            "summary": unit.lesson.header.summary,
            "problems": [*map(index, unit.problems)],
            "more": [*map(index, unit.more)],
        }
        for number, unit in enumerate(course.units, start=1)
    ]
    opening = {"view": "spend", "key": "spend", "number": 0, "problems": [], "more": []}
    return steps and [{**opening, "title": spending.TITLE, "summary": spending.SUMMARY}, *steps]


def _earlier(page: EarlierPage, decks: Sequence[Deck], keys: Mapping[Slot, str]) -> Json:
    """With the fingerprint that version 1 would give its problems' present numbers."""
    by_key = {keys[deck.slot]: [variant.numbers for variant in deck.variants] for deck in decks}
    its_keys = _keys(Slot(name, str(at)) for at, name in enumerate(page.names)).values()
    edition = fingerprint([by_key.get(key) for key in its_keys])
    return {"id": page.id, "names": page.names, "keys": list(its_keys), "edition": edition}
