import json
import re
from math import e, erf, exp, log, pi, sqrt
from pathlib import Path

import pytest
from pytest import approx

from grader.typed import FormulaError, is_blank, read_number
from tests.support import ROOT

LINES = (Path(__file__).parent / "data" / "typed-answers.jsonl").read_text("utf-8").splitlines()
PHI_1 = (1 + erf(1 / sqrt(2))) / 2
DENSITY_1 = exp(-0.5) / sqrt(2 * pi)


def values(typed, **context):
    return sorted(float(reading.value) for reading in read_number(typed, **context))


@pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=lambda case: ascii(case["typed"]))
def test_each_reference_answer_is_read_as_listed(case):
    expected = case.get("readings") or ([case["value"]] if case["value"] else [])
    if not expected:
        with pytest.raises(FormulaError):
            read_number(case["typed"])
        return
    assert values(case["typed"]) == approx(sorted(map(float, expected)), rel=1e-10)
    if "exact" in case:
        assert float(read_number(case["typed"])[0].working[0]) == approx(float(case["exact"]))


@pytest.mark.parametrize(
    "typed",
    [
        "49.2 → 50",
        "49.2, so 50",
        "49.2 so n = 50",
        "49.2 rounded up to 50",
        "50 (rounded up)",
        "50.8 ≈ 50",
    ],
)
def test_a_count_may_be_rounded_either_way(typed):
    assert values(typed, whole=True) == [50]


@pytest.mark.parametrize(("typed", "whole"), [("49.2 → 50", False), ("49 so 50", True)])
def test_only_a_count_may_and_by_less_than_one(typed, whole):
    with pytest.raises(FormulaError, match="disagree"):
        read_number(typed, whole=whole)


ONE_READING = {
    1234.5: ["1.234,5", "1 234,5", "1’234.5", r"1\,234.5", "£1,234.50", "1234,5 €", "1.2345E3"],
    123456: ["1,23,456", "123 456", "123456."],
    1234567: ["1.234.567", "1 234 567", "1,234,567"],
    0.5: ["0,5", ",5", "0,500", r"\frac12", r"\dfrac{1}{2}", "50 per cent", r"50\%", "٠٫٥", "1./2"],
    -9.25: ["-9 1/4", "–9¼", "minus 9.25", "-$9.25", "$-9.25", "-(9 1/4)"],
    -4: ["-2^2", "-2²", "=-2^2", "2--6*-1"],
    512: ["2^3^2", "2**9", "2⁹"],
    19 / 27: ["¹⁹⁄₂₇", "19⁄27", "'19/27", '"19/27"', r"$\frac{19}{27}$", r"\boxed{19/27}"],
    1 / 3: ["33 1/3%", "33⅓ %"],
    2: ["∛8", r"\sqrt[3]{8}", "|−2|", "1/½", "log10(100)", "log_{10} 100", "log₁₀100", "√2·√2"],
    3: ["log_2 8", "log2(8)", "log(8, base=2)", "max(1, 3)", "COMBIN(3;2)", r"\binom{3}{2}"],
    20.5: ["(3/4)20+(1/4)22", "¾ x 20 + ¼ X 22", "41 times 0.5", "round(20.46, 1)"],
    log(100): ["log 100", "ln 100", "=LN(100)", "log100", r"\ln{100}", "2log10", "loge(100)"],
    log(2) ** 2: ["ln(2)^2", "ln²2", "(ln 2)^2"],
    2 / e: ["2e^-1", "2/e", "2*exp(-1)"],
    10 / sqrt(pi): ["=10/SQRT(PI())", r"\frac{10}{\sqrt\pi}", "10/sqrtpi", "10/WURZEL(PI())"],
    PHI_1: [
        *("NORM.S.DIST(1;TRUE)", "NORMSDIST(1)", "=NORM.S.VERT(1,0;WAHR)", "pnorm(q=1)"),
        *("pnorm(12, 10, 2)", "pnorm(2, sd=2)", "NORM.DIST(12,10,2,TRUE)", "pnorm(1,0)"),
    ],
    1 - PHI_1: ["pnorm(1, lower.tail=FALSE)", "pnorm(1,lower.tail=F)", "Φ(−1)"],
    DENSITY_1: ["dnorm(1)", "NORM.S.DIST(1,FALSE)", r"\varphi(1)", "phi(1)", "2dnorm(2, 0, 2)"],
    1 - PHI_1**10: ["1-Φ(1)^10", "1-Φ(1)¹⁰", r"1-\Phi^{10}(1)"],
    1.959963984540054: ["qnorm(.975)", "Φ⁻¹(0.975)", "NORM.S.INV(0,975)", r"\Phi^{-1}(97.5\%)"],
    5.642: [
        *("Answer: 5.642", "The answer is 5.642.", "approx. 5.642", "~5.642", "(a) 5.642"),
        *("1a) 5.642", "Q1: 5.642", "e = 5.642", "P(X >= 2) = 5.642", "a_10 = 5.642"),
        *("5.642 units²", "5.642 to 3 d.p.", "5.642 (approx)", r"5.642\text{ points}", "5.642..."),
        *("O = σ/√π = 10/√π = 5.642", "10/√π or 5.642", "10/√π (≈ 5.642)", "10/√π → 5.642"),
    ],
    5.6419: ["10*0.5642 = 5.6419"],
    76.11: ["100*Phi(0.7071) = 76.11"],  # by the table, where the exact value is 76.02
    3.28: ["8√2 φ(0.80) = 11.31 × 0.2897 = 3.28"],
    5.641896: ["[1] 5.641896"],
    1 / sqrt(pi): ["1/np.sqrt(np.pi)", "1/root(∏)"],
    48.666: ["146/3 = 48.666"],
}


@pytest.mark.parametrize(
    ("typed", "value"), [(typed, value) for value, texts in ONE_READING.items() for typed in texts]
)
def test_a_clear_text_has_one_reading(typed, value):
    assert values(typed) == approx([value])


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("94,358", [94.358, 94358]),
        ("1,500 + 2,250", [3.75, 3750]),
        ("5·642", [5.642, 3210]),
        ("√2π", [sqrt(2 * pi), sqrt(2) * pi]),
        ("pi^1/2", [sqrt(pi), pi / 2]),
        ("e^-2^2/2", [exp(-4) / 2, exp(-2)]),
        ("=LOG(100)", [2, log(100)]),
        ("log(100,10)", [2, log(100.1)]),
        ("PHI(1)", [DENSITY_1, PHI_1]),
        (r"-48\frac{2}{3}", [-146 / 3, -32]),
        ("12 471/500", [12.942, 24.942]),
        ("100/3%", [1 / 3, 10000 / 3]),
        ("2.5×10-2", [0.025, 23]),
        ("5 pp", [0.05, 5]),
        ("0.75 (3/4)", [0.5625, 0.75]),
    ],
)
def test_an_ambiguous_text_has_each_honest_reading(typed, readings):
    assert values(typed) == approx(sorted(readings))


def test_the_question_can_add_a_reading():
    assert values("92%") == [0.92]
    assert values("92%", in_percent=True) == [0.92, 92]
    assert values("2.500") == [2.5]
    assert values("2.500", whole=True) == [2.5, 2500]


REFUSED = {
    "date": ["27-Jul", "Jul-27", "27. Jul", "7/27/2026", "27.07.2026", "2026-07-27 00:00:00"],
    "±": ["3 ± 0.1", "3 +/- 0.1", "+-3", r"\pm 3"],
    "range": ["5 to 6", "5..6", "between 5 and 6"],
    "more than one": ["5 or 6", "100 or 99.6", "99.6 or 100", "5.642 or 5.643", "1,2,3", "5; 6"],
    "side by side": [
        *("9 5/4", "19/27 7/27", "1/2 1/4", "2 1/2^2", "5 .642", "0 123", "π2", "5%3"),
        *("sqrt(2) 1.414", "5\n642", "5\t642"),
    ],
    "disagree": ["5 = 6", "2+2 = 5", "1/2 = 0.6", "100 = 99.6", "1000 - 0.1/√π = 1000.056"],
    "plain unit": [
        *("5k", "5 m", "5 million", "5 squared", "5 bp", "2e", "2e - 3", "3x"),
        *("it is not 5", "5 is wrong", "a = 5, b = 6", "p=0.7 q=0.3"),
        "__import__('os')",
    ],
    "inequality": ["5 or more", "x <= 5", "x != 5", "at least 5", "under 5", "2 < x < 3"],
    "out of place": ["3:4", "5!", "0.(3)", "48.6̅", "5①", "1_000", "--5", "5. 642"],
    "too early": ["5-", "sqrt"],
    "brackets": ["√1-0.36", "(5", "5)"],
    "arguments": ["pnorm(1, log.p=TRUE)", "sqrt(1, 2)", "min(1)"],
    "no value": ["sqrt(-1)", "qnorm(2)"],
    "too large": ["9^9^9^9", "10^200", "exp(exp(99))"],
    "digits": ["1e999999999", "1e-999999999", "1" * 400 + "/7"],
    "limit of 500": ["(" * 10_000, "1+" * 10**6],
    "12 steps": ["π=" * 200 + "π"],
    "20 deep": ["(" * 21 + "1" + ")" * 21],
    "more than 150": ["√" * 400 + "2", "π" * 400, "1+" * 240 + "1", "2^" * 240 + "2"],
    "control character": ["5\0", "5\ud800"],
}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [(typed, reason) for reason, texts in REFUSED.items() for typed in texts],
    ids=lambda text: ascii(text[:20]),
)
def test_a_doubtful_or_hostile_text_is_refused_with_its_reason(typed, reason):
    with pytest.raises(FormulaError, match=reason):
        read_number(typed)


@pytest.mark.parametrize("typed", ["5-6", "5.6 – 5.7", "5.642 -5.642", "(1.5)", "[5,6]", "0.1(6)"])
def test_arithmetic_that_may_be_something_else_carries_a_caution(typed):
    assert all(reading.caution for reading in read_number(typed))
    assert not read_number("100-5.642")[0].caution


def test_a_reading_shows_how_the_text_was_grouped():
    shown = [reading.shown for reading in read_number("1/2pi")]
    assert shown == ["1/2×π = 1.57079633", "1/(2×π) = 0.159154943"]
    assert read_number("100-10/sqrt(pi)")[0].shown == "100 − 10/√π = 94.3581042"


def test_texts_of_one_shape_keep_their_own_digits():
    texts = ["log10(100)+1 1/2", "log10(1e3)+2 1/4", "log10(100)+7 3/4"]
    assert [values(text) for text in texts] == [[3.5], [5.25], [9.75]]


def test_only_nothing_or_a_dash_is_blank():
    assert all(map(is_blank, ["", " \t", "\u200b\xa0", "-", "—", "___"]))
    assert not any(map(is_blank, ["0", "?", "n/a"]))


def documented(heading):
    """The examples in the table under one heading of the manual's page."""
    page = (ROOT / "docs" / "notation.md").read_text("utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    examples = re.findall(r"`([^`]+)`", "".join(re.findall(r"^\|.*", section, re.MULTILINE)))
    assert examples
    return examples


def test_the_manual_is_right_about_each_example():
    assert [text for text in documented("Numbers") if len(values(text)) != 1] == []
    assert {len(values(text)) for text in documented("More than one honest reading")} == {2}
    for text in documented("Unreadable"):
        with pytest.raises(FormulaError):
            read_number(text)


def test_a_comma_is_a_decimal_mark_where_semicolons_separate_the_arguments():
    assert values("max(1,5; 2,5)") == [2.5]
