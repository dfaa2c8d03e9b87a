"""The page's marker, run in Chromium, against the Python grader."""

import json
from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import msgspec
import pytest

from grader.marking.variant_marks import mark_variant
from grader.typed import read_number
from problems.catalogue import NAMES, slot_for
from problems.drawing import fresh_variants
from problems.exam.settings import Credits
from problems.formula.evaluate import evaluate
from problems.formula.functions import FUNCTIONS
from problems.formula.parse import parse
from problems.formula.tree import FormulaError, calls
from problems.sheet import Verdict
from templates import practice
from templates.practice import marking_data
from templates.wording import mistake_title
from tests.support import ROOT
from tests.templates.practice.answers import answers, expression, smudged
from tests.templates.practice.student import DATA, with_modules

SHARED_CASES = ROOT / "tests/grader/typed/data/typed-answers.jsonl"
T_TEST = ROOT / "tests/problems/data/t-test.md"
READ = """({"typed/readings.js": typed}, [text, lenient]) =>
    typed.readNumber(text, {inPercent: lenient, integer: lenient})
    .readings.map(({value}) => `${value.n}/${value.d}`)"""
MARK = """({"marking/marks.js": marks}, [variant, typed, rules]) =>
    marks.markVariant(variant, typed, rules)
    .map(({verdict, credit, mistake, feedback}) => ({verdict, credit, mistake, feedback}))"""
EVALUATE = """({"maths/exact.js": exact, "maths/formula.js": formula}, [tree, tables]) =>
  exact.valueOrNone(() =>
    [formula.evaluate(tree, {}, tables ? formula.tableFunctions(tables) : {})]
    .flat().map(exact.toFloat)
)"""
TRAPS = ["1(½)", "48 [2%]", "48(2/3)", "2×10-3", "[1] - 5", "2.500", "2,076×10^-2", "1/3^2^10"]
UNUSUAL_CREDITS = Credits(follow_through=0.4, imprecise=0.75, mistake=0.25, wrong=0.1)


@pytest.fixture
def in_page(visit):
    page = visit({"page": with_modules(practice.page([slot_for("two-discrete")], "1"))})

    def run(function, cases):
        each = f"json => JSON.stringify(JSON.parse(json).map(one => ({function})(modules, one)))"
        return json.loads(page.evaluate(each, msgspec.json.encode(cases).decode()))

    return run


def python_readings(text, lenient):
    try:
        return sorted(
            float(reading.value) for reading in read_number(text, in_percent=lenient, whole=lenient)
        )
    except FormulaError:
        return []


def page_readings(in_page, texts, lenient=False):
    results = in_page(READ, [(text, lenient) for text in texts])
    return [sorted(float(Fraction(each)) for each in found) for found in results]


def test_the_shared_cases_are_read_rightly_or_not_at_all(in_page):
    cases = [json.loads(line) for line in SHARED_CASES.read_text(encoding="utf-8").splitlines()]
    unread = set()
    for case, found in zip(cases, page_readings(in_page, [c["typed"] for c in cases]), strict=True):
        honest = sorted(float(each) for each in case.get("readings") or [case["value"]] if each)
        if found:
            assert found == pytest.approx(honest, rel=1e-10), case
        else:
            unread.add(case["kind"])
    assert unread.isdisjoint(
        {"decimal", "decimal_comma", "unicode_minus", "full_width", "fraction", "vulgar_fraction"}
        | {"mixed_number", "e_notation", "times_ten", "root_pi", "log_exp", "normal_fn", "power"}
        | {"implicit_mult", "explicit_mult", "superscript"}
    )


@pytest.mark.parametrize("lenient", [False, True])
def test_odd_text_is_read_as_the_grader_reads_it_or_not_at_all(in_page, lenient):
    random = Random(lenient)
    texts = [expression(random, random.randint(1, 3)) for _ in range(2500)]
    texts += [smudged(random, text) for text in texts] + TRAPS
    read = {
        t: found
        for t, found in zip(texts, page_readings(in_page, texts, lenient), strict=True)
        if found
    }
    assert len(read) > 1000
    expected = {
        text: pytest.approx(python_readings(text, lenient), rel=1e-9, abs=1e-12) for text in read
    }
    assert [text for text in read if read[text] != expected[text]] == []


def test_enormous_answers_are_refused(in_page):
    texts = ["9^9^9^9", "(" * 10_000, "1e999999999", "(" * 40 + "1" + ")" * 40, "99^999/99^998"]
    assert page_readings(in_page, texts) == [[]] * len(texts)


def scripts(random):
    """Variants of every problem, each with several students' answers."""
    for slot in map(slot_for, (*NAMES, T_TEST, *sorted(DATA.glob("*.md")))):
        for credits in (Credits(), UNUSUAL_CREDITS):
            for variant in islice(fresh_variants(slot, "1", credits=credits), 4):
                parts = variant.asked
                for _ in range(10):
                    yield variant, credits, *zip(*answers(random, parts), strict=True)


def test_the_page_and_the_grader_agree_on_5000_answers(in_page):
    cases = list(scripts(Random(1)))
    sent = [
        (marking_data.marking(v), typed, marking_data.rules(credits))
        for v, credits, typed, _ in cases
    ]
    seen = Counter()
    for (variant, credits, typed, clear), marks in zip(cases, in_page(MARK, sent), strict=True):
        # The page keeps no answer that it cannot read.
        rows = list(zip(variant.parts, typed, clear, marks, strict=True))
        kept = {part.label: text for part, text, _, mark in rows if mark["verdict"] != "unreadable"}
        graded = mark_variant(variant, kept, credits, from_lms=True)
        for (part, text, must_read, mark), expected in zip(rows, graded, strict=True):
            seen[mark["verdict"]] += 1
            if mark["verdict"] == "unreadable":
                assert not must_read, text
                continue
            found = (mark["verdict"], mark["credit"] * part.points, mark["mistake"])
            mistake = expected.mistake and mistake_title(expected.mistake)
            assert found == (expected.verdict, pytest.approx(expected.points), mistake), (
                f"{variant.problem} {variant.numbers} {part.label} {typed}"
            )
            assert bool(mark["feedback"]) == bool(expected.feedback)
    assert seen.total() - seen["blank"] - seen["unreadable"] >= 5000
    assert min(seen[verdict] for verdict in set(Verdict) - {Verdict.PENDING}) >= 20, seen


FORMULAS = (
    *("[1 + 2, 1 - 0.3, 2*3, 1/3, -2^3, 4^-1.5, 2^0.3, pi, abs(-2), sqrt(0.49), sqrt(2)]", "1/0"),
    *("[1 < 2, 2 <= 2, 1 > 2, 1 >= 2, 0.1 + 0.2 == 0.3, 'a' != 'b', 1 and 0, 1 or 0, not 1]",),
    *("1 if 2 > 1 else 1/0", "[1, 2] if [1, 2] > 1 else 7", "log(0)", "sqrt(-1)", "exp(1000)"),
    *("[exp(1), log(2), log10(2), choose(50, 7), choose(2, 3)]", "erf([-3, 0.001, 0.5, 2])"),
    *("[floor(-1.5), ceil(sqrt(0.49)*10), round(2.5), round(-0.125, 2), round(pi, 3)]",),
    *("Phi([-3.494, -2.001, 0.705, 2.2])", "Phi(-7)", "phi([-1.005, 2])", "phi(3.495)"),
    *("Phi_inv([0.001, 0.3, 0.5, 0.975])", "Phi_inv(1)", "a([1, 2, 50])", "a(10^9)", "a(0)"),
    *("[min([3, 1]), max([3, 1]), len([1]), sum([1, 2]), prod([2, 3]), mean([1, 2]), [4, 5][1]]",),
    *("min([1, 5], 3)", "sort([3, 1, 2])", "each([1, 2], 2) + cycle([10, 20], 2)", "[1][1]"),
    *("where([1, 2, 3], [1, 2, 3] > 1)", "[1, 2] + [1, 2, 3]", "asin(0.3)", "asin(2)"),
    "[4, 5, 6][[4, 5, 6] > 4]",
    *("pt([-9, 0, 2.1], 7)", "pt(2, 17.5, lower.tail=FALSE)", "pt(1, 0)", "qt([0.05, 0.975], 9)"),
    *("pchisq([0, 1, 30], 4)", "pchisq(90, 3, lower.tail=FALSE)", "qchisq([0.025, 0.95], 6)"),
    *("pf([0.2, 4], 2, 27)", "pf(50, 3, 8, lower.tail=FALSE)", "qf(0.95, 2, 12)", "qt(1, 4)"),
    *("qt(0.025, 35, lower.tail=FALSE)", "dbinom([0, 3, 21], 20, 0.2)", "dbinom(1, 2, 3)"),
    *("pbinom([-1, 0, 12, 25], 25, 0.54)", "pbinom(12, 25, 0.54, lower.tail=FALSE)"),
)


@pytest.mark.parametrize("tables", [False, True])
def test_every_function_has_its_python_value(in_page, tables):
    trees = [parse(formula) for formula in FORMULAS]
    summaries = {name for name, each in FUNCTIONS.items() if each.on_lists and each.parameters}
    left_out = summaries - {"mean"} | {"c", "e"}  # no formula can spell e
    assert set().union(*map(calls, trees)) == FUNCTIONS.keys() - left_out
    printed = tables and marking_data.rules(Credits())["tables"]
    results = in_page(EVALUATE, [(marking_data.tree(tree), printed) for tree in trees])
    for formula, tree, found in zip(FORMULAS, trees, results, strict=True):
        try:
            value = evaluate(tree, tables=tables)
        except FormulaError:
            assert found == [], formula
        else:
            expected = list(map(float, value if isinstance(value, tuple) else [value]))
            assert found == [pytest.approx(expected, rel=1e-12, abs=0)], formula
