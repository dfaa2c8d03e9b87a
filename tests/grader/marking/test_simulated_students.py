"""Simulated students sit the whole bank."""

from decimal import Decimal
from itertools import permutations

import pytest

from grader.marking.variant_marks import mark_script, mark_variant
from problems.catalogue import NAMES, slot_for
from problems.draft import Position
from problems.drawing import VariantDrawer
from problems.exam.settings import Credits
from problems.formula.evaluate import evaluate
from problems.formula.parse import parse
from problems.problem import load
from problems.seeded_random import Stream
from problems.sheet import FormulaPart, Verdict
from problems.stored_values import from_stored
from tests.grader.marking.guessers import GUESSERS, expected_share
from tests.grader.marking.students import (
    default_exams,
    figures,
    invent,
    numbers,
    share,
    to_the_places_asked,
    typed,
    whole,
    work,
)
from tests.problems.drawn import drawn

CREDITS = Credits()
every_problem = pytest.mark.parametrize("name", NAMES)


def some(name, count=8):
    return drawn(name)[:count]


@every_problem
def test_a_calculator_the_tables_and_four_figures_are_all_correct(name):
    for variant in some(name):
        for tables in (False, True):
            for carry in (None, figures(4)):
                marks = mark_variant(variant, work(variant, tables=tables, carry=carry), CREDITS)
                assert {mark.verdict for mark in marks} <= {"correct", "pending", "blank"}, marks
                assert sum(mark.verdict == "correct" for mark in marks) == len(variant.asked)


@every_problem
def test_three_figures_or_the_places_asked_earn_at_least_half(name):
    for variant in some(name):
        for carry in (figures(3), to_the_places_asked):
            marks = mark_variant(variant, work(variant, carry=carry), CREDITS)
            for part, mark in zip(variant.parts, marks, strict=True):
                # A count that is one out can be a named mistake, which outranks half credit.
                if part in numbers(variant) and not (part.integer and mark.mistake):
                    assert mark.points >= part.points / 2, mark


@every_problem
def test_credit_never_falls_as_an_answer_gets_closer_on_either_side(name):
    for variant in some(name):
        for part in (part for part in numbers(variant) if not part.integer):
            unit = Decimal(1).scaleb(-part.places)
            edges = [
                edge
                for band in part.table
                for edge in (band.low - unit, band.low, band.high, band.high + unit)
            ]
            edges.sort(key=lambda edge: abs(float(edge) - part.answer))
            rows = [next((b for b in part.table if b.low <= x <= b.high), None) for x in edges]
            credits = [row.credit if row else 0 for row in rows if not (row and row.mistake)]
            assert credits == sorted(credits, reverse=True), part


@every_problem
def test_named_mistakes_stay_outside_the_accepted_range(name):
    for part in (part for variant in drawn(name) for part in numbers(variant)):
        for band in part.mistakes:
            assert band.high < part.accept.low or part.accept.high < band.low


@every_problem
def test_an_accepted_range_is_within_a_tenth_of_the_optimism(name):
    for variant in drawn(name):
        scores = [p for p in numbers(variant) if p.quantity and not p.probability]
        for optimism in (part.answer for part in scores if part.quantity == "optimism"):
            assert all(float(p.accept.high - p.accept.low) <= optimism / 10 for p in scores)


@every_problem
def test_one_slip_of_any_size_costs_only_its_part(name):
    (rest, *_), variant = default_exams()[0][1:], some(name)[0]
    for part in numbers(variant):
        for factor in (-1, 0.37, 0.93, 1.61, 11):
            texts = work(rest) | work(variant, own={part.name: part.answer * factor})
            marks = mark_script([variant, rest], texts, CREDITS)
            others = [m for m in marks if m.label != part.label and m.label in texts]
            if len(texts) == len(marks):
                assert {m.verdict for m in others} <= {"correct", "follow-through", "pending"}, (
                    others
                )


def test_near_misses_follow_through_in_a_script_with_nothing_right():
    for sheet in default_exams()[:10]:
        texts = {}
        for variant in sheet:
            optimism = next((p.answer for p in variant.parts if p.quantity == "optimism"), 0)
            starts = [p for p in variant.parts if not p.follow or p.name == "middle"]
            misses = {
                p.name: p.answer - (p.answer if p.probability else optimism) / 20 for p in starts
            }
            texts |= work(variant, own=misses)
        for mark in mark_script(sheet, texts, CREDITS):
            assert "far off" not in mark.feedback
        assert share(sheet, texts) >= 6 / 21


@pytest.mark.parametrize("name", ["derive-bound", "derive-two-equal", "derive-correlated"])
def test_each_named_formula_is_carried_into_the_last_part_of_a_derivation(name):
    variant = some(name)[0]
    *_, formula, number = [p for p in variant.parts if p.kind != "rubric"]
    assert isinstance(formula, FormulaPart)
    given = load(slot_for(name)).scope(from_stored(variant.drawn))
    symbols = {
        "M": "count",
        "R": "level",
        "sigma": "spread",
        "rho": "correlation",
        "a_M": "a_count",
    }
    at = {each.name: given[symbols[each.name]] for each in formula.symbols}
    followed = 0
    for wrong in formula.mistakes:
        value = float(evaluate(parse(wrong.formula), at))
        value = given["R"] - value if number.quantity == "optimism" else value
        texts = work(variant) | {formula.label: wrong.formula, number.label: typed(value, number)}
        mark = mark_variant(variant, texts, CREDITS)[variant.parts.index(number)]
        if value > 0 and value not in variant.given:
            assert mark.verdict is Verdict.FOLLOW_THROUGH, wrong
            followed += 1
    assert followed >= 4


@pytest.mark.parametrize(
    ("optimism", "chances"), [(1.1, (0.51, 0.3, 0.19)), (3, (0.75, 0.2, 0.05))]
)
def test_inventing_earns_under_15_percent_of_the_default_exam(optimism, chances):
    sheets = default_exams()
    shares = [share(s, whole(s, lambda v: invent(v, optimism, chances))) for s in sheets]
    assert sum(shares) / len(shares) < 0.15


def test_inventing_earns_under_15_percent_of_the_whole_bank():
    dealt = [VariantDrawer(load(slot_for(name))) for name in NAMES]
    sheet = [each.draw(Stream("1"), Position(number=n)) for n, each in enumerate(dealt, 1)]
    assert share(sheet, whole(sheet, invent)) < 0.15


def test_copying_earns_under_5_percent():
    shares = [
        share(mine, whole(theirs, work)) for mine, theirs in permutations(default_exams()[:12], 2)
    ]
    assert sum(shares) / len(shares) < 0.05


@pytest.mark.parametrize("guess", GUESSERS)
def test_guessing_among_five_earns_little(guess):
    default = [variant for sheet in default_exams(style="choice") for variant in sheet]
    bank = [variant for name in NAMES for variant in drawn(name, "choice", 10)]
    for variants in (default, bank):
        assert expected_share(variants, GUESSERS[guess], knows_the_side=False) < 0.25
        assert expected_share(variants, GUESSERS[guess], knows_the_side=True) < 0.35


def test_the_fallacy_can_always_be_chosen():
    for variant in drawn("unbiased-fallacy"):
        assert "ignored-selection" in {choice.mistake for choice in variant.parts[0].choices}
