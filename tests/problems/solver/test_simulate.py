import pytest

from problems.solver import solve
from problems.solver.simulate import simulate

MODELS = [
    {"risks": "10,11", "sd": "2,3", "rho": "-0.4"},
    {"risks": "10,11,11.5", "sd": "2", "rho": "0.5"},
    {"risks": "3,3,3", "sd": "0,0,2", "ties": "first"},
    {"risks": "80", "sd": "5", "count": 4},
    {"risks": "80", "sd": "5", "count": 10**9, "rho": "0.3"},
    {"risks": "0.2,0.4", "errors": "-0.1,0.1"},
    {"risks": "14,10,10", "errors": "-3,1", "probs": "1/4,3/4", "ties": "first"},
    {"risks": "40", "errors": "-3,0,3", "count": 3},
    {"risks": "40", "errors": "-3,0,3", "count": 10**9},
]


@pytest.mark.parametrize("options", MODELS)
def test_estimates_admit_the_solution_and_not_an_optimism_a_tenth_larger(options):
    estimates, solution = simulate(options, seed=1, runs=100_000), solve(options)
    assert estimates.keys() == solution.quantities.keys()
    assert all(estimates[name].contains(each.value) for name, each in solution.quantities.items())
    assert not estimates["optimism"].contains(1.1 * solution.optimism.value)


def test_the_seed_fixes_the_estimates():
    assert simulate(MODELS[0], 1) == simulate(MODELS[0], 1) != simulate(MODELS[0], 2)


def test_an_outcome_too_rare_to_be_drawn_raises_no_alarm():
    estimate = simulate({"risks": "0,7", "sd": "1"}, seed=1)["p_selected[1]"]
    assert estimate.mean == 0
    assert estimate.contains(3.7e-7)
