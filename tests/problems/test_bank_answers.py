"""The bank's keys, reached without its formulas, from the numbers that the worksheet prints."""

import math
import re
from itertools import product
from statistics import NormalDist

import numpy as np
import pytest
import sympy as sp

from grader.marking.variant_marks import mark_variant
from problems.catalogue import NAMES
from problems.exam.settings import Credits
from problems.solver import solve
from tests.problems.drawn import drawn
from tests.problems.questions import exactly, near, questions
from tests.problems.solver.references import enumerated

NORMAL = NormalDist()


def optimism(count, sd, rho=0):
    options = {"risks": ["0"], "count": int(count), "sd": [str(sd)], "rho": str(rho)}
    return solve(options).optimism.value


@pytest.mark.parametrize("name", NAMES)
def test_a_key_that_names_a_quantity_agrees_with_the_solver(name):
    for variant in drawn(name)[:10]:
        for part in variant.parts:
            if quantity := getattr(part, "quantity", None):
                assert part.answer == near(solve(variant.model).quantities[quantity].value)


def test_the_saving_and_the_spread_of_a_difference_match_a_simulation():
    z, w = np.random.default_rng(1).standard_normal((2, 400_000))
    for q in questions("two-by-difference", 5):
        a = q.after("R_A =") + math.sqrt(q.after("A has variance")) * z
        b = q.after("R_B =") + math.sqrt(q.after("B has variance")) * w
        assert q.key["saving"] == pytest.approx(np.minimum(a - b, 0).mean(), abs=0.06)
    for q in questions("two-correlated", 5):
        rho = q.after(r"\rho =")
        a, b = q.after(r"\tau_A =") * z, q.after(r"\tau_B =") * (rho * z + (1 - rho**2) ** 0.5 * w)
        assert q.key["s"] == pytest.approx(np.std(a - b), rel=0.005)


def test_ties_match_a_list_of_outcomes_and_the_rule_changes_what_the_key_says():
    changed = {"model B is selected": "p_selected[1]", "fresh": "expected_selected_risk"}
    changed |= {"true MSE of the selected": "expected_selected_risk", "optimism": "optimism"}
    changed |= {"expected value of the reported": "expected_min", "minus the best": "gap_to_best"}
    for q in questions("discrete-ties"):
        a, b, errors = int(q.after("R_A =")), int(q.after("R_B =")), q.row("Error")
        probs = q.row("Probability")
        pairs = product(zip(errors, probs, strict=True), repeat=2)
        assert q.key["tie"] == near(sum(p * r for (x, p), (y, r) in pairs if a + x == b + y))
        stated = enumerated([a, b], errors, probs, "split" if "coin" in q.text else "first")
        assert q.key["p"] == near(stated["p_selected[0]"])
        other = enumerated([b, a], errors, probs, "first")
        other["p_selected[1]"] = other["p_selected[0]"]
        for choice, words in product(q.variant.parts[-1].choices, changed):
            if words in choice.text:
                assert choice.right == (stated[changed[words]] != other[changed[words]])


@pytest.mark.parametrize(
    ("name", "names"), [("many-discrete", ["low", "middle", "high"]), ("skewed-errors", ["low"])]
)
def test_the_distribution_of_the_smallest_error_matches_a_list_of_outcomes(name, names):
    for q in questions(name, 5):
        table = dict(zip(q.row("Error"), q.row("Probability"), strict=True))
        chances = dict.fromkeys(table, 0)
        for outcome in product(table, repeat=q.variant.model["count"]):
            chances[min(outcome)] += math.prod(map(table.get, outcome))
        for part, chance in zip(names, chances.values(), strict=False):
            assert q.key[part] == near(chance)


def test_mirrored_and_normal_errors_have_the_solvers_optimism():
    for q in questions("skewed-errors"):
        errors, probs = q.row("Error"), q.row("Probability")
        mirrored = q.variant.model | {"errors": [str(-error) for error in errors]}
        assert q.key["mirror"] == near(solve(mirrored).optimism.value)
        variance = sum(p * error**2 for error, p in zip(errors, probs, strict=True))
        assert q.key["normal"] == near(optimism(q.count, math.sqrt(variance)))


def test_a_lucky_score_has_the_chance_found_by_trying_one_model_after_another():
    for q in questions("lucky-score"):
        one = NormalDist(q.after("(MSE) of"), q.sd).cdf(q.after("A score of"))
        chances = [0.0]
        while chances[-1] < q.after("at least", "enough"):
            chances.append(chances[-1] + (1 - chances[-1]) * one)
        expected = {"one": one, "any": chances[q.count], "enough": len(chances) - 1}
        assert q.key == pytest.approx(expected)


def test_the_bound_is_set_against_the_solvers_optimism():
    for q in questions("many-normal"):
        assert math.exp((q.key["bound"] / q.sd) ** 2 / 2) == near(q.count)
    for q in questions("slow-growth"):
        sd = math.sqrt(q.after(r"\tau^2 ="))
        exact, bound = optimism(q.count, sd), sd * math.sqrt(math.log(q.count**2))
        assert (q.key["ratio"], q.key["excess"]) == (near(exact / bound), near(bound - exact))


def test_the_chance_that_a_maximum_passes_a_threshold_matches_a_simulation():
    for q in questions("slow-growth", 4):
        largest = np.random.default_rng(2).standard_normal((30_000, q.count)).max(axis=1)
        reached = np.mean(largest >= q.after(r"\ge", "reach"))
        assert q.key["reach"] == pytest.approx(reached, abs=0.01)


def test_values_read_from_the_plotted_points_are_the_keys():
    for q in questions("reading-the-curve"):
        (curve,) = q.variant.figures[0].series
        counts = q.after("goes from", "more"), q.after(" to", "more")
        first, second = np.interp(np.log(counts), np.log(curve.x), curve.y)
        read = {"m": first, "o": curve.y[0] - first, "more": first - second}
        assert {name: q.key[name] for name in read} == pytest.approx(read, abs=0.05)


def test_shared_noise_gives_the_correlation_of_simulated_scores():
    w, u, v = np.random.default_rng(3).standard_normal((3, 200_000))
    for q in questions("shared-noise", 5):
        shared, own = (math.sqrt(q.after(f"{term}$ has variance")) for term in ("W", "U_j"))
        found = np.corrcoef(shared * w + own * u, shared * w + own * v)[0, 1]
        assert q.key["rho"] == pytest.approx(found, abs=0.008)


def test_the_concept_problems_numbers_follow_from_what_is_printed():
    for q in questions("observed-scores"):
        risks = q.row("True MSE (auditor only)")
        score, risk = min(zip(q.row("Test score"), risks, strict=True))
        assert (q.key["luck"], q.key["regret"]) == (near(risk - score), near(risk - min(risks)))
    for q in questions("spending-the-test-set"):
        weights = q.row("Probability of being selected")
        assert sum(weights) == 1
        assert q.key["fresh"] == near(np.dot(q.row("True MSE"), weights))
    for q in questions("three-levels"):
        low, middle, high = sorted(map(float, re.findall(r"\d+\.\d\d", q.text)))
        assert (q.key["o"], q.key["gap"]) == (near(high - low), near(low - middle))


def test_errors_that_are_not_normal_match_a_simulation():
    rng = np.random.default_rng(4)
    for q in questions("when-formulas-apply", 8):
        shape = (20_000, q.count)
        unit = rng.uniform(-1, 1, shape) if "uniform" in q.text else rng.exponential(1, shape) - 1
        errors = q.after(r"\varepsilon_j =") * unit
        assert q.key["actual"] == pytest.approx(-errors.min(axis=1).mean(), rel=0.01)
        assert q.key["predicted"] == pytest.approx(optimism(q.count, errors.std()), rel=0.01)


def formula(q, part, **symbols):
    return sp.sympify(q.key[part], locals=symbols)


def test_the_two_model_formulas_are_those_that_sympy_integrates():
    x, s, sigma, risk = sp.symbols("x s sigma R", positive=True)
    density = sp.exp(-(x**2) / (2 * s**2)) / (s * sp.sqrt(2 * sp.pi))
    distance = 2 * sp.integrate(x * density, (x, 0, sp.oo))
    for q in questions("derive-two-equal", 5):
        n = int(q.after("data from"))
        spread = sp.sqrt(2 * n * (sigma / n) ** 2)  # 2n independent terms, each with weight 1/n
        assert formula(q, "s", sigma=sigma) == spread
        assert formula(q, "distance", sigma=sigma) == distance.subs(s, spread)
        at = {risk: 100, sigma: 7}
        options = {"risks": ["100", "100"], "sd": [str(7 / math.sqrt(n))]}
        lower = formula(q, "lower", sigma=sigma, R=risk).subs(at)
        assert float(lower) == near(solve(options).expected_min.value)


def test_the_correlated_formulas_give_the_stated_moments_and_the_solvers_minimum():
    for q in questions("derive-correlated", 5):
        b, c = formula(q, "shared"), formula(q, "own")
        assert float(sp.expand(b**2 + c**2)) == near(q.sd**2)
        assert sp.simplify(b**2 / (b**2 + c**2)) == sp.Symbol("rho")
        lowest = formula(q, "lowest").subs({"rho": 0.3, "a_M": optimism(7, 1)})
        assert float(lowest) == near(q.after("(MSE) of") - optimism(7, q.sd, 0.3))


def test_the_bound_and_its_best_t_are_those_that_sympy_derives():
    t, log_m = sp.symbols("t L", positive=True)
    for q in questions("derive-bound", 3):
        generating = sp.exp(sp.Rational(str(q.after("variance"))) * t**2 / 2)
        bound = sp.log(sp.exp(log_m) * generating) / t
        (best,) = sp.solve(bound.diff(t), t)
        least = bound.subs(t, best)
        for part, expected in {"bound": bound, "best": best, "least": least}.items():
            assert sp.simplify(formula(q, part, t=t, M=sp.exp(log_m)) - expected) == 0
        assert q.key["value"] == near(least.subs(log_m, math.log(q.after("M =", "value"))))


def test_a_corrected_score_leads_forwards_to_the_score_that_was_seen():
    for q in questions("correct-a-score"):
        assert q.key["corrected"] - optimism(q.count, q.sd) == near(q.after("it is"))
        assert q.key["edge"] + q.after("scored", "edge") == near(q.key["corrected"])
    for q in questions("leaderboard"):
        sd, larger = q.after("deviation of"), q.after("will have", "record")
        assert q.key["accuracy"] + optimism(q.count, sd) == near(q.after("top score is"))
        assert q.key["accuracy"] + optimism(larger, sd) == near(q.key["record"])


def test_the_spread_and_the_correlation_use_up_the_budget_exactly():
    for q in questions("find-spread"):
        budget = near(q.after("at most"))
        assert (optimism(q.count, q.key["tau"]), optimism(2, q.key["pair"])) == (budget, budget)
    for q in questions("find-correlation"):
        assert optimism(q.count, q.sd) == near(q.key["independent"])
        assert optimism(q.count, q.sd, q.key["rho"]) == near(q.after("at most"))


def test_one_more_model_than_the_largest_search_breaks_the_budget():
    for q in questions("largest-search"):
        most, safe = q.key["M"], q.key["safe"]
        assert optimism(most, q.sd) < q.after("at most", "M") < optimism(most + 1, q.sd)
        within, beyond = (q.sd * math.sqrt(2 * math.log(count)) for count in (safe, safe + 1))
        assert within < q.after("limit of", "safe") < beyond


def test_one_case_fewer_than_the_smallest_test_set_breaks_the_budget():
    for q in questions("test-set-size"):
        sd = q.after("deviation")
        for part, rho in {"size": 0, "correlated": q.after("correlation", "correlated")}.items():
            sizes = q.key[part], q.key[part] - 1
            within, beyond = (optimism(q.count, sd / math.sqrt(n), rho) for n in sizes)
            assert within < q.after("at most", part) < beyond


def cdf(z):
    return round(NORMAL.cdf(round(z, 2)), 4)


def density(z):
    return round(NORMAL.pdf(round(z, 2)), 4)


def a(count):
    return round(optimism(count, 1), 4)


def two_by_difference(q):
    r_a, r_b = q.after("R_A ="), q.after("R_B =")
    s = round(math.sqrt(q.after("A has variance") + q.after("B has variance")), 3)
    p, o = cdf((r_b - r_a) / s), s * density((r_b - r_a) / s)
    risk = r_a * p + r_b * (1 - p)
    return {"saving": risk - o - r_b, "m": risk - o, "regret": risk - min(r_a, r_b), "o": o}


def two_correlated(q):
    r_a, r_b, x, y = map(q.after, ("R_A =", "R_B =", r"\tau_A =", r"\tau_B ="))
    s = round(math.sqrt(x * x + y * y - 2 * q.after(r"\rho =") * x * y), 3)
    p, o = cdf((r_b - r_a) / s), s * density((r_b - r_a) / s)
    return {"s": s, "p": p, "o": o, "m": r_a * p + r_b * (1 - p) - o}


def lucky_score(q):
    miss = cdf((q.after("(MSE) of") - q.after("A score of")) / q.sd)
    crossing = math.log(1 - q.after("at least", "enough")) / math.log(miss)
    return {"one": 1 - miss, "any": 1 - miss**q.count, "enough": math.ceil(crossing)}


def slow_growth(q):
    bound = round(math.sqrt(2 * math.log(q.count)), 4)
    return {
        "ratio": a(q.count) / bound,
        "excess": math.sqrt(q.after(r"\tau^2 =")) * (bound - a(q.count)),
        "reach": 1 - cdf(q.after(r"\ge", "reach")) ** q.count,
    }


def find_correlation(q):
    kept = round(q.after("at most") / (q.sd * a(q.count)), 4)
    return {"independent": q.sd * a(q.count), "rho": 1 - kept**2}


def size_of_test_set(q):
    sd = q.after("deviation")
    affordable = round(q.after("at most", "size") / a(q.count), 3)
    size = math.ceil((sd / affordable) ** 2)
    rho = exactly(str(q.after("correlation", "correlated")))
    return {
        "o": sd / round(math.sqrt(q.after("test set of", "o")), 3) * round(a(q.count), 3),
        "size": size,
        "correlated": math.ceil(size * (1 - rho)),
    }


def one_test_score(q):
    score = float(sum(miss**2 for miss in q.row("Miss"))) / 4
    return {
        "score": score,
        "error": score - q.after("(MSE) is"),
        "tau": q.after("deviation") / math.sqrt(q.after("test set of", "tau")),
    }


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("one-test-score", one_test_score),
        ("two-by-difference", two_by_difference),
        ("two-correlated", two_correlated),
        ("lucky-score", lucky_score),
        ("slow-growth", slow_growth),
        ("find-correlation", find_correlation),
        ("test-set-size", size_of_test_set),
    ],
)
def test_a_student_who_reads_the_tables_and_rounds_along_the_way_is_right(name, student):
    for q in questions(name):
        found = student(q)
        asked = [part for part in q.variant.parts if part.name in found]
        typed = {part.label: f"{found[part.name]:.{part.places}f}" for part in asked}
        marks = mark_variant(q.variant, typed, Credits())
        assert {mark.verdict for mark in marks if mark.label in typed} == {"correct"}
