"""In the fixed problem m = 100 − 10/√π = 94.3581, o = 100 − m, ratio = o/m and lucky = Φ(o/10)."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from pytest import approx

from grader.marking.variant_marks import mark_part, mark_variant
from problems.catalogue import NAMES, slot_for
from problems.drawing import fresh_variants
from problems.exam.settings import Credits
from problems.sheet import FormulaPart, NumberPart

FIXED = slot_for(Path(__file__).parents[1] / "data" / "fixed.md")
VARIANT = next(fresh_variants(FIXED, "1"))
AS_CHOICES = next(fresh_variants(FIXED, "1", style="choice"))


def mark(variant=VARIANT, credits=None, from_lms=False, **typed):
    """The mark of the last part named."""
    labels = {part.name: part.label for part in variant.parts}
    by_label = {labels[name]: text for name, text in typed.items()}
    marks = mark_variant(variant, by_label, credits or Credits(), from_lms=from_lms)
    return next(each for each in marks if each.label == [*by_label][-1])


def outcome(**typed):
    found = mark(**typed)
    return found.verdict, found.points, found.mistake


CORRECT, FOLLOWED = ("correct", 1, None), ("follow-through", 1, None)
WRONG, UNREADABLE = ("wrong", 0, None), ("unreadable", 0, None)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((text, CORRECT) for text in ("94.358", "94.357", "94.360", "100-10/√π", "94,358")),
        *((text, WRONG) for text in ("94.3", "94.4" + "0" * 80 + "1", "-94.358", "94358", "0")),
        *((text, ("imprecise", 0.5, None)) for text in ("94.4", "94.35", "94.37")),
        ("94.41", WRONG),
        ("100 - 10/√π ≈ 94.4", CORRECT),
        ("100", ("mistake", 0, "ignored-selection")),
        ("105,642", ("mistake", 0, "wrong-sign")),
        (" ", ("blank", 0, None)),
        ("94.358 or 100", UNREADABLE),
        ("(94.358)", CORRECT),
        ("94-95", UNREADABLE),
        ("(100)", UNREADABLE),  # a named mistake, unless the brackets make it negative
        ("94.358%", WRONG),
    ],
)
def test_a_number_gets_the_verdict_of_its_best_reading(typed, expected):
    assert outcome(m=typed) == expected


def test_a_mark_says_how_the_text_was_read_or_why_it_was_not():
    read = mark(m="94,358")
    assert (read.value, read.read_as) == (94.358, "94.358 (it could also mean 94358)")
    assert mark(m="100").feedback == "The lower score is biased."
    assert "“k”" in mark(m="5k").reason
    assert mark(m="5k").value is None


def test_a_percent_sign_is_a_unit_where_the_question_is_in_percent():
    in_percent = replace(VARIANT, stem="Two models each have an error rate of 100%.")
    assert mark(in_percent, m="94.358%").verdict == "correct"
    assert mark(in_percent, lucky="0.7137%").verdict == "wrong"
    assert mark(in_percent, lucky="71.37%").verdict == "correct"


def asking(bound):
    return replace(VARIANT, parts=(replace(VARIANT.parts[0], bound=bound),))


FROM_BELOW = ["R >= {}", "ρ ≥ {}", "≥{}", "{} ≤ n", r"n \geq {}", "At least {}.", "{} or more"]
FROM_ABOVE = ["M ≤ {}", "E[Y] <= {}", "it is at most {}", "no more than {}", "{} models or fewer"]


@pytest.mark.parametrize(
    ("bound", "fitting"), [("lower", FROM_BELOW), ("upper", FROM_ABOVE), (None, [])]
)
def test_an_inequality_answers_only_a_part_that_asks_for_a_limit_from_that_side(bound, fitting):
    for form in (*FROM_BELOW, *FROM_ABOVE, "n > {}", "n < {}", "90 ≤ {}", "90 ≤ n ≤ {}"):
        found = mark(asking(bound), m=form.format(94.358))
        assert found.verdict == ("correct" if form in fitting else "unreadable"), form
        assert form in fitting or "inequality" in found.reason


def test_a_missing_label_is_blank():
    assert [each.verdict for each in mark_variant(VARIANT, {}, Credits())] == ["blank"] * 7


def test_the_exam_sets_each_credit():
    credits = Credits(follow_through=0.75, imprecise=0.25, mistake=0.2, wrong=0.1, blank=0.05)
    variant = next(fresh_variants(FIXED, "1", credits=credits))
    cases = [{"m": "93", "o": "7"}, {"m": "94.4"}, {"m": "100"}, {"m": "93"}, {"m": ""}]
    points = [mark(variant, credits, **typed).points for typed in cases]
    assert points == [0.75, 0.25, 0.2, 0.1, 0.05]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"m": "93", "o": "7"}, FOLLOWED),
        ({"m": "93", "o": "7.001"}, FOLLOWED),
        ({"m": "93", "o": "7.002"}, WRONG),
        ({"m": "93", "o": "5.642"}, CORRECT),
        ({"m": "93,125", "o": "6.875"}, FOLLOWED),
        ({"m": "94,358", "o": "-94258"}, WRONG),  # the comma was credited as a decimal mark
        ({"m": "94.4", "o": "5.6"}, FOLLOWED),
        ({"m": "94.358", "o": "5.6"}, ("imprecise", 0.5, None)),
        ({"m": "88.716", "o": "11.284"}, ("follow-through", 1, "forgot-half")),
        # Φ(0.714) is 0.7624, and the table's Φ(0.71) is 0.7611.
        ({"o": "7.14", "lucky": "0.7624"}, FOLLOWED),
        ({"o": "7.14", "lucky": "0.7611"}, FOLLOWED),
        ({"o": "7.14", "lucky": "0.7605"}, WRONG),
        # The optimism is missing, but 93 implies 7, and Φ(0.7) is 0.7580.
        ({"m": "93", "lucky": "0.7580"}, FOLLOWED),
        ({"m": "93", "o": "seven", "lucky": "0.7580"}, FOLLOWED),
        ({"lucky": "0.7580"}, WRONG),
    ],
)
def test_follow_through_credits_what_is_right_given_a_wrong_earlier_answer(typed, expected):
    assert outcome(**typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        {"m": "100", "o": "0"},
        {"m": "99.999", "o": "0"},
        {"m": "0", "o": "100"},
        {"o": "0", "lucky": "0.5"},
        {"m": "90", "o": "10"},
        {"m": "107.3", "o": "-7.3"},
        {"m": "60", "o": "3", "ratio": "0.05"},
    ],
    ids=[
        "zero",
        "near zero",
        "from zero",
        "half",
        "given",
        "impossible",
        "invented",
    ],
)
def test_follow_through_gives_nothing_for_the_trivial_impossible_or_invented(typed):
    assert mark(**typed).points == 0


def second_part(**changes):
    return replace(VARIANT, parts=(VARIANT.parts[0], replace(VARIANT.parts[1], **changes)))


def test_follow_through_allows_for_the_digits_that_a_calculator_kept():
    steep = second_part(follow=("100*(100 - m)",))  # 90.0995 to 90.1005 gives 990.05 to 989.95
    found = [mark(steep, m="90.100", o=o).verdict for o in ("989.95", "990.05", "990.06")]
    assert found == ["follow-through", "follow-through", "wrong"]
    assert mark(steep, m="90.10001", o="990.04").verdict == "wrong"
    count = second_part(follow=("ceil(100*(100 - m))",), integer=True, places=0)
    found = [mark(count, m="90.100", o=o).verdict for o in ("990", "991", "992", "990.5")]
    assert found == ["follow-through", "follow-through", "wrong", "wrong"]


def test_digits_that_a_calculator_kept_may_move_a_result_by_at_most_5_percent():
    steep = second_part(follow=("100*(100 - m)",))  # 99.9945 to 99.9955 gives 0.55 to 0.45
    found = [mark(steep, m="99.995", o=o).verdict for o in ("0.52", "0.54")]
    assert found == ["follow-through", "wrong"]


@pytest.mark.parametrize("typed", ["94.358 (100-5.6)", "94 (94.358)", "100-10/√π (94.4)"])
def test_a_bracket_that_may_restate_the_answer_is_not_marked_as_a_factor(typed):
    assert outcome(m=typed) == UNREADABLE


def test_a_wrong_value_said_twice_is_read_as_that_value():
    assert mark(m="9 (18/2)").value == 9


def test_a_derived_part_follows_once_an_earlier_part_is_no_invention():
    assert outcome(m="94.358", o="3", ratio="0.0318") == FOLLOWED
    assert outcome(m="100", o="3", ratio="0.03") == FOLLOWED
    assert outcome(m="80", o="20", ratio="0.25") == FOLLOWED


def test_one_part_is_marked_with_the_earlier_answers_in_view():
    found = mark_part(VARIANT, VARIANT.parts[1], {"1a": "93", "1b": "7"}, Credits())
    assert (found.label, found.verdict) == ("1b", "follow-through")


def known_answers(part):
    """Texts for the key and for each named mistake, with the mistake's name."""
    if isinstance(part, NumberPart):
        values = [(part.answer, None), *((band.value, band.mistake) for band in part.mistakes)]
        return [(f"{value:.{part.places}f}", name) for value, name in values]
    named = [choice for choice in part.choices if choice.mistake]
    if isinstance(part, FormulaPart):
        shown = [(each.text, each.mistake) for each in part.choices if each.right or each in named]
        return [(part.answer, None), *shown, *((m.formula, m.mistake) for m in part.mistakes)]
    return [(part.answer, None), *((choice.text, choice.mistake) for choice in named)]


@pytest.mark.parametrize("name", NAMES)
def test_each_real_key_and_named_mistake_is_recognised(name):
    variant = next(fresh_variants(slot_for(name), "1"))
    for part in variant.parts:
        for typed, mistake in known_answers(part):
            found = mark_part(variant, part, {part.label: typed}, Credits())
            assert (found.verdict, found.mistake) == ("mistake" if mistake else "correct", mistake)


@pytest.mark.parametrize(
    "typed",
    [
        *("B", "b", "(B)", "B.", "b)", "Ｂ", "Answer: B", "option b", "[b]"),
        *(
            "The true risk, R = 100",
            r"the true risk, \(R = 100\).",
            "B) The true risk, R=100",
            "(B) the _true_ one",
        ),
    ],
)
def test_a_choice_is_read_as_people_type_it(typed):
    assert outcome(fresh=typed) == CORRECT
    assert mark(fresh=typed).read_as == "B"


def test_a_wrong_choice_gives_its_named_mistake():
    assert outcome(fresh="The reported score; it won’t change") == (
        "mistake",
        0,
        "ignored-selection",
    )
    assert mark(fresh="a").feedback == "Luck does not repeat."
    assert outcome(fresh="A bad score") == WRONG


@pytest.mark.parametrize(
    "typed",
    [
        "D",
        "AB",
        "A or B",
        "not B",
        "B) or C",
        "A) B",
        "a) true risk",
        "B) A bad score",
        "2",
        "bad",
        "BB",
        "B. False",
        "B) is wrong",
        "A) perhaps. B) surely",
        "B: maybe, C: surely",
        "The true",
        "B" * 6000,
    ],
)
def test_a_choice_in_doubt_is_unreadable(typed):
    assert outcome(fresh=typed) == UNREADABLE


@pytest.mark.parametrize(
    ("typed", "verdict", "points"),
    [
        *((text, "correct", 1) for text in ("AC", "ca", "A, C", "A and C", "(a) & (c)", "Ａ、Ｃ")),
        ("A larger spread σ; More candidates", "correct", 1),
        ("A. More candidates\n; C. A larger spread \\(\\sigma\\)", "correct", 1),
        ("A", "partial", 1 / 2),
        ("ABC", "partial", 2 / 3),
        ("AD", "partial", 1 / 6),
        ("ABCDE", "wrong", 0),
        ("B", "mistake", 0),
        ("More candidates that are copies", "wrong", 0),
    ],
)
def test_several_choices_earn_their_weights_and_never_less_than_nothing(typed, verdict, points):
    found = mark(grows=typed)
    assert (found.verdict, found.points) == (verdict, approx(points))


def test_a_value_picks_a_numeric_choice_only_if_it_singles_one_out():
    right = AS_CHOICES.parts[0].answer
    for typed in ("94.358", "100-10/√π", "94,36", f"{right}) 94.358", f"{right} (94.358)"):
        assert mark(AS_CHOICES, m=typed).read_as == right
    values = sorted(choice.value for choice in AS_CHOICES.parts[0].choices)
    assert mark(AS_CHOICES, m=str((values[0] + values[1]) / 2)).verdict == "unreadable"
    assert mark(AS_CHOICES, m=f"{'B' if right == 'A' else 'A'}) 94.358").verdict == "unreadable"


def test_a_value_picks_no_choice_that_is_over_2_percent_away_however_far_the_others_are():
    part = AS_CHOICES.parts[0]
    choices = tuple(replace(each, value=100 + 1000 * n) for n, each in enumerate(part.choices))
    spread = replace(AS_CHOICES, parts=(replace(part, choices=choices),))
    assert [mark(spread, m=typed).read_as for typed in ("101", "103")] == ["A", ""]


def test_a_formula_gets_its_verdict():
    assert outcome(general="sqrt(sigma^2/pi)") == CORRECT
    assert outcome(general="σ√(4/π)") == ("mistake", 0, "forgot-half")
    assert outcome(general="σ") == WRONG
    assert mark(general="tau/√π").reason == "“tau” is unknown: the symbols are sigma"
    assert mark(general="sigma/sqrt pi").read_as == "σ/√π"


def test_a_letter_answers_a_formula_only_where_an_lms_showed_the_choices():
    letter = VARIANT.parts[-1].as_choice().answer
    assert outcome(general=letter) == UNREADABLE
    for typed in (letter, r"\(\frac{\sigma}{\sqrt{\pi}}\)", "sqrt(sigma^2/pi)"):
        assert outcome(from_lms=True, general=typed) == CORRECT
