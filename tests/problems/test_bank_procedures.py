"""The keys of the problems on practice and remedies, against a simulation of what each describes.

Every simulation starts from the numbers on the sheet, and uses none of the problem's formulas.
"""

import math

import numpy as np
import pytest
from scipy import integrate, stats

from problems.formula.evaluate import evaluate
from problems.formula.parse import parse
from tests.problems.questions import questions

COUNT, RUNS = 3, 40_000


@pytest.fixture
def rng():
    return np.random.default_rng(20)


def average(results):
    """Their mean, to within four and a half standard errors."""
    return pytest.approx(np.mean(results), abs=4.5 * stats.sem(np.ravel(results)) + 1e-9)


def at_lowest(scores, values):
    return np.take_along_axis(values, scores.argmin(axis=-1)[..., None], -1)[..., 0]


def formula(question, name, **symbols):
    return float(evaluate(parse(question.key[name]), symbols))


def test_shrink_the_winner(rng):
    for q in questions("shrink-the-winner", COUNT):
        mu = q.after(r"\mu =")
        risks = rng.normal(mu, q.after(r"\sigma ="), (RUNS, q.count))
        scores = risks + rng.normal(0, q.after(r"\tau ="), risks.shape)
        lowest, selected = scores.min(axis=1), at_lowest(scores, risks)
        assert q.key["w"] == pytest.approx(risks.var() / scores.var(), rel=0.02)
        assert q.key["o"] == average(selected - lowest)
        line = np.polyfit(lowest, selected, 1)
        assert q.key["shrunk"] == pytest.approx(
            np.polyval(line, q.after("to be", "shrunk")), abs=0.3
        )
        assert average(mu + q.key["w"] * (lowest - mu) - selected) == 0


def test_winner_interval(rng):
    for q in questions("winner-interval", COUNT):
        tau, z = q.after(r"\tau ="), q.after(r"\pm\,")
        errors = rng.normal(0, tau, (RUNS, q.count)).min(axis=1)
        assert q.key["upper"] == pytest.approx(q.after("score is", "upper") + z * tau)
        assert q.key["low"] == average(errors + z * tau < 0)
        assert q.key["cover"] == average(abs(errors) <= z * tau)


def test_best_accuracy(rng):
    for q in questions("best-accuracy", COUNT):
        n, p = int(q.after("n =")), q.after("p =")
        best = rng.binomial(n, p, (RUNS, q.count)).max(axis=1) / n
        assert q.key["perfect"] == average(best == 1)
        assert (q.key["best"], q.key["o"]) == (average(best), average(best - p))


def test_nested_cross_validation(rng):
    for q in questions("nested-cross-validation", COUNT):
        shape = (RUNS // 10, int(q.after("K =")), q.count)
        folds = rng.normal(q.after("(MSE) of"), q.after(r"\sigma ="), shape)
        other_folds = folds.sum(axis=1, keepdims=True) - folds
        assert q.key["tau"] == pytest.approx(folds.mean(axis=1).std(), rel=0.02)
        assert q.key["m"] == average(folds.mean(axis=1).min(axis=1))
        assert q.key["nested"] == average(at_lowest(other_folds, folds).mean(axis=1))


def test_significant_ab_test(rng):
    for q in questions("significant-ab-test", COUNT):
        effect, error = q.after(r"\delta ="), q.after("$s =")
        estimates = rng.normal(effect, error, 10 * RUNS)
        wins = estimates > 1.96 * error
        assert q.key["power"] == average(wins)
        assert q.key["estimate"] == average(estimates[wins])
        assert q.key["ratio"] == average(estimates[wins] / effect)


def test_best_backtest(rng):
    for q in questions("best-backtest", COUNT):
        ratios = rng.normal(0, q.after("Y =") ** -0.5, (RUNS, q.count))
        as_good = ratios >= q.after("highest is")
        assert q.key["best"] == average(ratios.max(axis=1))
        assert (q.key["naive"], q.key["adjusted"]) == (average(as_good), average(as_good.any(1)))


def test_adaptive_reuse(rng):
    for q in questions("adaptive-reuse", COUNT):
        n, k = int(q.after("n =")), int(q.after("k ="))
        right = rng.integers(2, size=(300, k, n), dtype=bool)
        flipped = right ^ (right.mean(axis=2, keepdims=True) < 0.5)
        assert q.key["split"] == average(right[..., 1:].sum(axis=2) == n // 2)
        assert q.key["q"] == average(flipped.mean(axis=2))
        assert q.key["vote"] == average((flipped.mean(axis=1) > 0.5).mean(axis=1))


def test_bootstrap_correction(rng):
    for q in questions("bootstrap-correction", COUNT):
        risk, tau = q.after("Every true MSE is"), q.after(r"\tau =")
        scores = rng.normal(risk, tau, (RUNS, q.count))
        simulated = rng.normal(scores, tau)
        records = at_lowest(simulated, scores - simulated)
        assert q.key["spread"] == pytest.approx(simulated.std(), rel=0.01)
        assert q.key["estimate"] == average(records)
        assert q.key["corrected"] == average(scores.min(axis=1) + records)


def test_one_standard_error(rng):
    for q in questions("one-standard-error", COUNT):
        risks, tau = np.array([q.after("of C is"), q.after("of S is")]), q.after(r"\tau =")
        scores = rng.normal(risks, tau, (5 * RUNS, 2))
        simple = (scores[:, 1] <= scores[:, 0] + tau).astype(int)
        assert (q.key["p"], q.key["risk"]) == (average(simple), average(risks[simple]))
        assert q.key["o"] == average(risks[simple] - scores[np.arange(len(scores)), simple])


def test_private_leaderboard(rng):
    for q in questions("private-leaderboard", COUNT):
        truth = rng.normal(0, q.after(r"\sigma ="), (RUNS // 20, int(q.after("has"))))
        one, other = np.triu_indices(truth.shape[1], 1)
        boards = (rng.normal(truth, q.after(r"\tau =")) for _ in range(2))
        public, private = (board[:, one] - board[:, other] for board in boards)
        assert q.key["r"] == pytest.approx(np.corrcoef(public.flat, private.flat)[0, 1], abs=0.02)
        assert q.key["keep"] == average((public * private > 0).mean(axis=1))
        assert q.key["swaps"] == average((public * private < 0).sum(axis=1))
        slope = (public * private).sum() / (public**2).sum()
        assert q.key["later"] / q.after("by", "later") == pytest.approx(slope, abs=0.02)


def test_integral_for_maximum(rng):
    for q in questions("integral-for-maximum", COUNT):
        largest, at = rng.normal(size=(RUNS, q.count)).max(axis=1), q.after("at $x =", "g")
        area = integrate.quad(lambda x, q=q: formula(q, "density", x=x), -8, 1.5)[0]
        assert formula(q, "cdf", x=1.5) == average(largest <= 1.5) == area
        assert q.key["g"] == pytest.approx(at * formula(q, "density", x=at))
        total = float(sum(q.row("$x f(x)$"))) + q.key["g"]
        assert q.key["o"] == pytest.approx(q.after("deviation") * total / 2)
        assert total / 2 == average(largest)


def test_lower_bound(rng):
    for q in questions("lower-bound", COUNT):
        count, level = int(q.after("M =", "chance")), q.after(r"\ge", "chance")
        largest = rng.normal(size=(RUNS // 4, count)).max(axis=1)
        assert q.key["chance"] == average(largest >= level)
        assert q.key["least"] == average(level * (largest >= level))
        assert q.key["least"] < largest.mean()
        x = q.after("x =", "expected") * math.sqrt(2 * math.log(77))
        assert formula(q, "expected", M=77) == pytest.approx(77 * math.exp(-x * x / 2))


def test_the_tail_bound_that_lower_bound_quotes_holds():
    x = np.linspace(1, 30, 300)
    assert all(stats.norm.sf(x) >= np.exp(-x * x / 2) / (6 * x))


def test_derive_unequal(rng):
    for q in questions("derive-unequal", COUNT):
        risks, s = np.array([q.after("R_A ="), q.after("R_B =")]), q.after("s =", "value")
        scores = rng.normal(risks, [0.6 * s, 0.8 * s], (5 * RUNS, 2))
        difference = scores[:, 0] - scores[:, 1]
        assert formula(q, "p", s=s) == average(difference < 0)
        assert formula(q, "tail", s=s) == average(np.minimum(difference, 0))
        assert formula(q, "o", s=s) == average(risks[scores.argmin(axis=1)] - scores.min(axis=1))
