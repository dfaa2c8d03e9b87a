import json
from fractions import Fraction
from math import log, sqrt
from pathlib import Path

import pytest

from problems.solver import QUANTITIES, solve

LINES = (Path(__file__).parent / "data/solver-values.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=lambda case: case["case"])
def test_reference_values_are_reproduced(case):
    expected = {name: case[name] for name in QUANTITIES}
    expected |= {f"p_selected[{j}]": p for j, p in enumerate(case.get("p_selected", []))}
    found = solve(case["model"]).quantities
    assert found.keys() == expected.keys()
    for name, value in expected.items():
        assert found[name].value == pytest.approx(float(Fraction(value)), abs=1e-10, rel=0)
        if isinstance(value, str):
            assert found[name].exact == value


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ({"risks": "100,100", "sd": "10"}, {"expected_min": "94.3581", "optimism": "5.6419"}),
        ({"risks": "100,100", "sd": "10"}, {"expected_min": "94.358", "optimism": "5.642"}),
        ({"risks": "30,30", "sd": "3"}, {"expected_min": "28.307", "optimism": "1.693"}),
        (
            {"risks": "20,22", "errors": "-4,4"},
            {"expected_min": "18.5", "expected_selected_risk": "20.5", "optimism": "2.0"},
        ),
        ({"risks": "20,22", "errors": "-4,4"}, {"gap_to_best": "-1.5", "p_selected[0]": "0.75"}),
        (
            {"risks": "40", "count": 3, "errors": "-3,0,3"},
            {"expected_min": "38.0", "expected_selected_risk": "40.0", "optimism": "2.0"},
        ),
        (
            {"risks": "10,11", "errors": "-2,2"},
            {"expected_min": "9.25", "expected_selected_risk": "10.25", "optimism": "1.00"},
        ),
        ({"risks": "25", "count": 4, "errors": "-1,1"}, {"expected_min": "24.125"}),
        ({"risks": "14,12,15", "sd": "0"}, {"expected_min": "12.0", "p_selected[1]": "1.0"}),
        ({"risks": "50", "count": 3, "errors": "-2,0,2"}, {"expected_min": "48.667"}),
        (
            {"risks": "0.5,0.7", "sd": "0.1"},
            {
                "expected_min": "0.49497",
                "expected_selected_risk": "0.51573",
                "optimism": "0.02076",
                "gap_to_best": "-0.00503",
            },
        ),
    ],
)
def test_textbook_answers_come_out_as_printed(options, printed):
    found = solve(options).quantities
    for name, text in printed.items():
        assert f"{found[name].value:.{len(text.partition('.')[2])}f}" == text


def chance_that_one_is_low(count, chance):
    """E[min] = high − (high − low)·P(some error is low), so errors one apart reveal that chance."""
    errors, probs = f"{chance - 1},{chance}", f"{chance},{1 - chance}"
    options = {"risks": "0", "count": count, "errors": errors, "probs": probs}
    return chance - solve(options).expected_min.number


def test_textbook_chances_of_the_smallest_error_are_exact():
    assert chance_that_one_is_low(4, Fraction(1, 2)) == Fraction(15, 16)
    lowest, not_highest = (chance_that_one_is_low(3, Fraction(k, 3)) for k in (1, 2))
    assert [27 * p for p in (lowest, not_highest - lowest, 1 - not_highest)] == [19, 7, 1]


@pytest.mark.parametrize(("count", "ratio"), [(10, 0.72), (1000, 0.87)])
def test_the_optimism_nears_its_bound_slowly(count, ratio):
    optimism = solve({"risks": "0", "count": count, "sd": "1"}).optimism.value
    assert round(optimism / sqrt(2 * log(count)), 2) == ratio
