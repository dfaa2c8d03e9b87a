from contextlib import suppress
from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.errors import UserError
from problems.solver import solve


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sd": "-1"}, "sd cannot be negative"),
        ({"sd": "1,2,3"}, "sd has 3 values for 2"),
        ({}, "exactly one of sd"),
        ({"sd": "1", "errors": "-1,1"}, "exactly one of sd"),
        ({"sd": "1", "probs": "1"}, "probs goes with errors"),
        ({"errors": "-1,1", "rho": "0.5"}, "rho goes with sd"),
        ({"sd": "1", "count": 2}, "count repeats a single risk"),
        ({"sd": "1", "ties": "last"}, "ties must be"),
        ({"sds": "1"}, "Did you mean 'sd'"),
        ({"sd": "1", "rho": "1.01"}, "from -1 to 1"),
        ({"risks": "1,2,3", "sd": "1", "rho": "-0.1"}, "from 0 to 1"),
        ({"risks": "1,2,3", "sd": "1,1,2", "rho": "0.1"}, "equal spreads"),
        ({"errors": "-1,2"}, "mean zero.*is 0.5"),
        ({"errors": "-1,1", "probs": "0.5,0.4"}, "sum to 0.9"),
        ({"errors": "-1,1", "probs": "1"}, "lengths differ"),
        ({"errors": "1,3", "probs": "1.5,-0.5"}, "probs cannot be negative"),
        ({"errors": "0,0", "probs": f"1e-19,0.{'9' * 19}"}, "common denominator"),
        *(({"sd": text}, "sd: .* not a finite") for text in ["nan", "inf", "1/0", "", "x", "1,"]),
        *(({"sd": text}, "out of range") for text in ["1e999999", "1e-999999", "0e999999999"]),
        ({"sd": "9" * 5000}, "longer than 60"),
        *(({"risks": "1", "sd": "1", "count": n}, "count must") for n in [0, "2.5", 10**9 + 1]),
        ({"risks": [], "sd": "1"}, "from 1 to 1,000"),
        ({"risks": ["1"] * 1001, "sd": "1"}, "from 1 to 1,000"),
        ({"risks": ["1"] * 1000, "errors": ["0"] * 21}, "20,000 scores"),
    ],
)
def test_a_model_that_makes_no_sense_is_refused_by_name(options, message):
    with pytest.raises(UserError, match=message):
        solve({"risks": "1,2", **options})


NUMBERS = st.sampled_from(["0", "1", "-1", "1/2", "3", "1e-50", "9e50", "1e-50/9e50"])
TEXTS = st.lists(NUMBERS, min_size=1, max_size=3) | st.text("0123456789e-+/., _naif", max_size=9)


@given(st.fixed_dictionaries({"risks": TEXTS, "sd": TEXTS}, optional={"rho": NUMBERS}))
def test_any_text_is_refused_or_gives_finite_values_of_the_right_sign(options):
    with suppress(UserError):
        solution = solve(options)
        assert all(isfinite(quantity.value) for quantity in solution.quantities.values())
        assert solution.gap_to_best.value <= 0 <= solution.regret.value <= solution.optimism.value
        assert sum(p.value for p in solution.p_selected) == pytest.approx(1, abs=1e-12)
