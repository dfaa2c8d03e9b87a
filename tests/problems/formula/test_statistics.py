"""Distributions and summaries against R, whose values are in data/r-values.tsv."""

import statistics
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.formula.evaluate import evaluate
from problems.formula.latex import to_latex
from problems.formula.parse import parse
from problems.formula.text import to_text
from problems.formula.tree import FormulaError, as_list

# The same text is a formula here and an expression in R. r-values.R, beside it, writes the file.
ROWS = (Path(__file__).parent / "data" / "r-values.tsv").read_text(encoding="utf-8").splitlines()
R_VALUES = [row.split("\t") for row in ROWS]


def value(formula, **values):
    return evaluate(parse(formula), values)


@pytest.mark.parametrize("function", sorted({formula.split("(")[0] for formula, _ in R_VALUES}))
def test_a_function_agrees_with_r_in_the_tails_too(function):
    for formula, printed in R_VALUES:
        if formula.startswith(f"{function}("):
            expected = pytest.approx([*map(float, printed.split())], rel=1e-9, abs=1e-300)
            assert [*map(float, as_list(value(formula)))] == expected, formula


def test_the_f_quantile_keeps_its_digits_near_zero():
    p = 1e-12  # with 1 and 2 degrees of freedom, the quantile is 2p²/(1 − p²)
    assert value("qf(p, 1, 2)", p=p) == pytest.approx(2 * p * p, rel=1e-9, abs=0)


def test_a_call_with_named_arguments_prints_as_it_reads():
    for formula in ("pt(2, 5, lower.tail = FALSE)", "quantile([1, 2, 9], type = 6, probs = 0.3)"):
        assert value(to_text(parse(formula))) == value(formula)
    assert value(to_text(parse("seq(0, 1, length.out = 3)"))) == (0, Fraction(1, 2), 1)
    assert r"\text{type} = 6" in to_latex(parse("IQR(x, type = 6)"))


@given(st.lists(st.fractions(-99, 99, max_denominator=100), min_size=2, max_size=9))
def test_summaries_of_exact_data_are_exact(xs):
    for function, reference in ("mean", "mean"), ("var", "variance"), ("median", "median"):
        assert value(f"{function}(xs)", xs=tuple(xs)) == getattr(statistics, reference)(xs)


def test_a_condition_in_brackets_keeps_some_values_and_a_single_one_still_counts_as_an_index():
    assert value("xs[xs > 2]", xs=(5, 1, 3)) == (5, 3)
    assert value("xs[3 > 2]", xs=(5, 1, 3)) == 1


def test_a_name_may_also_be_a_functions():
    assert value("sd([1, 3, 5]) * sd + var + TRUE", sd=10, var=1, TRUE=100) == 121


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("pt(1, 0)", r"pt\(\) needs df above 0"),
        ("qchisq(1, 3)", r"qchisq\(\) needs p between 0 and 1"),
        ("pt(1)", r"pt\(\) needs its argument 'df'"),
        ("pt(1, 2, 0)", r"takes only q, df, and lower.tail = … by name"),
        ("pt(1, 2, lower = FALSE)", r"no argument 'lower'. Did you mean 'lower.tail'"),
        ("sqrt(x = 2)", "without names"),
        ("dbinom(1, 2.5, 0.5)", r"size of dbinom\(\) must be a whole number"),
        ("pbinom(1, 2, 1.5)", "prob from 0 to 1"),
        ("quantile([1], 25)", "probs from 0 to 1"),
        ("quantile([1], 0.5, type = 10)", "type from 1 to 9"),
        ("cor([1, 2], [1, 2, 3])", "same length"),
        ("sd(['1', '2'])", "text"),
        ("sum(1:6)", r"write seq\(1, n\)"),
        ("seq(1, 10^9)", r"length of seq\(\) must be"),
        ("seq(1, 5, -1)", "towards"),
        ("rep(seq(1000), 1000)", r"length of rep\(\) must be"),
    ],
)
def test_a_bad_argument_is_refused_by_name(formula, message):
    with pytest.raises(FormulaError, match=message):
        value(formula)
