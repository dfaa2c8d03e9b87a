"""The standard that every built-in problem meets, and the catalogue that lists them."""

import re
from collections import Counter
from itertools import permutations

import pytest

from grader.marking.variant_marks import mark_variant
from problems.catalogue import NAMES, headers, slot_for
from problems.exam.settings import Credits
from problems.formula.parse import parse
from problems.formula.tree import names
from problems.problem import load
from problems.seeded_random import Stream
from problems.sheet import ChoicePart, FormulaPart, NumberPart
from tests.problems.drawn import drawn
from tests.simulated import right_answer
from tests.support import ROOT

every_problem = pytest.mark.parametrize("name", NAMES)


def parts(name, kind, **how):
    """For each part of this kind, how it was drawn in every variant."""
    columns = zip(*(variant.parts for variant in drawn(name, **how)), strict=True)
    return [column for column in columns if isinstance(column[0], kind)]


def test_each_topic_but_the_labs_has_an_easy_a_medium_and_a_hard_problem():
    levels = {(header.topic, header.difficulty) for header in headers().values()}
    counts = Counter(topic for topic, _ in levels)
    assert [topic for topic in counts if counts[topic] < 3] == ["labs"]


@every_problem
def test_a_problem_has_a_thousand_different_variants(name):
    problem, stream, found = load(slot_for(name)), Stream(name), set()
    enough = 100 if problem.space.seeded else 1000  # samples are slow to draw, and seldom repeat
    for _ in range(50_000):
        values = problem.scope(problem.space.draw(stream))
        if not problem.unmet(values):
            found.add(problem.numbers(values))
        if len(found) == enough:
            break
    assert len(found) == enough


@every_problem
def test_a_neighbours_numbers_and_formulas_are_seldom_right(name):
    hits = [
        float(mine.accept.low) <= theirs.answer <= float(mine.accept.high)
        if isinstance(mine, NumberPart)
        else mine.answer == theirs.answer
        for column in parts(name, NumberPart | FormulaPart)
        for mine, theirs in permutations(column, 2)
    ]
    assert sum(hits) / len(hits) < 0.15


@every_problem
def test_every_part_has_a_hint_and_stands_alone(name):
    variant = drawn(name)[0]
    assert all(part.hint for part in variant.parts)
    assert "**Method.**" in variant.solution
    assert "**Check.**" in variant.solution
    for text in (variant.solution, *(part.ask for part in variant.parts)):
        assert not re.search(r"\bpart \(?[a-e]\b|\s\([a-e]\)|previous|your answer", text)


@every_problem
def test_no_answer_needs_more_places_than_canvas_keeps(name):
    assert max(part.places for column in parts(name, NumberPart) for part in column) <= 4


@every_problem
def test_a_part_asks_for_no_more_places_than_those_that_it_is_computed_from(name):
    for variant in drawn(name):
        numbers = {part.name: part for part in variant.parts if isinstance(part, NumberPart)}
        # A probability or a correlation is on a scale of its own, and a count is exact.
        for part in (each for each in numbers.values() if each.most != 1):
            named = {each for route in part.follow for each in names(parse(route))}
            used = [numbers[each] for each in named & numbers.keys()]
            assert all(each.integer or each.places >= part.places for each in used)


@every_problem
def test_several_choices_always_hold_two_right_ones_and_two_wrong(name):
    for column in parts(name, ChoicePart):
        assert all(2 <= len(p.answer) <= len(p.choices) - 2 for p in column if p.several)


@every_problem
def test_working_with_rounded_decimals_never_equals_a_fraction(name):
    for variant in drawn(name):
        numbers = [part.answer for part in variant.parts if isinstance(part, NumberPart)]
        rounded = {f"{value:.4f}" for value in numbers if abs(value - round(value, 4)) > 1e-9}
        for working in re.findall(r"([^$=]*) = \\frac\{\d+\}\{\d+\} \\approx", variant.solution):
            assert rounded.isdisjoint(re.findall(r"[\d.]+", working))


@every_problem
def test_the_choice_style_gives_each_number_five_choices(name):
    numbers = {column[0].name for column in parts(name, NumberPart)}
    for variant in drawn(name, "choice", 10):
        for part in (part for part in variant.parts if part.name in numbers):
            assert len({choice.value for choice in part.choices}) == 5
            assert len(part.answer) == 1


@every_problem
def test_a_named_mistake_is_recognised_among_right_answers(name):
    for variant in drawn(name)[:3]:
        right = {part.label: right_answer(part) for part in variant.parts}
        for index, part in enumerate(variant.parts):
            for wrong in getattr(part, "mistakes", ()):
                formula = isinstance(part, FormulaPart)
                typed = wrong.formula if formula else f"{wrong.value:.{part.places}f}"
                mark = mark_variant(variant, right | {part.label: typed}, Credits())[index]
                assert (mark.verdict, mark.mistake) == ("mistake", wrong.mistake)


@pytest.mark.parametrize("name", [name for name in NAMES if "choices = [" in slot_for(name).source])
def test_a_choice_is_explained_and_its_length_does_not_tell(name):
    more = {} if load(slot_for(name)).space.seeded else {"count": 200}  # samples are slow to draw
    for column in parts(name, ChoicePart, **more):
        choices = [choice for part in column for choice in part.choices]
        assert all(choice.feedback for choice in choices)
        chance = sum(choice.right for choice in choices) / len(choices)
        for pick in (min, max):
            picked = [pick(part.choices, key=lambda choice: len(choice.text)) for part in column]
            assert sum(choice.right for choice in picked) / len(picked) < chance + 0.25


@pytest.fixture(scope="module")
def catalogue():
    """The cells of each table row that starts with a name, under its heading."""
    sections = (ROOT / "docs" / "problems.md").read_text(encoding="utf-8").split("\n## ")
    return {
        section.partition("\n")[0].strip("`"): {
            name: cells.split(" | ")
            for name, cells in re.findall(r"^\| `([\w-]+)` \| (.*) \|$", section, re.MULTILINE)
        }
        for section in sections
    }


def kind(part):
    if isinstance(part, ChoicePart):
        return "several choices" if part.several else "choice"
    return "integer" if isinstance(part, NumberPart) and part.integer else part.kind


def test_the_catalogue_lists_exactly_the_bank(catalogue):
    listed = {
        name: (topic, cells[0], cells[-1])
        for topic, rows in catalogue.items()
        if topic != "Named mistakes"
        for name, cells in rows.items()
    }
    assert listed == {
        name: (
            header.topic,
            header.difficulty,
            ", ".join(dict.fromkeys(map(kind, drawn(name)[0].parts))),
        )
        for name, header in headers().items()
    }


def test_the_catalogue_explains_exactly_the_banks_mistakes(catalogue):
    sources = "".join(slot_for(name).source for name in NAMES)
    used = re.findall(r'(?:^mistakes\.|mistake = ")([\w-]+)', sources, re.MULTILINE)
    assert catalogue["Named mistakes"].keys() == set(used)
