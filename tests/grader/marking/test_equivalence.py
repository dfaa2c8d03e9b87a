import pytest

from grader.marking.formula_marks import mark_formula
from grader.typed import FormulaError
from problems.exam.settings import Credits
from problems.sheet import FormulaPart, Symbol, WrongFormula

SYMBOLS = (
    *(Symbol(name) for name in ("R", "a", "b", "x")),
    *(Symbol(name, 0) for name in ("sigma", "tau_1", "tau_2", "s", "t", "a_M")),
    Symbol("rho", 0, 1),
    Symbol("M", 2, integer=True),
)


def verdict(key, typed, symbols=SYMBOLS, wrong=()):
    common = {"name": "f", "label": "1a", "ask": "", "points": 1, "choices": ()}
    mistakes = tuple(WrongFormula(formula, "slip", "") for formula in wrong)
    part = FormulaPart(answer=key, symbols=symbols, mistakes=mistakes, **common)
    return mark_formula(part, typed, {}, Credits()).mark.verdict


def pairs(table):
    return [(key, typed) for key, texts in table.items() for typed in texts]


SAME = {
    "R - sigma/sqrt(pi)": [
        *("R-σ/√π", "R - sqrt(sigma^2/pi)", r"R-\frac{\sigma}{\sqrt{\pi}}", "𝑅−𝜎/√𝜋"),
        *("r - Sigma/sqrt pi", "E[min] = R - σπ^(-1/2).", "(R√π-σ)/√π", "R - σ√2 φ(0)"),
        "m = R - √2σ√(2/π)/2 = R - σ/√π",
    ],
    "log(M)/t + t/2": [
        *("logM/t+t/2", "(2 ln M + t²)/2t", "a_M ≤ (log M)/t + t/2", r"\frac{\log M}{t}+\frac t2"),
        r"\frac{1}{t}\log(M e^{t^2/2})",  # overflows a float
    ],
    "sqrt(tau_1^2 + tau_2^2 - 2*rho*tau_1*tau_2)": [
        *("s = √(τ₁²+τ₂²−2ρτ₁τ₂)", "sqrt((tau1-tau2)**2 + 2(1-rho)tau1 tau2)"),
        r"\sqrt{\tau_1^2+\tau_{2}^{2}-2\rho\tau_1\tau_2}",
    ],
    "sigma*sqrt(1 - rho)*a_M": ["σa_M√(1-ρ)", r"\sigma a_{M}\sqrt{1-\rho}", "a_M(1-rho)^0.5 σ"],
    "min(a, b)": ["(a+b-|a-b|)/2", "-max(-a,-b)"],
    "1 - Phi(x)^M": ["1-pnorm(x)^M", "1-(1-Φ(-x))^M", "1-Φ^M(x)"],
    "Phi(-x)": ["1 - Φ(x)", "(1 - erf(x/√2))/2"],  # cancels in floats
    "s*phi((b - a)/s)": ["s/√(2π) e^(-(a-b)²/(2s²))", "s² dnorm(b, a, s)"],
    "abs(x)": ["√(x²)"],
    "sigma": ["|σ|"],
    "(-1)^(2*M)": ["1"],
}
DIFFERENT = {
    "R - sigma/sqrt(pi)": ["|R| - σ/√π", "R - σ/√π + 1e-9", "R - σ/π"],
    "x": ["abs(x)", "sqrt(x^2)", "exp(log(x))", "min(x, 500)"],
    "log(M)/t + t/2": ["log10(M)/t + t/2", "log(M/t) + t/2"],
    "min(a, b)": ["a", "(a+b)/2"],
    "rho": ["max(rho, 0.01)", "min(rho, 0.99)"],
    "M": ["max(M, 3)"],
    "tau_1": ["tau_2"],
    "Phi(x)^M": ["0", "Φ(Mx)"],
}


@pytest.mark.parametrize(("key", "typed"), pairs(SAME))
def test_a_formula_equal_on_the_domains_is_correct(key, typed):
    assert verdict(key, typed) == "correct"


@pytest.mark.parametrize(("key", "typed"), pairs(DIFFERENT))
def test_a_formula_that_differs_anywhere_is_wrong(key, typed):
    assert verdict(key, typed) == "wrong"


# 1/√11 = 0.301511, √11 = 3.316625, 1/√π = 0.564190, 1/√(22π) = 0.120286 and 19√2 = 26.87006.
ROUNDED = {
    "sigma/sqrt(11)": {
        "correct": [
            *("0.3015 sigma", "0.302σ", "0,3015σ", "sigma/3.317", "σ/3.316", "3.015e-1σ"),
            *("0.5*0.603σ", "sqrt(0.0909σ²)", "σ/√11 ≈ 0.3σ", "σ/3.317 = 0.3015σ"),
        ],
        "imprecise": ["0.30σ", "0.3σ", "σ/3.3"],
        "wrong": ["0.300σ", "0.303σ", "0.4σ", "σ/3", "3015σ/10000", "0.3015σ + 0.001", "0.3015"],
    },
    "R - sigma/sqrt(22*pi)": {
        "correct": ["R - 0.5642 sigma/sqrt(22)", "R - 0.120σ", "R - σ/8.31", "R - 0.120288σ"],
        "imprecise": ["R - 0.12σ", "R - 0.56σ/4.69"],
        "mistake": ["R", "R - 0.2406σ", "R - 0.24σ"],
        "wrong": [
            *("R - 0.12*sigma^2", "R + 0.1203σ", "R - 0.1σ", "0.999R", "0.990R - 0.1203σ"),
            *("R - (100.0 - 100.1)σ", "R - 0.1203σ^1.10"),
        ],
    },
    "19*sqrt(2*log(M))": {
        "correct": ["26.87 sqrt(log M)", "26.866√(ln M)", "26.9 (log M)^0.5"],
        "wrong": ["27 sqrt(log M)", "26.87 log M", "26.87 sqrt(log10(M))"],
    },
    "12.5*sqrt(1 - rho)": {"wrong": ["12.4√(1-ρ)", "12.6(1-ρ)^0.5", "12.5(1-ρ)^0.6"]},
}


@pytest.mark.parametrize(
    ("key", "typed", "expected"),
    [(key, typed, expected) for key in ROUNDED for expected, typed in pairs(ROUNDED[key])],
)
def test_a_rounded_constant_counts_as_far_as_its_digits_go(key, typed, expected):
    assert verdict(key, typed, wrong=["R", "R - 2*sigma/sqrt(22*pi)"]) == expected


def test_the_expected_maximum_is_typed_with_a_subscript():
    symbols = (Symbol("tau", 0), Symbol("M", 2, integer=True))
    assert verdict("tau*a(M)", "τ a_M", symbols) == "correct"


def test_a_symbol_hides_the_constant_or_sign_of_the_same_letter():
    assert verdict("e*x/2", "0.5ex", (Symbol("e", 0), Symbol("x"))) == "correct"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("R - tau/√π", "“tau” is unknown"),
        ("tau_3", "“tau_3” is unknown"),
        ("R - σ/√π or R", "“or” is unknown"),
        ("R - σ/√π = R", "not equal"),
        ("R - σ/√π = R - 0.58σ", "not equal"),
        ("σ√1-ρ", "how far the root reaches"),
        ("σ/0", "no value"),
        ("σ^9^9^9^9", "no value"),
        ("exec('import os')", "is unknown"),
    ],
)
def test_a_formula_in_doubt_is_refused_with_its_reason(typed, reason):
    with pytest.raises(FormulaError, match=reason):
        verdict("R - sigma/sqrt(pi)", typed)
