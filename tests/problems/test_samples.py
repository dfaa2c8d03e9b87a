"""The `[sample]` table."""

import math
import re
import statistics
from fractions import Fraction
from itertools import islice

import pytest
from scipy import stats

from problems.draft import Position
from problems.errors import UserError
from problems.exam.settings import Slot
from problems.formula.evaluate import STREAM, evaluate
from problems.formula.parse import parse
from problems.problem import load
from problems.seeded_random import Stream
from problems.stored_values import from_stored
from tests.problems.written import source, variant, variants


def header(sample, answer="mean(xs)", more=""):
    return f'{more}\n[sample]\nxs = "{sample}"\n[parts.m]\nask = "?"\nanswer = "{answer}"'


def drawn(formula):
    return evaluate(parse(formula), {STREAM: Stream("test")})


def printed(one):
    return [Fraction(text.replace("−", "-")) for text in one.stem.split(", ")]


@pytest.mark.parametrize(
    ("formula", "law"),
    [
        ("rnorm(4000, mean = 3, sd = 2)", stats.norm(3, 2)),
        ("runif(4000, -1, 5)", stats.uniform(-1, 6)),
        ("rexp(4000, rate = 4)", stats.expon(scale=1 / 4)),
        ("rbinom(4000, 1, 0.3)", stats.binom(1, 0.3)),
        ("rbinom(4000, 5000, 0.98)", stats.binom(5000, 0.98)),
        ("rpois(4000, lambda = 2.5)", stats.poisson(2.5)),
        ("rpois(4000, 3000)", stats.poisson(3000)),
        ("sample(c(0, 1, 2), 4000, replace = TRUE, prob = c(1, 2, 1))", stats.binom(2, 0.5)),
    ],
)
def test_a_sample_follows_its_distribution(formula, law):
    values = drawn(formula)
    for cut in law.ppf([0.02, 0.2, 0.5, 0.8, 0.98]):
        share = sum(value <= cut for value in values) / len(values)
        assert share == pytest.approx(law.cdf(cut), abs=3.5 * 0.5 / math.sqrt(len(values)))


def test_sampling_without_replacement_takes_each_value_once():
    assert sorted(drawn("sample(9)")) == list(range(1, 10)) != list(drawn("sample(9)"))
    assert set(drawn("sample(['a', 'b', 'c'], 2, prob = [1, 0, 1])")) == {"a", "c"}


def test_a_list_of_means_is_recycled():
    assert drawn("rnorm(4, [10, 20], 0)") == (10, 20, 10, 20)


def test_a_sample_is_the_normal_quantiles_of_the_standard_librarys_stream():
    stream = Stream("test")
    assert drawn("rnorm(3)") == pytest.approx(stats.norm.ppf([stream.random() for _ in range(3)]))


def test_an_answer_comes_from_the_digits_that_are_printed():
    for one in islice(variants(header("rnorm(6, 0, 3)/7", "1000*sd(xs)"), "<< xs >>"), 5):
        assert one.parts[0].answer == pytest.approx(1000 * statistics.stdev(printed(one)), 1e-12)


def test_working_shows_a_summarys_value_in_decimals():
    text = header("c(1, 2, 4)", "(mean(xs) - dbar)/sd(xs)", "[draw]\ndbar = 1")
    assert variant(text, solution="<< m | working >>").solution == r"\frac{2.3333 - 1}{1.5275}"
    assert r"\bar{d}" in variant(text, solution="<< m | formula >>").solution


def test_one_random_value_is_a_number():
    one = variant(header("round(rnorm(1, 50, 5)) + sample([1, 2], 1)", "2*xs"), "<< xs >>")
    assert one.parts[0].answer == 2 * int(one.stem)


def test_a_stored_sample_outlives_a_change_to_its_formula():
    old = variant(header("round(rnorm(5, 50, 5), 1)"), "<< xs >>")
    mended = load(Slot("mine", source(header("runif(9)", "max(xs)"), "<< xs >>")))
    new = mended.variant(mended.scope(from_stored(old.drawn)), Stream("other"), Position())
    assert (new.stem, new.parts[0].answer) == (old.stem, float(max(printed(old))))


def test_five_thousand_rows_work():
    more = '[let]\nys = "round(2*xs + noise, 1)"'
    text = header('round(runif(5000, 0, 9), 2)"\nnoise = "rnorm(5000)', "cor(xs, ys)", more)
    one = variant(text)
    stored = from_stored(one.drawn)
    ys = [round(2 * x + e, 1) for x, e in zip(stored["xs"], stored["noise"], strict=True)]
    assert one.parts[0].answer == pytest.approx(statistics.correlation(stored["xs"], ys), 1e-4)


@pytest.mark.parametrize(
    ("sample", "answer", "more", "sound"),
    [
        ("rbinom(3, 1, 0.3)", "mean(xs)", "", lambda xs: len(set(xs)) > 1),
        ("rbinom(3, 1, 0.3)", "1", 'require = "1/sd(xs) > 0"', lambda xs: len(set(xs)) > 1),
        ("rbinom(4, 3, 0.5)", "1/(xs[0] - xs[1])", "", lambda xs: xs[0] != xs[1]),
        ("rbinom(4, 3, 0.5)", "which.min(xs)", "", lambda xs: xs.count(min(xs)) == 1),
        ("rpois(3, 2)", "mean(xs[xs > 3])", "", lambda xs: max(xs) > 3),
        ("rpois(4, 2)", "where(seq(4), xs == max(xs))[0]", "", lambda xs: xs.count(max(xs)) == 1),
    ],
)
def test_a_degenerate_sample_is_drawn_again(sample, answer, more, sound):
    found = [*map(printed, islice(variants(header(sample, answer, more), "<< xs >>"), 30))]
    assert found
    assert all(map(sound, found))


def test_a_p_value_on_the_boundary_is_drawn_again():
    text = header("runif(1, 1.85, 2.05)", "pt(-xs, 9) < 0.04")
    values = [float(printed(one)[0]) for one in islice(variants(text, "<< xs >>"), 60)]
    assert min(abs(stats.t.sf(values, 9) - 0.04)) > 0.0007


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (header("rnorm(10^9)"), r"line 5 \(sample.xs\): the n of rnorm\(\) must be .* 20,000"),
        (header("rnorm(5, 0, -1)"), r"line 5 \(sample.xs\): rnorm\(\) needs an sd of 0 or more"),
        (header("sample(3, 4)"), r"line 5 .*sample\(\) needs replace = TRUE"),
        (header("rbinom(5, 10, 2)"), r"line 5 .*rbinom\(\) needs prob from 0 to 1"),
        (header("rnorm(5, sigma = 1)"), r"line 5 .*no argument 'sigma'"),
        (header("rnorm(5, m)", "2"), r"line 5 .*cannot rest on the part 'm'"),
        (header("rnorm(5)", "mean(rnorm(5))"), r"line 8 .*Move it to \[sample\]"),
        (header("rbinom(2, 1, 1)"), r"line 5 .*every sample is degenerate"),
    ],
)
def test_a_bad_sample_is_refused_by_name_and_line(text, message, monkeypatch):
    monkeypatch.setattr("problems.drawing.MAX_DRAWS", 50)
    with pytest.raises(UserError) as raised:
        variant(text)
    assert re.search(message, str(raised.value))
