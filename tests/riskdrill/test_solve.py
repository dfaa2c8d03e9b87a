import json
from fractions import Fraction

import pytest

from problems.errors import UserError
from riskdrill.solving import solve
from tests.support import run


def test_json_gives_each_quantity_a_value_and_an_exact_form():
    found = json.loads(run("solve", "--risks", "20, 22", "--errors", "-4,4", "--json").stdout)
    assert found["expected_min"] == {"value": 18.5, "exact": "37/2"}
    assert found["p_selected"] == [{"value": 0.75, "exact": "3/4"}, {"value": 0.25, "exact": "1/4"}]


def test_count_leaves_out_p_selected():
    found = json.loads(run("solve", "--risks=0", "--count=1e6", "--sd=1", "--json").stdout)
    assert "p_selected" not in found
    assert found["optimism"] == {"value": pytest.approx(4.8628974862), "exact": None}


def test_the_calculator_shows_decimals_and_closed_forms():
    shown = run("solve", "--risks", "100,100", "--sd", "10").stdout
    assert "94.358104" in shown
    assert "= 100 - 10/sqrt(pi)" in shown


def test_a_refusal_names_the_option():
    assert "sd cannot be negative" in run("solve", "--risks=1,2", "--sd=-1", ok=False).stderr


def test_a_list_given_twice_is_refused_and_not_half_dropped():
    said = run("solve", "--risks=20", "--risks=22", "--sd=1", ok=False).stderr
    assert "--risks is given more than once" in said


def test_python_callers_may_mix_kinds_of_number():
    solution = solve([30, 31.0, "33"], errors=(-3, 0, 1), probs=[1 / 6, Fraction(1, 3), 0.5])
    assert solution.expected_min.exact == "2129/72"
    assert solve(80, count=20, sd=5, rho=0.64).optimism.value == pytest.approx(5.60242517939)


@pytest.mark.parametrize("sd", [float("nan"), float("inf"), 10**5000, True, [[1]]], ids=range(5))
def test_python_callers_get_the_same_refusals(sd):
    with pytest.raises(UserError):
        solve([1, 2], sd=sd)
