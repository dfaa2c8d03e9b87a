from collections import Counter
from decimal import Decimal
from itertools import islice

import pytest
import sympy

from problems.catalogue import DEFAULT, slot_for
from problems.drawing import fresh_variants
from problems.errors import UserError
from tests.problems.written import variant, variants

TWO = """
model = { risks = "[R, R]", sd = "sigma" }
[draw]
R = [100]
sigma = [10]
[parts.m]
ask = "?"
answer = "R - sigma/sqrt(pi)"
quantity = "expected_min"
places = 3
mistakes.ignored-selection = { answer = "R", say = "No." }
[parts.o]
ask = "?"
answer = "R - m"
quantity = "optimism"
points = 2
"""


def rows(part):
    return [(band.verdict, str(band.low), str(band.high), band.credit) for band in part.table]


def test_the_marking_table_lists_the_right_range_then_mistakes_then_the_imprecise_range():
    m, o = variant(TWO).parts
    assert rows(m) == [
        # Half a unit in the fourth figure of π, √π and 10/√π moves 94.3581 by 0.0025 in all.
        ("correct", "94.354", "94.362", 1),
        ("mistake", "99.999", "100.001", 0),
        ("imprecise", "94.317", "94.400", 0.5),
    ]
    assert m.exact == "100 - 10/sqrt(pi)"
    assert (o.follow, o.least) == (("100 - m",), 0)


def test_places_show_a_small_optimism_to_three_digits():
    m, o = variant(TWO.replace("[10]", "[0.1]")).parts  # the optimism is 0.0564
    assert (m.places, o.places) == (4, 4)


def test_the_range_holds_the_table_value_and_the_carried_value():
    p, scaled = variant(
        '[parts.p]\nask = "?"\nanswer = "Phi(0.4714)"\nprobability = true\n'
        '[parts.s]\nask = "?"\nanswer = "1000*p"'
    ).parts
    # Φ(0.47) = 0.6808 in the table, and Φ(0.4714) = 0.68132. Each range is centred on the key.
    assert (p.accept.low, p.accept.high) == (Decimal("0.6807"), Decimal("0.6820"))
    assert (scaled.accept.low, scaled.accept.high) == (Decimal("680.79"), Decimal("681.86"))


def test_only_a_count_is_exact():
    (part,) = variant('[parts.n]\nask = "?"\nanswer = "floor(7.5)"\ninteger = true').parts
    assert rows(part) == [("correct", "7", "7", 1)]


def test_a_draw_whose_mistake_touches_the_answer_is_drawn_again():
    header = '[draw]\nx = "1..4"\n[parts.y]\nask = "?"\nanswer = "2*x"\n'
    header += 'mistakes.squared = { answer = "x^2", say = "No." }'
    assert sorted(each.parts[0].answer for each in variants(header)) == [2, 6, 8]


def test_a_second_route_must_agree_with_the_answer():
    with pytest.raises(UserError, match=r"line \d+ \(parts.y.also\): it gives 3"):
        variant('[parts.y]\nask = "?"\nanswer = "2"\nalso = ["3"]')


def test_a_problems_points_are_shared_by_weight_and_add_up():
    assert [part.points for part in variant(TWO, points=10).parts] == [10 / 3, 20 / 3]


@pytest.mark.parametrize("name", DEFAULT)
def test_exact_forms_equal_the_answers(name):
    for each in islice(fresh_variants(slot_for(name), "1"), 4):
        for part in each.parts:
            if part.exact is not None:
                assert float(sympy.sympify(part.exact)) == pytest.approx(part.answer, abs=1e-9)
            else:
                assert each.model["count"] > 5


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_the_expected_maximum_has_a_closed_form_up_to_five(count):
    (part,) = variant(f'[parts.y]\nask = "?"\nanswer = "2*a({count})"').parts
    assert float(sympy.sympify(part.exact)) == pytest.approx(part.answer, abs=1e-12)


@pytest.fixture(scope="module")
def choice_parts():
    """Pairs of the same part in the two styles."""
    return [
        pair
        for name in DEFAULT
        for index in range(60)
        for pair in zip(
            *(
                next(fresh_variants(slot_for(name), str(index), style=style)).parts
                for style in ("number", "choice")
            ),
            strict=True,
        )
    ]


def test_five_choices_rise_from_a_to_e_and_look_alike(choice_parts):
    for number, choice in choice_parts:
        values = [each.value for each in choice.choices]
        assert values == sorted(set(values))
        assert "".join(each.letter for each in choice.choices) == "ABCDE"
        assert {len(each.text.partition(".")[2]) for each in choice.choices} == {number.places}


def test_every_accepted_value_is_nearest_to_the_right_choice(choice_parts):
    for number, choice in choice_parts:
        for end in map(float, (number.accept.low, number.accept.high)):
            assert min(choice.choices, key=lambda each: abs(each.value - end)).right


def test_the_right_letter_is_uniform(choice_parts):
    letters = Counter(choice.answer for _, choice in choice_parts)
    expected = len(choice_parts) / 5
    assert sum((letters[x] - expected) ** 2 / expected for x in "ABCDE") < 13.3  # χ²₄ at 1%


def test_most_questions_offer_a_named_mistake(choice_parts):
    named = [any(each.mistake for each in choice.choices) for _, choice in choice_parts]
    assert sum(named) > 0.8 * len(named)


def test_a_draw_whose_mistake_shares_only_an_end_with_the_accepted_range_is_drawn_again():
    header = '[draw]\nd = [0.02, 5]\n[parts.y]\nask = "?"\nanswer = "10"\n'
    header += 'mistakes.added = { answer = "10 + d", say = "No." }'
    assert [each.parts[0].mistakes[0].value for each in variants(header)] == [15]


def test_a_draw_whose_count_depends_on_rounding_an_earlier_part_is_drawn_again():
    header = '[draw]\nk = [10, 2000]\n[parts.x]\nask = "?"\nanswer = "1/3"\n'
    header += '[parts.n]\nask = "?"\nanswer = "ceil(k*x)"\ninteger = true'  # 667, or 666 from 0.333
    assert [each.parts[1].answer for each in variants(header)] == [4]
