"""What the built-in problems say is true, and their solutions can be followed part by part."""

import re
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from problems.catalogue import NAMES, slot_for
from tests.problems.drawn import drawn

every_problem = pytest.mark.parametrize("name", NAMES)


@every_problem
@pytest.mark.parametrize("style", ["number", "choice"])
def test_a_solution_labels_each_part_once_and_in_order(name, style):
    for variant in drawn(name, style, 10) if style == "choice" else drawn(name):
        labels = re.findall(r"\*\*\(([a-z])\)\*\*", variant.solution)
        assert labels == [part.label[-1] for part in variant.parts]


@every_problem
def test_a_solution_lists_choices_as_the_sheet_does(name):
    for variant in drawn(name):
        listed = re.findall(r"^- \*\*\((\w)\) \w+:\*\* \*(.*?)\*", variant.solution, re.MULTILINE)
        choices = [c for part in variant.parts if part.kind == "choice" for c in part.choices]
        assert listed == [(choice.letter, choice.text) for choice in choices]


@every_problem
def test_tau_is_explained_wherever_it_is_used(name):
    variant = drawn(name)[0]
    for part in variant.parts:
        wrong = [*getattr(part, "mistakes", ()), *getattr(part, "choices", ())]
        for text in (variant.solution, part.hint, *(each.feedback for each in wrong)):
            if r"\tau" in text and r"\tau" not in variant.stem + part.ask:
                assert "standard deviation" in " ".join(text.split())


@pytest.mark.parametrize("name", ["two-unequal-normal", "two-correlated", "two-by-difference"])
def test_the_mean_of_the_negative_differences_is_integrated_in_view(name):
    assert r"E[\min(D, 0)] = \int_{-\infty}^{z}" in drawn(name)[0].solution


@pytest.mark.parametrize("name", ["two-discrete", "discrete-ties", "three-discrete"])
def test_a_discrete_mean_is_shown_as_a_sum_that_gives_it(name):
    for variant in drawn(name):
        (line,) = re.findall(r"\$\$E\[\\min.*", variant.solution)
        terms = re.findall(r"([\d.]+) \\times ([\d.]+)", line)
        denominator = int(found[1]) if (found := re.search(r"\\frac\{1\}\{(\d+)\}", line)) else 1
        answers = {part.name: part.answer for part in variant.parts}
        total = sum(float(a) * float(b) for a, b in terms) / denominator
        assert total == pytest.approx(answers["risk"] - answers["o"])


def test_an_observed_winner_is_sometimes_unlucky_and_sometimes_the_best():
    variants = drawn("observed-scores", count=200)
    luck, regret = zip(*((v.parts[1].answer, v.parts[2].answer) for v in variants), strict=True)
    assert min(luck) < 0 < max(luck)
    assert 0.1 < regret.count(0) / len(regret) < 0.5
    assert all(("was unlucky" in v.solution) == (v.parts[1].answer < 0) for v in variants)
    assert "unbiased" in variants[0].stem


def test_reversing_skewed_errors_matters_from_three_models_on_as_the_solution_says():
    def optimism(errors, count):
        outcomes = product(errors.items(), repeat=count)
        return -sum(min(e for e, _ in each) * prod(p for _, p in each) for each in outcomes)

    far_below = {-3: Fraction(1, 4), 1: Fraction(3, 4)}
    far_above = {-error: chance for error, chance in far_below.items()}
    assert optimism(far_below, 2) == optimism(far_above, 2)
    assert all(optimism(far_below, n) > optimism(far_above, n) for n in range(3, 8))
    assert "With only two models" in drawn("skewed-errors")[0].solution


@pytest.mark.parametrize(
    ("name", "overstated"),
    [
        ("spending-the-test-set", "spent, only unused data"),
        ("leaderboard", "The true accuracy is below"),
        ("leaderboard", "That is the true accuracy"),
        ("skewed-errors", "only the lower tail"),
        ("observed-scores", "That is likely"),
        ("observed-scores", "would have seen"),
        # With errors of −4 or +1, the winner's is negative on at most 36% of test sets.
        ("two-discrete", "usually been lucky"),
    ],
)
def test_an_overstatement_is_gone(name, overstated):
    assert overstated not in " ".join(slot_for(name).source.split())
