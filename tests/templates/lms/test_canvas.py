"""What Canvas's source says that it needs, and keeping solutions from early finishers."""

import re

import pytest
from lxml import etree

from problems.catalogue import NAMES
from problems.exam.settings import DEFAULT_TITLE
from templates.canvas.maths import UNICODE
from templates.gradebooks.imports import GRADEBOOKS
from tests.templates.lms.readers import read
from tests.templates.lms.trials import Trial, visible


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return Trial(tmp_path_factory.mktemp("bank"), 1, problems=NAMES, title=DEFAULT_TITLE)


def settings(trial):
    (xml,) = (content for name, content in trial.files("canvas").items() if "_meta" in name)
    return {etree.QName(each).localname: each.text for each in etree.fromstring(xml)}


def test_canvas_hides_results_and_correct_answers(plain):
    assert settings(plain)["hide_results"] == "always"
    assert settings(plain)["show_correct_answers"] == "false"


def test_a_qti_test_shows_no_feedback_or_solution_on_submission(plain):
    control = etree.fromstring(plain.files("qti21")["test.xml"]).find(".//{*}itemSessionControl")
    assert (control.get("showFeedback"), control.get("showSolution")) == ("false", "false")


def test_students_are_told_to_use_the_decimal_mark_of_their_language(plain):
    numbers = [q for q in read(plain, "canvas").values() if q.gaps[0].kind == "number"]
    assert numbers
    for question in numbers:
        assert "-1234,5 in German" in question.text
        assert "comma or percent" not in question.text


def test_every_comment_of_the_bank_is_short_enough_for_canvas_to_save(bank):
    questions = read(bank, "canvas").values()
    comments = [row[2] for question in questions for row in question.gaps[0].rows]
    solutions = [question.solution for question in questions]
    assert max(map(len, comments + solutions)) <= 5120
    assert any("<math" in solution for solution in solutions)


def test_a_space_in_maths_keeps_its_width_through_the_sanitiser(bank):
    html = "".join(q.text + q.solution for q in read(bank, "canvas").values())
    assert "<mspace" not in html
    assert re.search(r'<mpadded width="[12]em">', html)


def test_a_choice_starts_with_its_letter_for_the_student_analysis(plain):
    for question in read(plain, "canvas").values():
        if (gap := question.gaps[0]).kind in ("one", "several"):
            starts = [visible(row[0])[:3] for row in gap.rows]
            assert starts == ["(A)", "(B)", "(C)", "(D)", "(E)"][: len(starts)]


def test_the_quiz_and_every_gradebook_have_a_title_that_a_keyboard_types(bank):
    assert settings(bank)["title"] == "The winner's curse"
    for table in GRADEBOOKS.values():
        assert any(cell.startswith("The winner's curse") for cell in table(DEFAULT_TITLE, 1, [])[0])


def test_maths_that_is_shortened_to_unicode_stays_text():
    assert visible(UNICODE.inline(r"$\text{<b>} \& x$")).startswith("<b>")
