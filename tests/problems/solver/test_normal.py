import subprocess
import sys
from math import pi, sqrt
from statistics import NormalDist

import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from problems.solver import solve
from tests.problems.solver import references


def values(**options):
    return {name: quantity.value for name, quantity in solve(options).quantities.items()}


def assert_close(found, expected, spread=1):
    for name, value in expected.items():
        scale = 1 if name.startswith("p_") else spread
        assert found[name] == pytest.approx(float(value), abs=1e-11 * scale, rel=0), name


SPREADS = st.sampled_from(["1e-6", "0.01", "0.7", "1", "3", "1000"])


@settings(max_examples=12)
@example([("0", "1e-6"), ("0.000001", "2e-6"), ("1", "1")])
@given(st.lists(st.tuples(st.integers(-4, 4).map(str), SPREADS), min_size=2, max_size=4))
def test_unequal_candidates_agree_with_high_precision_integrals(candidates):
    risks, sds = map(list, zip(*candidates, strict=True))
    expected = references.integrated(risks, sds)
    assert_close(values(risks=risks, sd=sds), expected, max(map(float, sds)))


@pytest.mark.parametrize("count", [1, 2, 3, 6, 1000, 31_622_777, 10**9])
def test_equal_candidates_agree_with_high_precision_integrals(count):
    expected = {"optimism": references.expected_max(count), "regret": 0}
    assert_close(values(risks="5", sd="1", count=count), expected)


def test_hundreds_of_nearly_equal_candidates_act_as_equal_ones():
    found = values(risks=[f"{j}e-20" for j in range(500)], sd="1")
    assert_close(found, {"optimism": references.expected_max(500), "p_selected[499]": 1 / 500})


def test_risks_huge_beside_the_spread_lose_no_precision():
    near = references.integrated([0, 1, 2], [1, 2, 3])
    del near["expected_min"], near["expected_selected_risk"]
    assert_close(values(risks=[str(10**40 + j) for j in range(3)], sd="1,2,3"), near)


@pytest.mark.parametrize("risks", ["1,1e50", "1,1e50,1e49"])
def test_risks_far_apart_leave_no_effect(risks):
    assert_close(values(risks=risks, sd="1e-50"), {"p_selected[0]": 1, "optimism": 0}, 1e-50)


def test_a_far_candidate_with_a_huge_spread_still_wins_its_share():
    found = values(risks="0,0,1e30", sd="1e-9,1e-9,1e30")
    share = NormalDist().cdf(-1)
    assert_close(found, {"p_selected[2]": share, "p_selected[0]": (1 - share) / 2})


@pytest.mark.parametrize(("ties", "shares"), [("split", [0.25, 0.25]), ("first", [0.5, 0])])
def test_candidates_with_no_spread_tie_by_the_rule(ties, shares):
    found = values(risks="3,3,3,4", sd="0,0,2,0", ties=ties)
    chances = {f"p_selected[{j}]": p for j, p in enumerate([*shares, 0.5, 0])}
    assert_close(found, {**chances, "optimism": 2 / sqrt(2 * pi)})


@pytest.mark.parametrize("noise", [{"sd": "0"}, {"sd": "4", "rho": "1"}])
@pytest.mark.parametrize(
    ("risks", "ties", "chances"),
    [
        ("2,1", "split", ["0", "1"]),
        ("1,1", "split", ["1/2", "1/2"]),
        ("1,1", "first", ["1", "0"]),
        ("2,1,1", "split", ["0", "1/2", "1/2"]),
        ("2,1,1", "first", ["0", "1", "0"]),
    ],
)
def test_scores_that_move_as_one_always_pick_the_best(noise, risks, ties, chances):
    solution = solve({"risks": risks, "ties": ties, **noise})
    assert [chance.exact for chance in solution.p_selected] == chances
    assert (solution.expected_min.exact, solution.optimism.exact) == ("1", "0")


@pytest.mark.parametrize(("sd", "rho", "s"), [("2", "-1", 4), ("2,5", "1", 3), ("0,5", "0.3", 5)])
def test_two_candidates_depend_only_on_the_spread_of_their_difference(sd, rho, s):
    expected = references.integrated([1, 2], [0.6 * s, 0.8 * s])
    assert_close(values(risks="1,2", sd=sd, rho=rho), expected)


def test_a_shared_error_shrinks_the_spread_of_unequal_candidates():
    expected = references.integrated([1, 2, 4], [3, 3, 3])
    assert_close(values(risks="1,2,4", sd="5", rho="0.64"), expected)


@pytest.mark.parametrize(
    "options",
    [
        {"risks": "0.5,0.7", "sd": "0.1"},
        {"risks": "11,10", "sd": "2,3", "rho": "-0.4"},
        {"risks": "1/3,1/3", "sd": "0,3"},
        {"risks": "4,4,4", "sd": "2", "rho": "1/3"},
        *({"risks": "9", "sd": "2", "count": count} for count in range(1, 6)),
    ],
)
def test_closed_forms_evaluate_to_the_values(options):
    for quantity in solve(options).quantities.values():
        assert float(sympy.sympify(quantity.exact)) == pytest.approx(quantity.value, abs=1e-13)


def test_only_what_has_a_closed_form_gets_one():
    assert solve({"risks": "100,100", "sd": "10"}).expected_min.exact == "100 - 10/sqrt(pi)"
    six = solve({"risks": "100", "sd": "10", "count": 6})
    assert (six.expected_min.exact, six.expected_selected_risk.exact) == (None, "100")


def test_values_alone_never_import_sympy():
    script = (
        "import sys; from problems.solver import solve\n"
        "solve({'risks': '1,2', 'sd': '1'}).optimism.value; print('sympy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
