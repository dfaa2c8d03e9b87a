import math
import operator
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from problems.formula.evaluate import evaluate
from problems.formula.latex import to_latex
from problems.formula.parse import parse
from problems.formula.printed_table import OffTableError
from problems.formula.rounding import fixed, plain
from problems.formula.tables import printed_table
from problems.formula.text import to_text
from problems.formula.tree import Call, Const, FormulaError, Name

VALUES = {"x": Fraction(-3, 2), "y": 4}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
leaves = st.sampled_from([Name("x"), Name("y")]) | st.builds(
    Const, st.integers(-9, 9) | st.fractions(-3, 3, max_denominator=7)
)
trees = st.recursive(
    leaves,
    lambda inner: (
        st.builds(Call, st.sampled_from(["+", "-", "*", "/", "^", "<"]), st.tuples(inner, inner))
        | st.builds(Call, st.sampled_from(["neg", "abs", "not"]), st.tuples(inner))
        | st.builds(Call, st.just("if"), st.tuples(inner, inner, inner))
    ),
    max_leaves=10,
)


@given(trees)
def test_a_printed_tree_reads_back_with_the_same_value(tree):
    try:
        value = evaluate(tree, VALUES)
    except FormulaError:
        assume(False)
    assert evaluate(parse(to_text(tree)), VALUES) == pytest.approx(value)


@given(st.fractions() | st.integers(), st.fractions(), st.sampled_from(list(OPERATORS)))
def test_exact_arithmetic_agrees_with_the_standard_library(x, y, sign):
    assume(sign != "/" or (x and y))
    for a, b in (x, y), (y, x), (y, y):
        assert evaluate(parse(f"a {sign} b"), {"a": a, "b": b}) == OPERATORS[sign](a, b)


@given(st.text("xy0123456789.+-*/^()[], <=ifelsqrt'", max_size=25))
def test_any_text_has_a_value_or_a_reason(text):
    try:
        assert evaluate(parse(text), VALUES) is not None
    except FormulaError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-y^2", -16),
        ("2^3^2", 512),
        ("0.1 + 0.2", Fraction(3, 10)),
        ("sqrt(9/4)", Fraction(3, 2)),
        ("sum([1, 2, 3]*y)", 24),
        ("min([1, 5], [3, 2])", (1, 2)),
        ("each([1, 2], 2) + cycle([10, 20], 2)", (11, 21, 12, 22)),
        ("1/0 if y < 0 else 7", 7),
        ("0 < y <= 4", True),
    ],
)
def test_rational_formulas_are_exact(text, value):
    assert evaluate(parse(text), VALUES) == value


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "x.real", "[y for y in x]", "9^9^9^9", "'ab'*10^9", "(" * 500, "log(0)"],
)
def test_code_and_overflow_are_refused(text):
    with pytest.raises(FormulaError):
        evaluate(parse(text), VALUES)


def test_a_number_that_touches_a_keyword_is_read_with_no_warning_from_python(recwarn):
    assert evaluate(parse("1if y > 0 else 2"), VALUES) == 1
    assert not recwarn


def test_table_values_are_those_of_a_printed_table():
    assert evaluate(parse("Phi(1.9649)"), tables=True) == Fraction("0.9750")
    assert evaluate(parse("phi(-1.004)"), tables=True) == Fraction("0.2420")
    assert evaluate(parse("a(10)"), tables=True) == Fraction("1.5388")
    assert printed_table("Phi").rows[19][7] == "0.9750"
    with pytest.raises(OffTableError):
        evaluate(parse("a(21)"), tables=True)


def test_the_expected_maximum_matches_its_closed_forms():
    assert evaluate(parse("a(2)")) == pytest.approx(1 / math.sqrt(math.pi), abs=1e-13)
    assert evaluate(parse("a(3)")) == pytest.approx(1.5 / math.sqrt(math.pi), abs=1e-13)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("R - sigma/sqrt(pi)", r"R - \frac{\sigma}{\sqrt{\pi}}"),
        ("a - (b - c)", "a - (b - c)"),
        ("a - -3", "a - (-3)"),
        ("(-x)^2 - x^2", "(-x)^{2} - x^{2}"),
        ("(1/3)^M", r"\left(\frac{1}{3}\right)^{M}"),
        ("2*3*tau_1", r"2 \times 3\,\tau_{1}"),
        ("log(M)*t", r"\log M \times t"),
    ],
)
def test_latex_keeps_the_meaning(text, latex):
    assert to_latex(parse(text)) == latex


@given(st.decimals(-1000, 1000, places=5), st.integers(0, 4))
def test_halves_round_away_from_zero_even_as_floats(value, places):
    expected = value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    assert Decimal(fixed(float(value), places)) == Decimal(fixed(Fraction(value), places))
    assert Decimal(fixed(float(value), places)) == expected


def test_numbers_print_as_people_write_them():
    values = [0.1 + 0.2, 3.0000000000000004, Fraction(5, 2), Fraction(1, 3), math.pi, 100.0]
    assert list(map(plain, values)) == ["0.3", "3", "2.5", "1/3", "3.1416", "100"]


@pytest.mark.parametrize("word", ["two–sided", "lambda", "m^2", "3 × 3", "Model #2", "from = 1"])
def test_quoted_text_is_compared_as_it_is_written(word):
    assert evaluate(parse(f'word == "{word}" and 2^3 − 1 == 7'), {"word": word}) is True
