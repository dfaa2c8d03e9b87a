"""The page's simulation and explorer, against the solver and published values."""

import math
from itertools import islice

import pytest

from problems.catalogue import slot_for
from problems.course import lessons
from problems.drawing import fresh_variants
from problems.lesson import filled
from templates import practice
from templates.practice.simulation import score_scale, simulation
from tests.templates.practice.student import choose, press, reveal, settled, with_modules

SLOT = slot_for("two-equal-normal")
SEEDED = "let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647"
DRAW = """({model, exact}) => {
    const winners = new modules["simulations/winners.js"].Winners(model, exact);
    winners.draw(3000);
    const {score, risk} = winners.tallies;
    return {score: [score.mean, score.error], risk: [risk.mean, risk.error]};
}"""
MODELS = [
    {"risks": ["0.5", "0.7"], "sd": ["0.1"]},
    {"risks": ["10", "11"], "sd": ["2", "3"], "rho": "-0.8"},
    {"risks": ["10", "10.5", "12", "13"], "sd": ["1", "2", "3", "1"]},
    {"risks": ["80"], "count": 3, "sd": ["1", "2", "9"]},
    {"risks": ["80"], "count": 20, "sd": ["5"], "rho": "0.64"},
    {"risks": ["80"], "count": 10**9, "sd": ["5"], "rho": "0.3"},
    {"risks": ["80"], "count": 50, "sd": ["0"]},
    {"risks": ["0.3", "0.1"], "errors": ["-0.1", "0.1"], "ties": "split"},
    {"risks": ["0.3", "0.1"], "errors": ["-0.1", "0.1"], "ties": "first"},
    {"risks": ["30", "31", "33"], "errors": ["-3", "0", "1"], "probs": ["1/6", "1/3", "1/2"]},
    {"risks": ["500"], "count": 60, "errors": ["-99", "1"], "probs": ["1/100", "99/100"]},
]


@pytest.fixture
def page(visit):
    return visit({"page": with_modules(practice.page([SLOT], "1"))}, SEEDED)


def test_simulated_means_are_the_solvers_for_every_kind_of_model(page):
    ends = [model for lesson in lessons() for model in filled(lesson).models[-1:]]
    for model in [*MODELS, *ends]:
        sent = simulation(model)
        for name, (mean, error) in page.evaluate(DRAW, sent).items():
            assert abs(mean - sent["exact"][name]) <= 4 * error + 1e-9, (model, name)


def figures(view, row):
    cells = view.get_by_role("row", name=row).get_by_role("cell").all_inner_texts()
    return [float(each.replace("−", "-")) for cell in cells for each in cell.split("±")]


def simulated(visit, name):
    """A problem's page after 5,000 test sets, and its variant."""
    slot = slot_for(name)
    page = visit({"page": practice.page([slot], "1")}, SEEDED, reduced_motion="reduce")
    reveal(page, "See the curse")
    press(page, "Draw 5,000")
    page.get_by_text("After 5,000").wait_for()
    return page, next(fresh_variants(slot, "1"))


def test_a_simulation_shows_its_sampling_error_and_meets_the_answer_within_it(visit):
    page, variant = simulated(visit, "two-equal-normal")
    mean, error, exact = figures(page, "Optimism")
    assert exact == pytest.approx(variant.parts[1].answer, rel=0.005)
    assert abs(mean - exact) <= 4 * error
    # The lower of two normals has variance τ²(1 − 1/π).
    spread = float(variant.model["sd"][0]) * math.sqrt(1 - 1 / math.pi)
    assert error == pytest.approx(spread / math.sqrt(5000), abs=0.01)


def test_a_leaderboard_is_simulated_in_accuracy_with_the_highest_winning(visit):
    page, variant = simulated(visit, "leaderboard")
    optimism, accuracy = (part.answer for part in variant.parts[:2])
    assert page.get_by_text("The highest wins").is_visible()
    assert figures(page, "Its true value")[2] == pytest.approx(accuracy, abs=0.01)
    assert figures(page, "Winner's score")[2] == pytest.approx(accuracy + optimism, abs=0.01)


@pytest.mark.parametrize(
    ("name", "scale"),
    [("find-spread", "luck"), ("correct-a-score", "lowest"), ("leaderboard", "highest")],
)
def test_a_problems_scale_is_found_in_either_style(name, scale):
    for style in ("number", "choice"):
        variants = list(islice(fresh_variants(slot_for(name), "1", style=style), 5))
        assert score_scale(variants)["name"] == scale


def test_a_large_field_is_shown_by_a_labelled_fair_sample_that_stays_on_the_chart(page):
    choose(page, "Explore").get_by_role("slider", name="Candidates").press("End")
    assert "the winner, and 39 others of 1,000,000" in page.text_content("main")
    chart = page.locator("[data-is=chart]:visible")
    dots = chart.locator(".loser").evaluate_all("all => all.map(dot => dot.cx.baseVal.value)")
    truth = chart.locator("[data-is=risk-rule]").evaluate("rule => rule.getCTM().e")
    assert 0 < min(dots) < max(dots) < chart.bounding_box()["width"]
    assert 10 <= sum(dot > truth for dot in dots) <= 30


def test_spending_a_test_set_ends_with_reruns_that_agree_with_the_formula(visit):
    html = practice.page([SLOT], "1", lessons()[:1])
    page = choose(visit({"page": html}, SEEDED, reduced_motion="reduce"), "Spend a test set")
    assert page.get_by_role("button", name="Keep the best").is_disabled()
    for _ in range(9):
        press(page, "Try another idea")
    press(page, "Try 10 more")
    press(page, "Keep the best")
    assert "truly" not in page.inner_text("main")
    page.get_by_role("slider", name="your guess").fill("17.5")
    press(page, "Test on fresh data")
    assert "17.5%" in page.inner_text("main")
    press(page, "Rerun it 1,000 times")
    settled(page).get_by_text("1,000 reruns").wait_for()
    for row, formula in (("Best score", 16.27), ("Fresh score", 20)):  # 20 − 2 × 1.8675
        mean, error, exact = figures(page, row)
        assert exact == formula
        assert abs(mean - exact) <= 4 * error < 0.3


def test_the_explorer_follows_its_sliders(page):
    choose(page, "Explore")
    assert figures(page, "Expected maximum") + figures(page, "ratio") == [1.5388, 0.72]
    page.get_by_role("slider", name="Candidates").press("End")
    page.get_by_role("slider", name="Spread").fill("10")
    page.get_by_role("slider", name="Correlation").fill("0.64")
    assert page.inner_text("[data-is=optimism]") == "29.177"  # 10 × 0.6 × 4.86290
    page.get_by_role("slider", name="Candidates").press("Home")
    assert page.inner_text("[data-is=optimism]") == "0.000"
