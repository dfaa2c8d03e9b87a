"""The keys of the problems with data, found again by SciPy from the sheet or the CSV file alone."""

import io
import math
import re
from contextlib import chdir, redirect_stdout
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from problems.catalogue import slot_for
from problems.problem import load
from problems.seeded_random import Stream
from tests.problems.questions import NUMBER, exactly, near, questions

COUNT = 12


def numbers(text):
    return np.array([float(exactly(each)) for each in re.findall(NUMBER, text)])


def listed(question):
    """The paragraph of the stem that is nothing but values."""
    return numbers(re.search(r"^[\d., ]+$", question.variant.stem, re.MULTILINE)[0])


def table(question):
    """The numbers in each row of the stem's table, under its heading row."""
    return [numbers(row) for row in re.findall(r"^\|.*", question.variant.stem, re.MULTILINE)[2:]]


def read_csv(question, stem):
    (file,) = (each for each in question.variant.files if each.name.startswith(stem))
    assert file.name in question.text
    return np.loadtxt(io.StringIO(file.text), delimiter=",", skiprows=1)


def right_choice(question, name):
    part = next(part for part in question.variant.parts if part.name == name)
    return next(choice.text for choice in part.choices if choice.right)


def level(question, part):
    return question.after("at the", part) / 100


def test_describe_a_sample():
    for q in questions("describe-a-sample", COUNT):
        xs = listed(q)
        expected = [xs.mean(), np.median(xs), xs.std(ddof=1), stats.iqr(xs)]
        assert [q.key[name] for name in ("xbar", "middle", "s", "spread")] == [*map(near, expected)]


def test_read_box_plots():
    for q in questions("read-box-plots", COUNT):
        boxes = {each.label: each.y for each in q.variant.figure("boxes").series}
        heights = {name: y[3] - y[1] for name, y in boxes.items()}
        assert (q.key["middle"], q.key["width"]) == (boxes["South"][2], heights["North"])
        assert q.key["widest"] == max(heights, key=heights.get)


def test_read_a_histogram():
    for q in questions("read-a-histogram", COUNT):
        (bars,) = q.variant.figure("histogram").series
        ends, counts = np.array(bars.x), np.array(bars.y, dtype=int)
        values = np.repeat((ends[1:] + ends[:-1]) / 2, counts)
        assert len(values) == q.after("n =")
        assert q.key["share"] == near((values > q.after("above", "share")).mean())
        assert q.key["upper"] == ends[ends > np.median(values)][0]
        assert q.key["grouped"] == near(values.mean())
        assert right_choice(q, "shape").startswith("Right" if stats.skew(values) > 0 else "Left")


def test_interval_for_a_mean():
    for q in questions("interval-for-a-mean", COUNT):
        xs, confidence = listed(q), q.after("two-sided", "upper") / 100
        upper = stats.ttest_1samp(xs, 0).confidence_interval(confidence).high
        assert [q.key[name] for name in ("xbar", "s", "upper")] == [
            *map(near, (xs.mean(), xs.std(ddof=1), upper))
        ]


def test_interval_for_a_proportion():
    for q in questions("interval-for-a-proportion", COUNT):
        n, k, z = q.after("n ="), q.after("finds that"), q.after("z =")
        outcomes = np.arange(n) < k
        assert q.key["se"] == near(stats.sem(outcomes, ddof=0))
        assert q.key["lower"] == near(outcomes.mean() - z * stats.sem(outcomes, ddof=0))
        assert q.key["margin"] == near(outcomes.mean() - q.key["lower"])
        worst = z * 0.5 / np.sqrt([q.key["size"], q.key["size"] - 1])
        assert worst[0] <= q.after("at most", "size") + 1e-12 < worst[1]


def test_one_sample_t_test():
    for q in questions("one-sample-t-test", COUNT):
        xs, alpha = listed(q), level(q, "verdict")
        result = stats.ttest_1samp(xs, q.after(r"\mu ="))
        expected = [xs.mean(), xs.std(ddof=1), result.statistic, stats.t.isf(alpha / 2, result.df)]
        assert [q.key[name] for name in ("xbar", "s", "t", "critical")] == [*map(near, expected)]
        assert right_choice(q, "verdict").startswith("Reject") == (result.pvalue < alpha)


def test_two_sample_t_test():
    for q in questions("two-sample-t-test", COUNT):
        old, new = map(numbers, re.findall(r"^- .*\): (.*)", q.variant.stem, re.MULTILINE))
        result = stats.ttest_ind(old, new, alternative="greater")
        assert q.key["difference"] == near(old.mean() - new.mean())
        residuals = np.concatenate([old - old.mean(), new - new.mean()])
        assert q.key["pooled"] == near(residuals.std(ddof=2))
        assert q.key["t"] == near(result.statistic)
        significant = result.pvalue < level(q, "verdict")
        assert right_choice(q, "verdict").startswith("There is evidence") == significant


def test_two_way_table():
    for q in questions("two-way-table", COUNT):
        counts = np.array(table(q))[:2, :3]
        result = stats.chi2_contingency(counts)
        assert q.key["share"] == near(counts[0, 0] / counts[:, 0].sum())
        assert q.key["expected"] == near(result.expected_freq[0, 0])
        assert q.key["statistic"] == near(result.statistic)
        significant = result.pvalue < level(q, "verdict")
        assert right_choice(q, "verdict").startswith("There is evidence") == significant


def test_one_way_anova():
    for q in questions("one-way-anova", COUNT):
        values = np.array(table(q))
        result, within = stats.f_oneway(*values.T), len(values) * values.var(axis=0).sum()
        assert q.key["within"] == near(within)
        assert q.key["between"] == near(values.size * values.var() - within)
        assert q.key["F"] == near(result.statistic)
        significant = result.pvalue < level(q, "verdict")
        assert right_choice(q, "verdict").startswith("There is evidence") == significant


def test_correlation():
    for q in questions("correlation", COUNT):
        x, y = (np.array(q.row(name), dtype=float) for name in ("$x$", "$y$"))
        assert q.key["covariance"] == near(np.cov(x, y)[0, 1])
        assert q.key["r"] == near(stats.pearsonr(x, y).statistic)
        assert q.key["rho"] == near(stats.spearmanr(x, y).statistic)


def test_regression_from_a_file():
    for q in questions("regression-from-a-file", COUNT):
        x, y = read_csv(q, "observed").T
        line, covariance = np.polyfit(x, y, 1, cov=True)
        assert (q.key["slope"], q.key["intercept"]) == tuple(map(near, line))
        assert q.key["predicted"] == near(np.polyval(line, q.after("x =", "predicted")))
        assert q.key["explained"] == near(np.polyval(line, x).var() / y.var())
        assert q.key["se"] == near(math.sqrt(covariance[0, 0]))


def test_read_a_model_summary():
    for q in questions("read-a-model-summary", COUNT):
        estimates, errors = np.array(table(q)).T
        names = re.findall(r"^\| (\w+) \| [−\d]", q.variant.stem, re.MULTILINE)
        law = stats.t(q.after("n =") - len(estimates))
        assert q.key["t"] == near(estimates[1] / errors[1])
        assert q.key["upper"] == near(estimates[2] + law.isf(0.025) * errors[2])
        assert q.key["predicted"] == near(estimates @ [1, *numbers(q.asks["predicted"])])
        p_values = 2 * law.sf(abs(estimates / errors))[1:]
        assert [name for name, p in zip(names, p_values, strict=True) if p > 0.05] == [
            q.key["weak"]
        ]


def test_lab_validation_set():
    for q in questions("lab-validation-set", COUNT):
        first, fresh = (read_csv(q, name)[:, 1:] for name in ("validation", "fresh"))
        assert first.shape == fresh.shape == (q.after("n ="), q.count)
        best, runner_up = np.argsort(first.mean(axis=0))[:2]
        assert first[:, best].sum() < first[:, runner_up].sum()
        se = first.std(ddof=1) / math.sqrt(len(first))
        a_m = stats.norm.expect(lambda x, m=q.count: x * m * stats.norm.cdf(x) ** (m - 1))
        expected = [best + 1, first[:, best].mean(), se, se * a_m, (fresh - first)[:, best].mean()]
        assert list(q.key.values())[:5] == pytest.approx(expected, abs=1e-6)


def test_lab_nested_cv():
    for q in questions("lab-nested-cv", COUNT):
        outer, inner = (read_csv(q, name)[:, 1:] for name in ("outer", "inner"))
        chosen = inner == inner.min(axis=1, keepdims=True)
        assert chosen.sum() == len(outer) == q.after("K =")
        ordinary, nested = outer.mean(axis=0).min(), outer[chosen].mean()
        expected = [ordinary, chosen[0].argmax() + 1, nested, nested - ordinary]
        assert list(q.key.values())[:4] == [*map(near, expected)]


@pytest.mark.parametrize("name", ["lab-validation-set", "lab-nested-cv", "regression-from-a-file"])
def test_a_solutions_python_prints_its_answers(name, tmp_path):
    variant = next(questions(name)).variant
    for file in variant.files:
        (tmp_path / file.name).write_text(file.text, "utf-8")
    code = re.search(r"In Python:\s*```\n(.*?)```", variant.solution, re.DOTALL)[1]
    with chdir(tmp_path), redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    answers = [part.answer for part in variant.parts if part.kind == "number"]
    assert [*map(float, printed.getvalue().split())] == pytest.approx(answers, rel=1e-4)


@pytest.mark.parametrize(
    ("name", "measured", "corner"),
    [
        ("one-sample-t-test", "xs", {"mu": 25, "sigma": 7, "shift": Fraction("-1.1"), "n": 12}),
        ("one-way-anova", "ys", {"mu": 20, "sigma": 6, "effect": 1, "k": 4}),
        ("read-a-model-summary", "predicted", {"b_0": Fraction("40.3"), "x_1": 12, "x_2": 9}),
    ],
)
def test_times_and_costs_are_positive_even_in_the_lowest_draws(name, measured, corner):
    problem, stream = load(slot_for(name)), Stream(name)
    draws = (problem.scope(problem.space.draw(stream) | corner) for _ in range(300))
    assert min(np.min(values[measured]) for values in draws if not problem.unmet(values)) > 0


def test_a_tiny_p_value_is_not_printed_as_zero():
    solutions = [" ".join(q.variant.solution.split()) for q in questions("two-way-table")]
    assert any("p-value is below 0.0001" in text for text in solutions)
    assert not any("p-value is 0.0000" in text for text in solutions)


def test_averaging_each_folds_lowest_score_is_recognised_even_with_a_tie():
    ties = 0
    for q in questions("lab-nested-cv"):
        outer = read_csv(q, "outer")[:, 1:]
        lowest = outer.min(axis=1, keepdims=True)
        ties += (outer == lowest).sum() - len(outer)
        mistakes = {band.mistake: band.value for band in q.variant.parts[0].mistakes}
        assert mistakes["chose-on-test-fold"] == near(lowest.mean())
    assert ties
