from decimal import Decimal

import pytest
from msgspec.structs import replace

from grader.scans.misreadings import edit_distance, edits_to_nearest, one_edit_away
from grader.scans.records import BoxReading, Flag, Guess
from grader.scans.settling import reasons_to_check
from problems.exam.settings import Credits
from problems.sheet import Band, Choice, ChoicePart, NumberPart, RubricPart, Variant, Verdict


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
    assert pending("88.716", accepted=[("1a", "88.216")]) == {"1a": (Flag.NEAR_MISS,)}


def test_every_1_read_as_a_7_counts_as_one_misreading():
    assert edit_distance("kitten", "sitting") == 3
    assert edits_to_nearest("777.72", ["111.12"]) == 1


def test_other_writing_beside_a_box_holds_even_a_right_answer():
    assert pending("94.358", crowded=True) == {"1a": (Flag.WRITING_NEARBY,)}


@pytest.mark.parametrize(("share", "flags"), [(0.19, {}), (0.21, {"1a": (Flag.UNCLEAR,)})])
def test_a_right_answer_is_pending_if_a_named_mistake_is_a_fifth_as_likely(share, flags):
    assert pending("94.358", confidence=0.5, others=(Guess("94.858", 0.5 * share),)) == flags


def test_a_possible_slip_holds_a_right_answer_only_if_that_is_a_less_usual_value():
    others = (Guess("94.354", 0.4),)
    assert pending("94.358", confidence=0.5, others=others) == {}
    assert pending("94.359", others=(Guess("94.354", 0.002),)) == {"1a": (Flag.UNCLEAR,)}


@pytest.mark.parametrize(("text", "least"), [("94.358", 0.15), ("88.716", 0.3), ("20.620", 0.5)])
def test_each_kind_of_reading_needs_its_stated_probability(text, least):
    assert pending(text, confidence=least) == {}
    assert pending(text, confidence=least - 0.01) == {"1a": (Flag.UNCLEAR,)}


def pending_in(parts, texts, credits=None, **first):
    """The flags of a problem with these parts, whose first reading has the further fields."""
    typed = {part.label: text for part, text in zip(parts, texts, strict=True)}
    readings = {label: BoxReading(label, text) for label, text in typed.items()}
    readings["1a"] = replace(readings["1a"], **first)
    return reasons_to_check([replace(PROBLEM, parts=parts)], readings, typed, credits or Credits())


def test_a_wrong_answer_needs_three_edits_and_a_named_mistake_two():
    assert (pending("24.258"), pending("24.252")) == ({"1a": (Flag.NEAR_MISS,)}, {})
    assert pending_in((part("a", "94.358", "92.258"),), ["92.258"]) == {}


def test_a_wrong_reading_one_edit_from_the_half_credit_range_is_pending():
    half = Band(Decimal("94.3"), Decimal("94.416"), Verdict.IMPRECISE, 0.5)
    parts = (replace(PARTS[0], table=(*PARTS[0].table, half)),)
    assert pending_in(parts, ["34.402"]) == {"1a": (Flag.NEAR_MISS,)}
    assert pending_in(parts, ["35.402"]) == {}


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"answer": "0.358"}, ".252"),  # with no leading zero
        ({"answer": "94.358"}, "24.3480"),  # with a further place
        ({"answer": "94.000"}, "23.0"),  # with fewer places
        ({"answer": "94.358"}, "25.357"),  # the end of the accepted range
        ({"answer": "0.3691", "exact": "189/512"}, "189.512"),  # a fraction's bar as a point
    ],
)
def test_a_reading_close_to_any_way_of_writing_the_answer_is_pending(fields, text):
    parts = (replace(part("a", fields["answer"]), exact=fields.get("exact")),)
    assert pending_in(parts, [text]) == {"1a": (Flag.NEAR_MISS,)}


def test_follow_through_that_earns_less_than_full_points_is_pending_close_to_the_key():
    half = Credits(follow_through=0.5)
    assert pending_in(PARTS, ["88.716", "11.284"], half) == {}
    assert "1b" in pending_in(PARTS, ["94.858", "5.142"], half)


def test_follow_through_that_is_refused_is_settled():
    parts = (PARTS[0], replace(PARTS[1], least=0))
    assert "1b" not in pending_in(parts, ["120.620", "-20.620"])
    assert "1b" in pending_in(parts, ["120.620", "-20.820"])


def test_a_reading_that_cannot_be_marked_is_pending():
    assert pending("1/0") == {"1a": (Flag.UNCLEAR,)}


def test_a_less_likely_reading_that_a_later_part_follows_from_holds_the_box():
    assert "1a" not in pending("20.620", "28.875")
    others = (Guess("71.125", 0.01),)
    assert pending("20.620", "28.875", others=others)["1a"] == (Flag.UNCLEAR,)
    assert pending("20.620", "28.375", others=others)["1a"] == (Flag.FOLLOW_THROUGH,)


def test_a_misreading_is_traced_through_a_blank_part_and_allows_for_rounding():
    parts = (*PARTS, part("c", "11.284", follow=("2 * b",)))
    assert pending_in(parts, ["30.620", "", "38.762"])["1a"] == (Flag.FOLLOW_THROUGH,)
    assert "1a" not in pending_in(parts, ["30.620", "", "51.234"])


def test_a_wrong_answer_is_pending_if_a_wrong_choice_depends_on_it():
    choices = (Choice("A", "Low", True, follow="a < 200"), Choice("B", "High", follow="a >= 200"))
    parts = (PARTS[0], ChoicePart(name="b", label="1b", ask="Which?", points=1, choices=choices))
    assert pending_in(parts, ["20.620", "A"]) == {}
    assert pending_in(parts, ["20.620", "B"]) == {"1a": (Flag.FOLLOW_THROUGH,)}


def test_two_ticks_for_one_answer_and_any_ticks_for_several_are_pending():
    choices = (Choice("A", "Low", True), Choice("B", "High"))
    one = ChoicePart(name="a", label="1a", ask="Which?", points=1, choices=choices)
    assert pending_in((one,), ["AB"]) == {"1a": (Flag.UNCLEAR_TICK,)}
    assert pending_in((replace(one, several=True),), ["A"]) == {"1a": (Flag.SEVERAL_CHOICES,)}


def test_every_4_read_as_a_9_counts_as_one_misreading():
    assert edits_to_nearest("999.92", ["444.42"]) == 1
    assert {"11.99", "77.44", "11.44", "7799", "775.99", "-77.99"} < one_edit_away("77.99")


def test_a_reading_close_to_a_short_form_of_follow_through_is_pending():
    assert pending("80.600", "28.4")["1b"] == (Flag.NEAR_MISS,)


def test_a_reading_close_to_a_rounding_that_earns_half_credit_is_pending():
    half = Band(Decimal("94.3"), Decimal("94.416"), Verdict.IMPRECISE, 0.5)
    parts = (replace(PARTS[0], table=(*PARTS[0].table, half)),)
    assert pending_in(parts, ["25.4"]) == {"1a": (Flag.NEAR_MISS,)}


def test_follow_through_needs_its_stated_probability():
    typed = {"1a": "80.620", "1b": "19.380"}
    unlikely = {"1b": BoxReading("1b", "19.380", confidence=0.14)}
    assert reasons_to_check([PROBLEM], unlikely, typed, Credits()) == {"1b": (Flag.UNCLEAR,)}


def test_a_named_mistake_is_pending_if_a_later_part_follows_from_a_misreading_of_it():
    assert pending("88.716", "61.284")["1a"] == (Flag.FOLLOW_THROUGH,)


def test_a_misreading_is_traced_through_rounded_constants_and_printed_tables():
    loose = (PARTS[0], replace(PARTS[1], leeway=0.03))
    assert "1a" not in pending_in(PARTS, ["30.620", "19.405"])
    assert "1a" in pending_in(loose, ["30.620", "19.405"])
    # The tables give Phi(0.62) = 0.7324 for 0.624, where the exact value is 0.7337.
    normal = (PARTS[0], replace(PARTS[1], follow=("Phi(a)",), places=4))
    assert "1a" in pending_in(normal, ["8.624", "0.7324"])


def test_a_fraction_is_pending_where_a_whole_number_is_asked_for():
    whole = (replace(part("a", "10000"), integer=True, places=0),)
    assert pending_in(whole, ["352"]) == {}
    assert pending_in(whole, ["3/2"]) == {"1a": (Flag.UNCLEAR,)}


def test_text_in_the_box_of_a_written_part_is_pending():
    written = RubricPart(name="a", label="1a", ask="Why?", points=1, rubric=())
    assert pending_in((written,), ["5"]) == {"1a": (Flag.NOT_A_NUMBER,)}
