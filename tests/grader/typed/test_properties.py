"""Random trees printed in each notation and read back, and random text that must not crash."""

import math
import operator
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from grader.typed import FormulaError, read_formula, read_number, show_formula

MEANINGS = {
    "add": operator.add,
    "subtract": operator.sub,
    "times": operator.mul,
    "over": operator.truediv,
    "square": lambda x: x * x,
    "negative": operator.neg,
    "root": math.sqrt,
    "log": math.log,
    "cdf": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    "pi": lambda: math.pi,
}
BINDING = {"add": 1, "subtract": 1, "negative": 1, "times": 2, "over": 2, "square": 3}
# The least binding that each operand needs to go without brackets.
NEEDS = {"add": (1, 2), "subtract": (1, 2), "times": (2, 3), "over": (2, 3)}
NEEDS |= {"square": (4,), "negative": (2,)}


def notation(forms, brackets="({})", characters=None):
    return dict(zip(MEANINGS, forms.split("|"), strict=True)), brackets, characters or {}


PLAIN = "{}+{}|{} - {}|{}*{}|{}/{}|{}^2|-{}|sqrt({})|ln({})|Phi({})|pi"
NOTATIONS = {
    "plain": notation(PLAIN),
    "decimal comma": notation(PLAIN, characters={ord("."): ","}),
    "full width": notation(PLAIN, characters={c: c + 0xFEE0 for c in range(0x21, 0x7F)}),
    "unicode": notation("{} + {}|{} − {}|{} × {}|{} ÷ {}|{}²|−{}|√({})|log({})|Φ({})|π", "[{}]"),
    "r": notation("{} + {}|{} - {}|{} * {}|{} / {}|{}**2|-{}|sqrt({})|log({})|pnorm({})|pi"),
    "spreadsheet": notation(
        "{}+{}|{}-{}|{}*{}|{}/{}|POWER({};2)|-{}|SQRT({})|LN({})|NORM.S.DIST({};TRUE)|PI()"
    ),
    "latex": notation(
        r"{}+{}|{}-{}|{}\cdot {}|\frac{{{}}}{{{}}}|{}^{{2}}|-{}|\sqrt{{{}}}|\ln({})|\Phi({})|\pi ",
        r"\left({}\right)",
    ),
}

decimals = st.builds(
    lambda n, places: Decimal(n).scaleb(-places), *map(st.integers, (1, 0), (999, 2))
)
trees = st.recursive(
    decimals | st.just(("pi",)),
    lambda inner: (
        st.tuples(st.sampled_from(["add", "subtract", "times", "over"]), inner, inner)
        | st.tuples(st.sampled_from(["square", "negative", "root", "log", "cdf"]), inner)
    ),
    max_leaves=7,
)


def value_of(tree):
    if isinstance(tree, Decimal):
        return float(tree)
    value = MEANINGS[tree[0]](*map(value_of, tree[1:]))
    assume(1e-4 < abs(value) < 1e6)  # beyond, these floats are no fair judge
    return value


def printed(tree, forms, brackets, needs=0):
    if isinstance(tree, Decimal):
        return str(tree)
    name, *args = tree
    wants = NEEDS.get(name, [0] * len(args))
    text = forms[name].format(
        *(printed(a, forms, brackets, n) for a, n in zip(args, wants, strict=True))
    )
    return brackets.format(text) if BINDING.get(name, 4) < needs else text


@pytest.mark.parametrize("name", NOTATIONS)
@settings(max_examples=60)
@given(trees)
def test_a_tree_printed_in_any_notation_reads_back_as_its_one_value(name, tree):
    forms, brackets, characters = NOTATIONS[name]
    try:
        expected = value_of(tree)
    except ValueError:
        assume(False)
    # The leading = keeps 1/2/30 from looking like a date.
    text = f"={printed(tree, forms, brackets)}".translate(characters)
    assert [float(reading.value) for reading in read_number(text)] == [approx(expected, rel=1e-6)]


@given(
    st.integers(1000, 10**12),
    st.integers(0, 99),
    st.sampled_from([",.", ".,", " .", " ,", "'.", "\u202f,", "\xa0."]),
)
def test_grouped_digits_read_back_exactly(whole, cents, marks):
    text = f"{whole:,}.{cents:02}".translate(str.maketrans(",.", marks))
    assert [reading.value * 100 for reading in read_number(text)] == [whole * 100 + cents]


@given(
    decimals, decimals, st.sampled_from(["  ", ", ", "; ", " or ", " and ", "\n", " to ", " = "])
)
def test_two_different_numbers_are_never_read_as_one(first, second, between):
    assume(abs(first - second) >= 1)
    with pytest.raises(FormulaError):
        read_number(f"{first}{between}{second}")


WORDS = r"""
0 1 9 99 1000 1e290 1e-290 .5 1,5 1,234 , . ; ( ( ) ) [ ] { } + - * / ^ ** % = ≈ : _ | '
√ ∛ π e E x sqrt log LOG( exp( Φ( pnorm( qnorm( NORM.DIST( TRUE F sd= rest= max( choose( round(
² ⁻¹ ₁ ½ ⁄ · \frac \binom \sqrt[3] \left( \text{ \ $ or is units pp R sigma σ ٣ İ ſ
"""
PIECES = [*WORDS.split(), *" \n\0\ud800\u200b"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused_with_a_reason(text):
    with suppress(FormulaError):
        assert all(math.isfinite(reading.value) and reading.shown for reading in read_number(text))
    with suppress(FormulaError):
        chains = read_formula(text, ("R", "sigma"))
        assert all(show_formula(chain.members[-1]) for chain in chains)
