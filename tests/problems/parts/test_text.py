"""A part answered by a word."""

import pytest

from grader.marking.variant_marks import mark_variant
from problems.errors import UserError
from problems.exam.settings import Credits, Slot
from problems.problem import load
from problems.rekeying.variants import rekeyed_variant
from tests.problems.written import source, variant

PART = """[parts.test]
ask = "Name the test."
accept = ["Welch's t-test", "Welch", "t-test à la Welch"]
mistakes.assumed-equal = { answer = "pooled t-test", say = "The variances differ.", credit = 0.5 }
others = ["Walsh", "welch", "z*test"]"""


def mark(typed, one=None, **how):
    return mark_variant(one or variant(PART), {"1a": typed}, Credits(), **how)[0]


@pytest.mark.parametrize(
    ("typed", "verdict", "points"),
    [
        ("Welch", "correct", 1),
        (" WELCH’S  T test. ", "correct", 1),
        ('"t–test a la welch"', "correct", 1),
        ("Pooled t test", "mistake", 0.5),
        ("Walsh", "wrong", 0),
        ("sign test", "wrong", 0),
        ("A", "wrong", 0),
        ("Welsh", "unreadable", 0),
        ("not Welch", "unreadable", 0),
        ("", "blank", 0),
    ],
)
def test_a_spelling_is_right_wrong_or_left_to_a_person(typed, verdict, points):
    assert (mark(typed).verdict, mark(typed).points) == (verdict, points)


def test_a_sign_or_a_point_is_part_of_a_spelling():
    one = variant('[parts.p]\nask = "?"\naccept = ["-0.5"]\nothers = ["0.5", "-05"]')
    verdicts = [mark(typed, one).verdict for typed in ("−0.5", "0.5", "-05")]
    assert verdicts == ["correct", "wrong", "wrong"]


def test_a_quiz_offers_one_right_choice_and_marks_its_letter():
    (asked,) = variant(PART).asked
    texts = {choice.text: choice.right for choice in asked.choices}
    assert texts == {"Welch's t-test": 1, "pooled t-test": 0, "Walsh": 0, r"z\*test": 0}
    assert mark(asked.answer, from_lms=True).verdict == "correct"


def test_a_part_with_no_wrong_answer_to_offer_is_refused():
    with pytest.raises(UserError, match="add some wrong answers"):
        variant('[parts.p]\nask = "?"\naccept = ["yes"]')


def test_a_rekey_can_accept_another_spelling_and_keeps_the_letters():
    printed = variant(PART)
    before, after = (
        load(Slot("mine", source(text))) for text in (PART, PART.replace('"Welch",', '"Walsh",'))
    )
    mended, _ = rekeyed_variant(printed, before, after, Credits())
    assert mark("walsh", mended).verdict == "correct"
    assert [c.text for c in mended.parts[0].choices] == [c.text for c in printed.parts[0].choices]
