from decimal import Decimal

import pytest
from msgspec.structs import replace

from grader.scans.misreadings import edit_distance, edits_to_nearest
from grader.scans.records import BoxReading, Flag, Guess
from grader.scans.settling import reasons_to_check
from problems.exam.settings import Credits
from problems.sheet import Band, NumberPart, Variant, Verdict


def part(letter, answer, *mistakes, **fields):
    def band(value, verdict, credit, name=None):
        value = Decimal(value)
        return Band(value - Decimal("0.001"), value + Decimal("0.001"), verdict, credit, "", name)

    wrong = (band(each, Verdict.MISTAKE, 0, "named") for each in mistakes)
    table = (band(answer, Verdict.CORRECT, 1), *wrong)
    common = {"ask": "Find it.", "points": 1, "places": 3, "table": table}
    return NumberPart(name=letter, label=f"1{letter}", answer=float(answer), **common, **fields)


# Part b is 100 minus part a.
PARTS = (part("a", "94.358", "88.716", "94.858"), part("b", "5.642", follow=("100 - a",)))
PROBLEM = Variant("p", "P", "t", slot=0, number=1, numbers="", stem="", parts=PARTS, solution="")


def pending(a, b="5.642", accepted=(), **reading):
    readings = {"1a": BoxReading("1a", a, **reading), "1b": BoxReading("1b", b)}
    return reasons_to_check([PROBLEM], readings, {"1a": a, "1b": b}, Credits(), accepted)


@pytest.mark.parametrize("text", ["94.358", "88.716", "20.620"])
def test_right_answers_named_mistakes_and_clear_wild_answers_are_settled(text):
    assert pending(text) == {}


@pytest.mark.parametrize("text", ["94.353", "34.858", "-94.358", "9.358", "94.858"])
def test_a_reading_close_to_the_right_answer_is_pending_even_if_it_is_a_named_mistake(text):
    assert pending(text) == {"1a": (Flag.NEAR_MISS,)}


@pytest.mark.parametrize("reading", [{"a": "2/7"}, {"a": "217"}])
def test_a_wrong_answer_is_pending_unless_it_is_a_clear_decimal(reading):
    assert pending(**reading) == {"1a": (Flag.UNCLEAR,)}


def test_a_clear_reading_in_the_half_credit_range_is_pending():
    half = Band(Decimal("94.3"), Decimal("94.416"), Verdict.IMPRECISE, 0.5)
    problem = replace(PROBLEM, parts=(replace(PARTS[0], table=(*PARTS[0].table, half)),))
    readings = {"1a": BoxReading("1a", "94.401")}
    flags = reasons_to_check([problem], readings, {"1a": "94.401"}, Credits())
    assert flags == {"1a": (Flag.NEAR_MISS,)}


def test_a_less_likely_reading_that_is_right_holds_the_box_and_is_not_chosen():
    assert pending("88.716", others=(Guess("94.358", 0.01),)) == {"1a": (Flag.UNCLEAR,)}


def test_a_flag_from_the_picture_holds_even_a_right_answer():
    assert pending("94.358", flags=(Flag.CROSSED_OUT,)) == {"1a": (Flag.CROSSED_OUT,)}


def test_follow_through_confirms_both_readings():
    assert pending("80.620", "19.380") == {}


def test_a_wrong_answer_is_pending_if_a_later_part_follows_from_a_misreading_of_it():
    assert pending("30.620", "19.380")["1a"] == (Flag.FOLLOW_THROUGH,)


def test_a_reading_close_to_what_follows_through_is_pending():
    assert pending("80.620", "19.880")["1b"] == (Flag.NEAR_MISS,)


def test_a_reading_close_to_an_accepted_answer_is_pending():
    assert pending("20.620", accepted=[("1a", "20.820")]) == {"1a": (Flag.NEAR_MISS,)}


def test_every_1_read_as_a_7_counts_as_one_misreading():
    assert edit_distance("kitten", "sitting") == 3
    assert edits_to_nearest("777.72", ["111.12"]) == 1


def test_other_writing_beside_a_box_holds_even_a_right_answer():
    assert pending("94.358", crowded=True) == {"1a": (Flag.WRITING_NEARBY,)}


@pytest.mark.parametrize(("share", "flags"), [(0.19, {}), (0.21, {"1a": (Flag.UNCLEAR,)})])
def test_a_right_answer_is_pending_if_a_named_mistake_is_a_fifth_as_likely(share, flags):
    assert pending("94.358", confidence=0.5, others=(Guess("94.858", 0.5 * share),)) == flags


def test_a_likely_slip_holds_a_right_answer_only_if_that_is_a_less_usual_value():
    others = (Guess("94.354", 0.4),)
    assert pending("94.358", confidence=0.5, others=others) == {}
    assert pending("94.359", confidence=0.5, others=others) == {"1a": (Flag.UNCLEAR,)}


@pytest.mark.parametrize(("text", "least"), [("94.358", 0.15), ("88.716", 0.3), ("20.620", 0.5)])
def test_each_kind_of_reading_needs_its_stated_probability(text, least):
    assert pending(text, confidence=least) == {}
    assert pending(text, confidence=least - 0.01) == {"1a": (Flag.UNCLEAR,)}
