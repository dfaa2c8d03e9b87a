"""Honest work earns, in problems as an instructor writes them."""

from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader.marking.variant_marks import mark_variant
from problems.catalogue import slot_for
from problems.draft import Position
from problems.drawing import fresh_variants
from problems.exam.settings import Credits
from problems.problem import load
from problems.seeded_random import Stream
from templates.wording import instruction
from tests.problems.written import variant

DATA = Path(__file__).parents[1] / "data"


def from_file(name):
    return next(fresh_variants(slot_for(DATA / f"{name}.md"), "1"))


def with_values(name, **values):
    problem, stream = load(slot_for(name)), Stream("values")
    return problem.variant(problem.scope(problem.space.draw(stream) | values), stream, Position())


def marks(problem, *texts):
    typed = {part.label: text for part, text in zip(problem.parts, texts, strict=False)}
    return mark_variant(problem, typed, Credits())[: len(texts)]


def verdicts(problem, *texts):
    return [mark.verdict for mark in marks(problem, *texts)]


def part(name, answer, more=""):
    return f'[parts.{name}]\nask = "?"\nanswer = "{answer}"\n{more}\n'


TWO_EQUAL = with_values("two-equal-normal", R=190, sigma=25)  # 190 − 25/√π = 175.89526


@pytest.mark.parametrize(
    "value",
    [190 - 25 / 1.772, 190 - 25 / 3.142**0.5, 190 - 25 * 0.5642, 190 - 12.5 * 1.414 * 0.7979],
)
def test_four_figures_of_a_constant_are_correct_in_any_form_of_the_formula(value):
    assert verdicts(TWO_EQUAL, f"{value:.3f}", f"{190 - value:.3f}") == ["correct"] * 2


@pytest.mark.parametrize("value", [190 - 25 / 1.77, 190 - 25 / 3.14**0.5, 190 - 25 * 0.564])
def test_three_figures_earn_at_least_half_and_are_told_why(value):
    (mark,) = marks(TWO_EQUAL, f"{value:.3f}")
    assert mark.points == 1 or (mark.points == 0.5 and "4 significant figures" in mark.feedback)


def test_a_later_part_alone_earns_half_for_three_figures_in_an_earlier_one():
    problem = variant(part("x", "100*sqrt(pi)") + part("y", "3*x"))
    assert verdicts(problem, "", f"{300 * 1.77:.2f}")[1] == "imprecise"


def test_a_closer_answer_than_one_that_earns_half_earns_at_least_half():
    points = [marks(TWO_EQUAL, text)[0].points for text in ("176", "175.8", "175.87", "175.892")]
    assert points == [0.5, 0.5, 0.5, 1]


def test_a_root_rounded_to_the_places_asked_earns_half_and_the_sheet_says_what_to_carry():
    problem = with_values("many-normal", R=200, tau=15, M=10)  # √(2 log 10) = 2.14597
    assert verdicts(problem, "", "", f"{15 * 2.15:.2f}")[2] == "imprecise"
    assert "4 significant figures" in instruction(problem.parts[2])
    assert instruction(problem.parts[1]) == "Give 2 decimal places."


def test_a_term_the_size_of_the_risk_may_not_be_rounded_before_a_subtraction():
    problem = variant(part("p", "Phi(0.5)", "probability = true") + part("y", "123*p - 120*p"))
    assert verdicts(problem, "0.6915", f"{85.1 - 82.98:.2f}")[1] != "correct"  # for 2.07


@pytest.mark.parametrize("texts", [("61.55", "67.99"), ("61.48", "68.06"), ("61.52", "68.03")])
def test_either_of_two_equally_near_quantiles_is_correct(texts):
    assert verdicts(from_file("table-tie"), *texts) == ["correct"] * 2


@pytest.mark.parametrize(("z", "p"), [("-1.12", "0.1314"), ("-1.13", "0.1292")])
def test_a_z_half_way_between_two_rows_may_take_either(z, p):
    chance = "probability = true"
    in_two_parts = variant(part("z", "(91 - 100)/8") + part("p", "Phi(z)", chance))
    assert verdicts(in_two_parts, z, p) == ["correct"] * 2
    assert verdicts(variant(part("p", "Phi((91 - 100)/8)", chance)), p) == ["correct"]


@pytest.mark.parametrize("upper", [0.8686, 0.8708])  # the rows 1.12 and 1.13
@pytest.mark.parametrize("lower", [0.7324, 0.7357])  # the rows 0.62 and 0.63
def test_each_of_two_look_ups_between_rows_may_take_either(upper, lower):
    problem = variant(part("p", "Phi(9/8) - Phi(5/8)", "probability = true"))
    assert verdicts(problem, f"{upper - lower:.4f}") == ["correct"]


def test_work_from_any_accepted_answer_earns_full_credit():
    problem = variant(part("x", "1/3") + part("y", "1000*x", "places = 1"))
    assert [mark.points for mark in marks(problem, "0.334", "334.0")] == [1, 1]


def test_work_from_an_accepted_answer_earns_full_credit_though_it_meets_a_named_mistake():
    down = 'integer = true\nmistakes.down = { answer = "floor(10*x)", say = "No." }'
    problem = variant(part("x", "7.51") + part("n", "ceil(10*x)", down))
    found = [verdicts(problem, x, "75") for x in ("7.49", "7.50", "7.51")]
    assert found == [
        ["wrong", "follow-through"],
        ["correct", "follow-through"],
        ["correct", "mistake"],
    ]


def test_a_value_as_the_sheet_shows_it_is_an_honest_route():
    assert verdicts(from_file("rounded-given"), "545.13") == ["correct"]  # 14 × 6.24²


@pytest.mark.parametrize(
    "stem",
    [
        "<% for x in xs %><< x | fixed(1) >> <% endfor %>",
        "<% for n, x in ns | zip(xs) %><< n >>: << x | fixed(1) >> <% endfor %>",
        "<< xs[0] | fixed(1) >> and << xs[1] | fixed(1) >>",
    ],
)
def test_the_items_of_a_list_count_as_they_are_shown(stem):
    header = '[let]\nns = "[2, 3]"\nxs = "sqrt(ns)"\n' + part("y", "100*sum(xs)")
    assert verdicts(variant(header, stem), "310.00") == ["correct"]  # 1.4 + 1.7
    assert verdicts(variant(header), "310.00") == ["wrong"]


def test_a_count_allows_for_four_figures_only_where_they_cross_a_whole_number():
    # 354√2 is 500.63 and 500.56 with 1.414; 437√2 is 618.01, but 617.92.
    for factor, accepted in ((354, ["501"]), (437, ["618", "619"])):
        problem = variant(part("n", f"ceil({factor}*sqrt(2))", "integer = true"))
        tried = map(str, range(490, 630))
        assert [n for n in tried if verdicts(problem, n) == ["correct"]] == accepted
    problem = variant(part("n", "ceil(log(0.05)/log(0.99))", "integer = true"))  # 298.07
    assert marks(problem, "298")[0].points < 1
    problem = variant(part("n", "ceil(10*log(7))", "integer = true"))  # 19.46
    assert [verdicts(problem, n)[0] for n in ("19", "20", "21")] == ["wrong", "correct", "wrong"]
    assert verdicts(problem, "n ≥ 20") == ["correct"]


def test_a_branch_that_is_not_taken_need_have_no_value():
    header = '[draw]\nd = [0]\n[let]\nx = "sqrt(2)/d"\n' + part("y", "x if d != 0 else 3*sqrt(2)")
    assert verdicts(variant(header), "4.24") == ["correct"]


def test_a_named_mistake_outranks_half_credit():
    close = 'mistakes.slip = { answer = "1000*sqrt(2) + 3", say = "No." }'
    problem = variant(part("y", "1000*sqrt(2)", close))
    assert [verdicts(problem, y)[0] for y in ("1417.21", "1410")] == ["mistake", "imprecise"]


def test_zero_earns_nothing_for_a_small_probability_nor_one_for_a_large():
    problem = from_file("zero-for-a-tail")
    assert [marks(problem, text)[0].points for text in ("0", "0.003", "0.0035")] == [0, 0.5, 1]
    assert verdicts(variant(part("p", "Phi(2.7)", "probability = true")), "1") == ["wrong"]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("1.5x-98.8", "wrong"),
        ("1.6x-109.3", "wrong"),
        ("1.6x-110.6", "imprecise"),
        ("1.612x-110.6", "correct"),
    ],
)
def test_each_constant_of_a_formula_must_be_a_rounding_of_the_keys(typed, verdict):
    problem = variant(part("f", "1.6118*x - 110.566", 'symbols = { x = "100..112" }'))
    assert verdicts(problem, typed) == [verdict]


def test_the_wording_of_a_question_does_not_decide_how_an_inequality_is_read():
    problem = with_values("many-normal", R=200, tau=15, M=10)
    reworded = replace(problem, parts=tuple(replace(p, ask="Wie groß?") for p in problem.parts))
    assert verdicts(reworded, "≤ 23.08", "", "≤ 32.19")[::2] == ["unreadable", "correct"]


def test_an_inequality_that_a_version_1_key_accepted_is_still_accepted():
    problem = with_values("many-normal", R=200, tau=15, M=10)
    stored = replace(
        problem, drawn=None, parts=tuple(replace(p, bound=None) for p in problem.parts)
    )
    assert verdicts(stored, "≤ 23.08", "", "≤ 32.19")[::2] == ["unreadable", "correct"]


def test_a_list_of_fractions_may_be_carried_to_four_figures():
    lists = '[draw]\nw = [[1, 1, 1]]\nx = [[100, 250, 460]]\n[let]\np = "w/sum(w)"\n'
    problem = variant(lists + part("m", "sum(p*x)"))
    found = [verdicts(problem, f"{third * 810:.2f}")[0] for third in (0.3333, 0.333)]
    assert found == ["correct", "imprecise"]


def test_a_tiny_term_does_not_widen_the_accepted_range():
    problem = variant(part("p", "0.4 - 0.05^30", "probability = true"))
    assert [verdicts(problem, p)[0] for p in ("0.4000", "0.4100")] == ["correct", "wrong"]


def test_a_tiny_factor_may_be_carried_to_four_figures():
    problem = variant(part("y", "10^14*0.3^27", "places = 6"))  # 0.3^27 = 7.6256e-15
    assert [verdicts(problem, y)[0] for y in ("0.762600", "0.700000")] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("level", "z", "chances"),
    [(90, "1.645", [0.9495, 0.950015, 0.9505]), (98, "2.326", [0.989991, 0.9901])],
)
def test_a_winners_interval_may_be_worked_from_phi_of_the_critical_value(level, z, chances):
    problem = with_values("winner-interval", T=120, tau=2, M=24, level=level, z=Fraction(z))
    for below in chances:
        covers = below**24
        assert verdicts(problem, "", f"{1 - covers:.4f}", f"{covers:.4f}")[1:] == ["correct"] * 2


def test_rounded_working_earns_full_credit_to_3_percent_of_the_answer_and_half_to_15():
    problem = variant(part("y", "1000*sqrt(2) - 1400"))  # 14.21
    found = [verdicts(problem, y)[0] for y in ("14.60", "14.70", "16.30", "16.40")]
    assert found == ["correct", "imprecise", "imprecise", "wrong"]


def test_a_probability_earns_half_if_rounding_moves_it_by_at_most_0_005():
    problem = variant(part("p", "0.4121", "probability = true"))
    assert [verdicts(problem, p)[0] for p in ("0.41", "0.4")] == ["imprecise", "wrong"]


def test_a_rounded_answer_earns_nothing_if_a_named_mistake_lies_between_it_and_the_key():
    between = 'mistakes.slip = { answer = "20.1", say = "No." }'
    found = [verdicts(variant(part("y", "20.37", more)), "20")[0] for more in ("", between)]
    assert found == ["imprecise", "wrong"]


def test_a_table_value_times_a_rounded_earlier_answer_is_correct_without_follow_through():
    problem = variant(part("x", "1/3") + part("y", "1000*x*Phi(0.4714)"))
    assert verdicts(problem, "", f"{333 * 0.6808:.2f}")[1] == "correct"


def test_a_z_worked_to_four_figures_may_fall_in_the_next_row():
    # The first z is 1.1249, but 1.1251 with 1.414. The rows 1.13 and 0.62 have these entries.
    problem = variant(part("p", "Phi(1.5909/sqrt(2)) - Phi(0.624)", "probability = true"))
    assert verdicts(problem, f"{0.8708 - 0.7324:.4f}") == ["correct"]


def test_a_risk_times_a_table_value_may_not_be_rounded_though_its_z_has_a_root():
    problem = variant(part("y", "1470*Phi(1/sqrt(2)) - 1400*Phi(1/sqrt(2))"))  # 53.22
    assert verdicts(problem, f"{1118 - 1064:.2f}") != ["correct"]


def test_a_named_mistake_is_recognised_when_it_is_worked_to_four_figures():
    problem = variant(part("y", "7", 'mistakes.slip = { answer = "1000*sqrt(2)", say = "No." }'))
    assert verdicts(problem, "1414.00") == ["mistake"]


def test_slack_is_allowed_on_each_side():
    problem = variant(part("n", "50", "integer = true\nslack = 2"))
    assert [n for n in range(45, 56) if verdicts(problem, str(n)) == ["correct"]] == [
        *range(48, 53)
    ]


@pytest.mark.parametrize("t", [2.042, 2.030])  # the rows 30 and 35
def test_degrees_of_freedom_just_past_a_row_may_take_it_or_the_next(t):
    assert verdicts(variant(part("y", "100*qt(0.975, 31)")), f"{100 * t:.2f}") == ["correct"]
