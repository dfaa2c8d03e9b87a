"""The built-in lessons, an instructor's own, and the ways to read them."""

import re

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

import riskdrill
from problems.catalogue import NAMES
from problems.course import lessons
from problems.drawing import fresh_variants
from problems.errors import UserError
from problems.lesson import filled
from problems.sheet import ChoicePart
from problems.solver import solve
from riskdrill.cli import app
from riskdrill.practice.selection import chosen_course
from templates.markup.plain import PLAIN
from tests.support import ROOT, make_exam
from tests.templates.practice.student import FEW

MANUAL = (ROOT / "docs/lessons.md").read_text("utf-8")
OWN = re.search("```markdown\n(.*?)```", MANUAL, re.DOTALL)[1]


def command(*args, typed=""):
    return CliRunner().invoke(app, [*map(str, args)], typed, catch_exceptions=False).stdout


def reading(unit):
    """All that a student reads in a lesson, and in the problems that master it."""
    text = filled(unit.lesson).variant
    texts = [unit.lesson.header.summary, text.stem, text.solution]
    for slot in unit.problems:
        variant = next(fresh_variants(slot, "1"))
        texts += [variant.stem, variant.solution]
        for part in variant.asked:
            choices = part.choices if isinstance(part, ChoicePart) else ()
            texts += [part.ask, part.hint, *(choice.text for choice in choices)]
    return " ".join(PLAIN.block(each) for each in texts)


def test_no_term_is_used_before_the_lesson_that_teaches_it():
    so_far = ""
    for unit in chosen_course().units:
        lesson = PLAIN.block(filled(unit.lesson).variant.stem)
        for term in unit.lesson.header.terms:
            pattern = re.compile(rf"(?<!\w){re.escape(term)}", re.I if term.isascii() else 0)
            assert pattern.search(lesson), term
            assert not (early := pattern.search(so_far)), so_far[early.start() - 60 :][:120]
        so_far += reading(unit)


def test_no_hint_on_the_path_needs_calculus():
    for slot in (slot for unit in chosen_course().units for slot in unit.problems):
        hints = " ".join(part.hint for part in next(fresh_variants(slot, "1")).parts)
        assert not re.search(r"\\int|integra|derivative", hints), slot.name


def test_each_lesson_has_a_picture_an_example_formulas_and_problems_of_its_own():
    named = [name for each in lessons() for name in (*each.header.problems, *each.header.more)]
    assert len(named) == len(set(named) & set(NAMES))
    for lesson in lessons():
        text = filled(lesson).variant
        assert all([text.figures, text.solution, lesson.header.formulas, lesson.header.problems])


def test_each_worked_example_has_the_solvers_optimism_for_its_simulation():
    for lesson in (each for each in lessons() if each.header.slider):
        text, slider = filled(lesson), lesson.header.slider
        optimism = solve(text.models[slider.values.index(slider.start)]).optimism.value
        numbers = map(float, re.findall(r"\d+\.\d+", text.variant.solution))
        assert any(abs(number - optimism) < 0.006 for number in numbers), lesson.name


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_handout_has_a_page_for_each_lesson_and_one_of_formulas(tmp_path, paper):
    command("lessons", "--out", tmp_path / "handout.pdf", "--paper", paper)
    pages = [page.extract_text() for page in PdfReader(tmp_path / "handout.pdf").pages]
    assert len(pages) == len(lessons()) + 1
    assert "Worked example" in pages[-2]
    assert pages[-1].startswith("Formula sheet")


def test_a_lesson_shows_in_the_terminal_with_no_markup():
    for number in range(1, len(lessons()) + 1):
        shown = command("lessons", number)
        assert "Worked example" in shown
        assert not re.search(r"\\[a-z]|\*\*|\$|figure:", shown)


def test_spending_a_test_set_in_the_terminal_agrees_with_the_formula():
    shown = command("lessons", "spend", typed="keep\n19\nkeep\n17\n")
    rows = re.findall(r"score +([\d.]+) ± ([\d.]+) +([\d.]+)", shown)
    assert [exact for _, _, exact in rows] == ["16.27", "20.00"]  # 20 − 2 × 1.8675
    assert all(abs(float(mean) - float(exact)) < 6 * float(error) for mean, error, exact in rows)


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "exam" / "instructor" / "lessons"
    folder.mkdir(parents=True)
    (folder / "seeds.md").write_text(OWN, "utf-8")
    return folder


def test_an_instructors_lesson_takes_its_place_and_brings_its_own_problems(own, tmp_path):
    (own.parent / "few.md").write_text(FEW, "utf-8")
    source = OWN.replace('"lucky-score"', '"lucky-score", "../few.md"')
    (own / "seeds.md").write_text(source, "utf-8")
    units = chosen_course(own_lessons=[own]).units
    assert [unit.lesson.name for unit in units[5:8]] == ["many-normal", "seeds", "shared-luck"]
    assert [slot.name for slot in units[6].problems] == ["lucky-score", "few"]
    assert "lucky-score" not in [slot.name for slot in units[5].problems]
    assert "Lesson 7: The best of several seeds" in command("lessons", "seeds", "--lesson", own)


def test_an_exams_page_has_the_lessons_that_it_needs_and_the_instructors_own(own, tmp_path):
    make_exam(tmp_path / "exam", 1, ["two-discrete"])
    page = riskdrill.export(tmp_path / "exam", "practice")["practice"].paths[0].read_text("utf-8")
    titles = ["What is a test score?", "Choosing the lower", "several seeds", "The best of many"]
    assert [title in page for title in titles] == [True, True, True, False]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"many-normal"', '"many-norml"', "line 4.*Did you mean 'many-normal'"),
        ("lucky-score", "lucky-scor", "line 5.*Did you mean 'lucky-score'"),
        ("summary", "sumary", "line 3.*Did you mean 'summary'"),
        ("<< optimism", "<< optimsm", "line 2\\d.*optimsm"),
        (r"\tau", r"\tua", "line 6.*tua"),
        ("sd = 2", "sd = -2", "line 7.*model"),
        ("+++", "", "line 1.*header"),
    ],
)
def test_a_fault_in_a_lesson_is_refused_by_its_line(own, old, new, message):
    (own / "seeds.md").write_text(OWN.replace(old, new, 1), "utf-8")
    with pytest.raises(UserError, match=f"seeds.md, {message}"):
        command("lessons", "--lesson", own)
