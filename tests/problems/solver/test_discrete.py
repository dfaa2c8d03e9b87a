from fractions import Fraction
from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.solver import solve
from tests.problems.solver.references import enumerated


@st.composite
def distributions(draw):
    """Mean-zero errors on a coarse grid, with ties, repeats and impossible values."""
    weights = draw(st.lists(st.integers(0, 3), min_size=1, max_size=4).filter(any))
    probs = [Fraction(weight, sum(weights)) for weight in weights]
    values = [draw(st.integers(-2, 2)) for _ in probs]
    mean = sum(value * prob for value, prob in zip(values, probs, strict=True))
    return [value - mean for value in values], probs


def solved(risks, errors, probs, **more):
    lists = {"risks": risks, "errors": errors, "probs": probs}
    solution = solve({name: [*map(str, numbers)] for name, numbers in lists.items()} | more)
    return {name: Fraction(quantity.exact) for name, quantity in solution.quantities.items()}


@given(
    st.lists(st.integers(-1, 2), min_size=1, max_size=5),
    distributions(),
    st.sampled_from(["split", "first"]),
)
def test_fractions_equal_those_from_listing_every_outcome(risks, noise, ties):
    assert solved(risks, *noise, ties=ties) == enumerated(risks, *noise, ties)


@given(st.integers(1, 4), distributions())
def test_count_means_that_many_listed_candidates(count, noise):
    listed = enumerated([7] * count, *noise, "split")
    assert solved([7], *noise, count=count).items() == set([*listed.items()][:5])


@pytest.mark.parametrize("ties", ["split", "first"])
def test_hundreds_of_unequal_candidates_get_exact_fractions(ties):
    risks, errors = [j % 7 for j in range(400)], [-3, 0, 3]
    found = solved(risks, errors, ["1/3"] * 3, ties=ties)
    lowest = -3
    for x in range(-3, 3):  # a whole-numbered minimum is the sum of its tail chances
        above = Fraction(1)
        for risk in risks:
            above *= Fraction(sum(risk + error > x for error in errors), 3)
        lowest += above
    assert found["expected_min"] == lowest
    assert sum(found[f"p_selected[{j}]"] for j in range(400)) == 1
    assert (found["p_selected[0]"] == found["p_selected[7]"]) == (ties == "split")


def test_a_billion_candidates_get_a_value_and_no_endless_fraction():
    rare = {"errors": "-999999999,1", "probs": "1e-9,0.999999999"}
    solution = solve({"risks": "0", "count": 10**9, **rare})
    # (1 − 1/M)^M = exp(−1 − 1/(2M) − …)
    assert solution.optimism.value == pytest.approx(999999999 - 1e9 * exp(-1 - 5e-10), rel=1e-14)
    assert (solution.optimism.exact, solution.regret.exact) == (None, "0")


@pytest.mark.parametrize("count", [8000, 8833, 8834, 20_000])
def test_fractions_near_the_longest_printable_do_not_fail(count):
    quantity = solve({"risks": "1e50", "count": count, "errors": "-1,0,1"}).expected_min
    assert quantity.exact is None or float(Fraction(quantity.exact)) == quantity.value == 1e50
