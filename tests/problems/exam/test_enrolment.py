"""What must hold for a class of 200 on the default exam."""

import math
from collections import Counter
from fractions import Fraction
from itertools import islice
from statistics import NormalDist

import pytest

from grader.marking.variant_marks import mark_variant
from problems.catalogue import slot_for
from problems.drawing import fresh_variants
from problems.exam.enrolment import Enrolment, numbered
from problems.exam.key import Key
from problems.exam.settings import Exam, Slot
from problems.runtime.storage import ExamFolder
from problems.solver import solve
from tests.problems.written import source
from tests.support import make_exam

NORMAL = NormalDist()


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return make_exam(tmp_path_factory.mktemp("exam"), 200)


@pytest.fixture(scope="module")
def variants(key):
    return [variant for sheet in key.sheets for variant in sheet.problems]


def verdicts(key, variant, values):
    pairs = zip(variant.parts, values, strict=True)
    typed = {part.label: f"{value:.{part.places}f}" for part, value in pairs}
    return mark_variant(variant, typed, key.exam.credits)


def test_every_key_agrees_with_the_solver(variants):
    for variant in variants:
        truth = solve(variant.model).quantities
        asked = [part for part in variant.parts if part.quantity]
        assert asked
        for part in asked:
            assert part.answer == pytest.approx(truth[part.quantity].value, abs=1e-9)


def by_the_tables(variant):
    """The answers of a student who reads the printed tables and rounds as they go."""
    model, places = variant.model, [part.places for part in variant.parts]
    a, *others = (float(Fraction(risk)) for risk in model["risks"])
    tau = float(model["sd"][0])
    if variant.problem == "two-unequal-normal":
        b, s = others[0], math.sqrt(2) * tau
        z = round((b - a) / s, 2)
        p = round(NORMAL.cdf(z), 4)
        risk = round(a * p + b * (1 - p), places[1])
        optimism = round(s * round(NORMAL.pdf(z), 4), places[2])
        lowest = round(risk - optimism, places[3])
        return [p, risk, optimism, lowest, lowest - min(a, b)]
    a_m = round(solve({"risks": ["0"], "count": model["count"], "sd": ["1"]}).optimism.value, 4)
    optimism = round(tau * math.sqrt(1 - float(model.get("rho", 0))) * a_m, places[0])
    bound = tau * math.sqrt(2 * math.log(model["count"]))
    return [optimism, a - optimism, bound][: len(places)]


def test_a_student_who_uses_the_printed_tables_gets_full_marks(key, variants):
    tabled = [variant for variant in variants if variant.tables]
    assert len(tabled) == 600
    for variant in tabled:
        marks = verdicts(key, variant, by_the_tables(variant))
        assert {mark.verdict for mark in marks} == {"correct"}


def test_each_named_mistake_is_recognised(key, variants):
    for variant in variants[:300]:
        for index, part in enumerate(variant.parts):
            assert part.mistakes
            for band in part.mistakes:
                values = [each.answer for each in variant.parts]
                values[index] = band.value
                mark = verdicts(key, variant, values)[index]
                assert (mark.verdict, mark.mistake) == ("mistake", band.mistake)


def test_no_two_students_share_a_problems_numbers_or_a_code(key, variants):
    assert len({(variant.problem, str(variant.model)) for variant in variants}) == 1200
    assert len({entry.code for entry in key.entries}) == 200


def test_a_neighbours_right_answers_earn_under_a_tenth(key):
    sheets, earned = list(key.sheets), 0
    for mine, theirs in zip(sheets, sheets[1:] + sheets[:1], strict=True):
        for variant, other in zip(mine.problems, theirs.problems, strict=True):
            marks = verdicts(key, variant, [part.answer for part in other.parts])
            earned += sum(mark.points for mark in marks)
    assert earned / sum(sheet.points for sheet in sheets) < 0.1


def test_a_class_larger_than_the_space_gets_even_repeats_and_is_told(tmp_path):
    header = 'require = "x != 3"\n[draw]\nx = "1..8"\nwho = ["A", "B"]\n'
    slot = Slot("small", source(header + '[parts.y]\nask = "<< who >>?"\nanswer = "x"'))
    key, folder = Key("1", Exam((slot,), "T"), (), ()), ExamFolder(tmp_path)
    for size in (5, 30):
        room = Enrolment(key, numbered(size))
        key = room.enrol(folder)
    uses = Counter(sheet.problems[0].parts[0].answer for sheet in key.sheets)
    assert sorted(uses.values()) == [4, 4, 4, 4, 4, 5, 5]
    assert "only 7 different variants for 30 sheets" in next(room.notes())


def test_practice_shows_no_numbers_that_an_exam_will_draw(variants):
    on_the_exam = {variant.numbers for variant in variants}
    for name in ("two-equal-normal", "many-normal"):
        practised = islice(fresh_variants(slot_for(name), "1"), 200)
        assert on_the_exam.isdisjoint(variant.numbers for variant in practised)


def test_a_students_numbers_do_not_depend_on_the_other_problems(tmp_path):
    alone = make_exam(tmp_path / "a", 1, ["many-normal"]).sheets[0].problems[0]
    assert make_exam(tmp_path / "b", 1).sheets[0].problems[4].numbers == alone.numbers


def test_shuffling_changes_the_order_and_labels_but_not_the_numbers(tmp_path, key):
    sheets = make_exam(tmp_path, 5, shuffle=True).sheets
    assert len({tuple(variant.slot for variant in sheet.problems) for sheet in sheets}) > 1
    for sheet, plain in zip(sheets, key.sheets, strict=False):
        assert [variant.parts[0].label for variant in sheet.problems] == [f"{n}a" for n in "123456"]
        assert all(v.numbers == plain.problems[v.slot].numbers for v in sheet.problems)


def test_texts_that_start_alike_are_different_variants():
    stories = [f"A team compares two models on {data}." for data in ("claims", "sales", "loans")]
    choices = "[{ text = 'Yes', right = true }, { text = 'No' }]"
    header = f"[draw]\nstory = {stories}\n[parts.a]\nask = 'Biased?'\nchoices = {choices}"
    slot = Slot("mine", source(header, "<< story >>"))
    assert sorted(each.stem for each in fresh_variants(slot, "1")) == sorted(stories)
    assert not list(fresh_variants(slot, "1", avoid=["story = 'A team compares two mode'"]))
