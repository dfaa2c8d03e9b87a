from decimal import Decimal

import pytest
from msgspec.structs import replace

from problems.sheet import Band, Choice, ChoicePart, FormulaPart, NumberPart, Symbol, Verdict
from templates import wording

COMMON = {"name": "m", "label": "1a", "ask": "?", "points": 1}
RANGE = Band(Decimal("-2.501"), Decimal("-2.499"), Verdict.CORRECT, 1)
NUMBER = NumberPart(**COMMON, answer=-2.5, places=3, table=(RANGE,))
CHOICES = (Choice("A", "$x$", right=True), Choice("B", "no"), Choice("C", "yes", right=True))
SYMBOLS = (Symbol("R"), Symbol("M"), Symbol("tau"))
FORMULA = FormulaPart(**COMMON, answer="x", symbols=SYMBOLS, mistakes=(), choices=CHOICES[:2])
SEVERAL = ChoicePart(**COMMON, choices=CHOICES, several=True)


@pytest.mark.parametrize(
    ("part", "instruction", "answer"),
    [
        (NUMBER, "Give 3 decimal places.", "−2.500"),
        (replace(NUMBER, places=1, answer=0.25), "Give 1 decimal place.", "0.3"),
        (replace(NUMBER, integer=True, places=0, answer=12), "Give a whole number.", "12"),
        (SEVERAL, "Choose all that apply.", "(A) $x$; (C) yes"),
        (ChoicePart(**COMMON, choices=CHOICES[1:]), "Choose one.", "(C) yes"),
        (FORMULA, "Give a formula in R, M and tau.", "$x$"),
    ],
)
def test_each_kind_of_part_says_what_it_wants_and_what_is_right(part, instruction, answer):
    assert wording.instruction(part) == instruction
    assert wording.shown_answer(part) == answer


def test_points_show_no_float_noise():
    shown = [wording.points(amount) for amount in (1, 0, 0.1 + 0.2, 10, 10 / 3, 0.9999999)]
    assert shown == ["1 point", "0 points", "0.3 points", "10 points", "3\xa01/3 points", "1 point"]


def test_the_accepted_range_has_true_minus_signs():
    assert wording.accepted(NUMBER) == "−2.501 to −2.499"
