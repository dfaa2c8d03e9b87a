"""Follow-through to choices and from formulas, and how much of it a script earns."""

from fractions import Fraction
from itertools import islice

import pytest

from grader.marking.variant_marks import mark_script, mark_variant
from problems.catalogue import slot_for
from problems.draft import Position
from problems.drawing import VariantDrawer, fresh_variants
from problems.errors import UserError
from problems.exam.settings import Credits, Slot
from problems.formula.evaluate import evaluate
from problems.formula.parse import parse
from problems.problem import load
from problems.seeded_random import Stream
from tests.grader.marking.test_honest_work import marks, part, verdicts, with_values
from tests.problems.written import source, variant
from tests.support import ROOT

FOLLOWED = "follow-through"
T_TEST = slot_for(ROOT / "tests/problems/data/t-test.md")


def letter(choice_part, start):
    return next(each.letter for each in choice_part.choices if each.text.startswith(start))


@pytest.mark.parametrize("index", range(4))
def test_a_conclusion_follows_from_the_students_own_statistic(index):
    problem = next(islice(fresh_variants(T_TEST, "1"), index, None))
    mean, sd, t, conclusion = problem.parts
    rejects = abs(t.answer) > 2.365
    other = letter(conclusion, "Do not" if rejects else "Reject")
    right = [f"{each.answer:.{each.places}f}" for each in (mean, sd, t)]
    assert verdicts(problem, *right[:2], "0.71" if rejects else "7.1", other)[2:] == [
        "wrong",
        FOLLOWED,
    ]
    assert verdicts(problem, *right[:2], "71" if rejects else "0.071", other)[3] == "wrong"
    assert verdicts(problem, *right, other)[3] == "wrong"
    assert verdicts(problem, "", "", "", other)[3] == "wrong"


SIGN = part("x", "7") + (
    '[parts.which]\nask = "?"\nseveral = true\nshuffle = false\nchoices = [\n'
    '{ text = "Large", right = "x > 5" }, { text = "Small", right = "x <= 5" },\n'
    '{ text = "A number", right = true }, { text = "A word" }]'
)


def test_ticks_follow_in_whole_or_in_part():
    found = [marks(variant(SIGN), "3", ticks)[1] for ticks in ("AC", "BC", "B", "D")]
    assert [(mark.verdict, mark.points) for mark in found] == [
        *(("correct", 1), (FOLLOWED, 1), ("partial", 0.5), ("wrong", 0))
    ]


def test_a_conclusion_follows_from_a_number_that_was_picked_from_five():
    problem = variant(SIGN.replace('"7"', '"5.01"', 1), style="choice")
    low = problem.parts[0].choices[0]
    assert verdicts(problem, low.letter, "BC")[1] == ("partial" if low.right else FOLLOWED)


BOUND = with_values("derive-bound", tau=4, count=100)  # √(log 100) = 2.14597
TWO = with_values("derive-two-equal", n=22, level=100, spread=30)  # 30/√(22π) = 3.60857
CORRELATED = with_values("derive-correlated", R=100, tau=4, count=10, correlation=Fraction(3, 4))


@pytest.mark.parametrize(
    ("problem", "texts"),
    [
        (BOUND, ("", "", "4 sqrt(log(M)/2)", "6.07")),
        (BOUND, ("", "", "5 sqrt(log M)", "10.73")),
        (BOUND, ("log(M)/t + 16t", "sqrt(log M)/4", "8 sqrt(log M)", "17.17")),
        (TWO, ("", "", "R - 2σ/√(22π)", "92.78")),
        (TWO, ("2σ/√22", "2√2σ/√(22π)", "R - √2σ/√(22π)", "94.90")),
        (CORRELATED, ("", "", "100 - 4 a_M (1 - ρ)", "1.54")),
        (CORRELATED, ("", "4(1 - ρ)", "100 - 4 a_M (1 - ρ)", "1.54")),
    ],
)
def test_a_wrong_formula_costs_one_part_of_a_derivation(problem, texts):
    first, *rest = [each for each in verdicts(problem, *texts) if each != "blank"]
    assert first in ("mistake", "wrong")
    assert set(rest) == {FOLLOWED}


def test_a_skipped_formula_is_implied_and_a_wrong_value_does_not_follow():
    assert verdicts(TWO, "2σ/√22", "", "", "94.90")[3] == FOLLOWED
    assert verdicts(TWO, "2σ/√22", "", "", "94.50")[3] == "wrong"
    assert verdicts(TWO, "", "", "R", "100")[3] == "mistake"


def test_a_formula_picked_in_an_lms_follows_through():
    wrong = next(each for each in TWO.parts[2].choices if each.formula.startswith("R + "))
    value = evaluate(parse(wrong.formula), {"R": 100, "sigma": 30})
    found = mark_variant(TWO, {"1c": wrong.letter, "1d": f"{value:.2f}"}, Credits(), from_lms=True)
    assert found[3].verdict == FOLLOWED


@pytest.mark.parametrize(
    "number", ["3*sqrt(k) + 1", "1 + sqrt(k)*3", "2*(3*sqrt(k) + 1)/2", "named", "sqrt(9*k) + 1"]
)
def test_an_instructors_number_follows_from_the_formula_that_it_writes_out(number):
    header = '[draw]\nk = [16]\n[let]\nnamed = "3*root + 1"\nroot = "sqrt(k)"\n'
    header += part("f", "3*sqrt(n) + 1", 'symbols = { n = "positive" }') + part("y", number)
    assert verdicts(variant(header), "3n + 1", "49") == ["wrong", FOLLOWED]


def test_a_formula_follows_from_an_earlier_number():
    problem = variant(part("b", "7/2") + part("line", "b*x + 1", 'symbols = { x = "real" }'))
    assert verdicts(problem, "3.2", "3.2x + 1") == ["wrong", FOLLOWED]


def test_a_second_form_of_a_formula_must_equal_it():
    with pytest.raises(UserError, match="does not equal the answer"):
        variant(part("f", "2*x", 'symbols = { x = "real" }\nalso = ["x + 2"]'))


def test_follow_through_allows_for_a_four_figure_constant():
    problem = variant(part("x", "100") + part("y", "x*sqrt(pi)"))
    assert verdicts(problem, "900", f"{900 * 1.772:.2f}") == ["wrong", FOLLOWED]


PAIR = Slot("pair", source(part("x", "20") + part("y", "x + 7", "least = 0")))


def script(*pairs, credited=()):
    """The marks of the second parts. Each pair answers a copy of one problem: 20, and then 27."""
    drawer = VariantDrawer(load(PAIR))
    problems = [drawer.draw(Stream("1"), Position(number=n + 1)) for n in range(len(pairs))]
    labels = [each.label for problem in problems for each in problem.parts]
    typed = dict(zip(labels, (str(x) for pair in pairs for x in pair), strict=True))
    return mark_script(problems, typed, Credits(), credited=credited)[1::2]


RIGHT, NEAR, FAR, IMPOSSIBLE = (20, 27), (22, 29), (50, 57), (-30, -23)


@pytest.mark.parametrize(
    ("pairs", "points"),
    [
        ([FAR], [1]),
        ([FAR, FAR], [0, 0]),
        ([FAR, FAR, RIGHT], [1, 0, 1]),
        ([FAR, FAR, RIGHT, RIGHT], [1, 1, 1, 1]),
        ([NEAR, NEAR, NEAR, FAR, FAR], [1, 1, 1, 0, 0]),
        ([IMPOSSIBLE], [0]),
        ([IMPOSSIBLE, RIGHT], [1, 1]),
        ([IMPOSSIBLE, RIGHT, NEAR], [0, 1, 1]),
    ],
)
def test_far_off_answers_follow_through_as_far_as_the_script_supports_them(pairs, points):
    assert [mark.points for mark in script(*pairs)] == points


def test_a_refused_follow_through_says_why():
    assert "far off" in script(FAR, FAR)[0].feedback


def test_an_answer_that_the_instructor_credited_is_not_far_off():
    assert [mark.points for mark in script(FAR, FAR, credited=["2a"])] == [1, 1]


EQUAL = with_values("two-equal-normal", R=100, sigma=10)  # 10/√π = 5.642


def test_a_named_mistake_follows_through_to_an_impossible_result():
    found = marks(EQUAL, "105.642", "-5.642")
    assert [(mark.verdict, mark.mistake) for mark in found] == [
        ("mistake", "wrong-sign"),
        (FOLLOWED, "wrong-sign"),
    ]


@pytest.mark.parametrize(("other", "earned"), [(RIGHT, 1), ((50, 99), 0), (("", ""), 0)])
def test_an_optimism_of_zero_follows_only_from_the_scripts_one_slip(other, earned):
    second = VariantDrawer(load(PAIR)).draw(Stream("1"), Position(number=2))
    typed = {"1a": "100", "1b": "0", "2a": str(other[0]), "2b": str(other[1])}
    assert mark_script([EQUAL, second], typed, Credits())[1].points == earned


def test_a_mean_of_the_scores_follows_from_chances_that_do_not_add_to_one():
    values = {"R": 72, "M": 2, "unit": 3, "shape": (-2, 0, 1), "weights": (3, 1, 6)}
    mean = 66 * 0.61 + 72 * 0.13 + 75 * 0.36  # the first chance is 1 - 0.7² = 0.51
    found = verdicts(with_values("many-discrete", **values), "0.61", "0.13", "0.36", f"{mean:.3f}")
    assert found == ["wrong", "correct", "correct", FOLLOWED]


def test_a_credited_answer_counts_as_correct_and_an_odd_number_of_those_is_rounded_up():
    assert [mark.points for mark in script(FAR, FAR, FAR, credited=["3a"])] == [1, 0, 1]


def test_an_earlier_answer_that_was_typed_exactly_may_be_carried_as_rounded():
    problem = variant(part("x", "20") + part("y", "1000*x"))
    assert verdicts(problem, "22/3", "7330") == ["wrong", FOLLOWED]


def test_ticks_keep_their_share_by_the_key_where_follow_through_would_give_less():
    problem = variant(SIGN.removesuffix("]") + ', { text = "Not large", right = "x <= 5" }]')
    # Both right choices and one of three wrong ones; or, from 3, two of three and one of two.
    assert marks(problem, "3", "ABC")[1].points == pytest.approx(1 - 1 / 3)


def test_a_constant_given_for_a_formula_shows_no_work_in_the_parts_after_it():
    symbols = 'symbols = { n = "positive" }'
    first = part("f", "3*sqrt(n)", symbols)
    number = variant("[draw]\nk = [16]\n" + first + part("y", "3*sqrt(k) + 1"))
    assert verdicts(number, "5", "6") == ["wrong", "wrong"]
    formula = variant(part("x", "2") + first + part("g", "3*sqrt(n) + 1", symbols))
    assert verdicts(formula, "2", "5n", "5n + 1")[2] == FOLLOWED
    assert verdicts(formula, "2", "5", "6")[2] == "wrong"
