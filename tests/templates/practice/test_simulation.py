"""The page's simulation and explorer, against the solver and published values."""

import math

import msgspec
import pytest

from problems.catalogue import slot_for
from problems.drawing import fresh_variants
from templates import practice
from templates.practice import data
from tests.templates.practice.student import choose, press, with_modules

SLOT = slot_for("two-equal-normal")
DRAWS = 6000
SEEDED = "let state = 1; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647"
DRAW = f"""model => Array.from({{length: {DRAWS}}}, () =>
    modules.sample.drawTestSet(model, Math.random).winner)"""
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
    variant = next(fresh_variants(SLOT, "1"))
    for model in MODELS:
        sent = data.simulation(msgspec.structs.replace(variant, model=model))
        winners = page.evaluate(DRAW, sent["model"])
        for name, exact in sent["exact"].items():
            errors = [winner[name] - exact for winner in winners]
            standard_error = math.hypot(*errors) / DRAWS
            assert abs(sum(errors) / DRAWS) <= 4 * standard_error + 1e-9, (model, name)


def figures(view, row):
    cells = view.get_by_role("row", name=row).get_by_role("cell").all_inner_texts()
    return list(map(float, cells))


def test_a_problems_simulation_closes_in_on_its_own_answer(page):
    optimism = next(p for p in next(fresh_variants(SLOT, "1")).parts if p.quantity == "optimism")
    page.get_by_text("See the curse").click()
    press(page, "Draw 5,000")
    page.get_by_text("After 5,000").wait_for()
    simulated, exact = figures(page, "Optimism")
    assert exact == pytest.approx(optimism.answer, rel=0.005)
    assert simulated == pytest.approx(exact, rel=0.1)


def test_the_explorer_follows_its_sliders(page):
    choose(page, "Explore")
    assert figures(page, "Expected maximum") + figures(page, "ratio") == [1.5388, 0.72]
    page.get_by_role("slider", name="Candidates").press("End")
    page.get_by_role("slider", name="Spread").fill("10")
    page.get_by_role("slider", name="Correlation").fill("0.64")
    assert page.inner_text("[data-is=optimism]") == "29.177"  # 10 × 0.6 × 4.86290
    page.get_by_role("slider", name="Candidates").press("Home")
    assert page.inner_text("[data-is=optimism]") == "0.000"
