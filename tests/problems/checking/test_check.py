import re

import pytest

from problems.checking import check
from problems.exam.settings import Slot
from templates.markup.proofreading import proofread
from tests.problems.starter import edited, line_of
from tests.problems.written import source

ANSWER, STEM = "R - sigma/sqrt(pi)", "The lower score is reported."


def checked(text):
    return check(Slot("my", text), 5, "1", proofread)


def plain(answer, draws, more=""):
    """A problem with one part and no model, which shows a and b."""
    header = f'{more}\n[draw]\n{draws}\n[parts.x]\nask = "?"\nanswer = "{answer}"'
    return checked(source(header, "<< a >> and << b >>"))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (ANSWER, "R - sigma/sqrt(2*pi)", "the solver's expected_min"),
        (ANSWER, "R - sigma/1.77245", "the solver's expected_min"),
        (ANSWER, f"{ANSWER} - (R == 135 and sigma == 7)", "the solver's expected_min"),
        ('"expected_min"', '"p_selected[2]"\nmost = 999', "no p_selected.2."),
        ('answer = "R",', f'answer = "{ANSWER}",', "too close to the right answer.*R = "),
        ('answer = "R",', f'answer = "{ANSWER}", when = "R > 99",', "whenever it applies"),
        ("sigma <= R/8", "sigma > R", "no draw meets this"),
        ('sd = "sigma"', 'sd = "-sigma"', "sd cannot be negative"),
        ("require", 'optimism = "sigma"\nrequire', "the model's is"),
        (STEM, "12--3", "two signs"),
        (STEM, "3.0000000004", "rounding noise"),
        (STEM, "$T_1 and $T_2$", "opens maths that no . closes"),
        (STEM, "< R >>", "never opened"),
        ("The lower of two", r"$\\oops$", "unknown command"),
    ],
)
def test_a_planted_fault_is_found_at_its_line(old, new, fault):
    report = checked(edited(old, new))
    assert re.match(rf"my\.md, line {line_of(old)}\b.*{fault}", report.fault)


def test_a_wrong_key_comes_with_its_variant():
    report = checked(edited(ANSWER, f"{ANSWER} - (R == 135 and sigma == 7)"))
    assert report.variant.numbers == "R = 135, sigma = 7"


def test_the_simulation_alone_catches_a_wrong_key(monkeypatch):
    monkeypatch.setattr("problems.checking.compare_with_solver", lambda *_: None)
    assert "simulated test sets" in checked(edited(ANSWER, "R - sigma/sqrt(2*pi)")).fault


def test_a_value_that_the_question_never_shows_is_a_fault():
    assert "Show every value" in checked(edited("<< variance >>", "unknown")).fault


@pytest.mark.parametrize(
    ("answer", "draws", "fault"),
    [
        ("b + 1/(a - 73337)", 'a = "1..90000"\nb = "1..999"', "zero, when a = 73337"),
        ("1/((a - 37)^2 + (b - 191)^2)", 'a = "1..200"\nb = "1..200"', "a = 37, b = 191"),
        ("b + min(where([1], [a != 4321]))", 'a = "1..9000"\nb = "1..999"', "a = 4321"),
        ("1/(a - b)", 'a = "1..9000"\nb = "2..9001"', "division by zero"),
        ("b + log(abs(a - 4321))", 'a = "1..9000"\nb = "1..999"', "no value, when a = 4321"),
    ],
)
def test_a_formula_that_fails_on_one_draw_in_thousands_is_found(answer, draws, fault):
    assert fault in plain(answer, draws).fault


@pytest.mark.parametrize(
    ("answer", "guard"), [("b/(a - 7)", 'require = "a != 7"'), ("b/(a - 7) if a != 7 else 1", "")]
)
def test_a_guarded_division_is_no_fault(answer, guard):
    assert plain(answer, 'a = "1..99"\nb = "1..99"', guard).fault is None


def test_a_small_space_is_counted_exactly():
    found = plain("a + b", 'a = "1..6"\nb = "1..6"\nc = ["x", "y"]', 'require = "a < b"').findings
    assert (found.variants.count, found.answers.count) == (15, 9)  # sums 3 to 11
    assert found.variants.kind == found.answers.kind == "exact"
    assert [(each.share, "a < b" in each.reason) for each in found.rejected] == [(21 / 36, True)]
    assert (found.verified, found.unverified) == ((), ("x",))


def test_a_large_space_is_estimated():
    found = plain("a + 0*b", 'a = "1..100"\nb = "1..1000"', 'require = "b <= 500"').findings
    assert found.variants.kind == found.answers.kind == "about"
    assert found.variants.count == pytest.approx(50_000, rel=0.15)
    assert found.answers.count == pytest.approx(100, rel=0.2)


def test_answers_too_many_to_estimate_get_a_lower_bound():
    answers = plain("a + 0*b", 'a = "1..30000"\nb = "1..1000"').findings.answers
    assert answers.kind == "at least"
    assert 1000 < answers.count < 30_000


def test_a_mistake_that_never_applies_is_a_note():
    found = checked(edited('answer = "R",', 'answer = "R", when = "R < 0",')).findings
    assert found.verified == ("m", "o")
    assert "applied to no variant" in found.notes[0]
