from itertools import islice

import pytest

from problems.errors import UserError
from problems.sheet import Symbol
from tests.problems.written import variant, variants

POOL = """
[draw]
x = "1..60"
[parts.why]
ask = "Which hold?"
show = 3
several = %s
choices = [
  { text = "It is even.", right = "x == 2*floor(x/2)", say = "Halve it." },
  { text = "It is positive.", right = true },
  { text = "It is negative.", mistake = "wrong-sign" },
  { text = "It is zero." },
  { text = "It is over 100.", when = "x > 30" },
]
"""
FORMULA = """
[draw]
k = [3]
sigma = [5]
[parts.f]
ask = "Which formula?"
symbols = { sigma = "positive", M = "whole 2.." }
answer = "k*sigma/sqrt(M)"
mistakes.variance-as-sd = { answer = "%s", say = "No." }
"""


@pytest.mark.parametrize(("several", "counts"), [("false", {1}), ("true", {1, 2})])
def test_a_pool_shows_right_and_wrong_choices_in_any_order(several, counts):
    drawn = list(islice(variants(POOL % several), 60))
    parts = [each.parts[0] for each in drawn]
    assert {len(part.answer) for part in parts} == counts
    assert {len(part.choices) for part in parts} == {3}
    assert {letter for part in parts for letter in part.answer} == set("ABC")
    for each, part in zip(drawn, parts, strict=True):
        x = int(each.numbers.removeprefix("x = "))
        truth = {choice.text: choice.right for choice in part.choices}
        assert truth.get("It is even.", x % 2 == 0) == (x % 2 == 0)
        assert x > 30 or "It is over 100." not in truth


def test_a_formula_keeps_its_symbols_and_takes_the_other_values():
    (part,) = variant(FORMULA % "k*sigma^2/sqrt(M)").parts
    assert part.answer == "3*sigma/sqrt(M)"
    assert part.symbols == (Symbol("sigma", 0), Symbol("M", 2, integer=True))
    assert [each.formula for each in part.mistakes] == ["3*sigma^2/sqrt(M)"]
    assert len({choice.text for choice in part.choices}) == 5
    assert [c.text for c in part.choices if c.right] == [r"$\frac{3\,\sigma}{\sqrt{M}}$"]


def test_a_wrong_formula_that_is_really_right_is_refused():
    with pytest.raises(UserError, match="equals the key"):
        variant(FORMULA % "sqrt(k^2*sigma^2/M)")


def test_other_formulas_share_the_wrong_choices_with_the_named_mistakes():
    header = """
    [draw]
    k = "2.5..20.5"
    [parts.f]
    ask = "Which formula?"
    symbols = { x = "positive" }
    answer = "k*x"
    others = ["k + x", "k - x", "k/x"]
    """
    header += "\n".join(f'mistakes.m{n} = {{ answer = "k*x^{n}", say = "No." }}' for n in "2345")
    drawn = list(variants(header, solution="<< f | formula >>"))
    named = [{choice.mistake for choice in each.parts[0].choices} - {None} for each in drawn]
    assert set(map(len, named)) == {2}
    assert set().union(*named) == {"m2", "m3", "m4", "m5"}
    assert r"2.5\,x" in {each.solution for each in drawn}
