"""The quiz's settings: in the backup, and in the steps that go with an import."""

from xml.parsers import expat

import pytest
from lxml import etree

from tests.templates.lms.readers import read
from tests.templates.lms.trials import WRITTEN, Trial, visible

# mod/quiz/classes/question/display_options.php
DURING, IMMEDIATELY_AFTER, LATER_WHILE_OPEN, AFTER_CLOSE = 0x10000, 0x01000, 0x00100, 0x00010


def backed_up(trial, name):
    return etree.fromstring(trial.files("moodle-backup")[f"activities/quiz_1/{name}.xml"])


def test_a_backup_has_each_slots_marks_and_their_total_as_the_maximum(plain):
    quiz = backed_up(plain, "quiz")
    assert quiz.xpath("//maxmark/text()") == ["7.75", "5"]
    assert quiz.findtext(".//sumgrades") == quiz.findtext(".//grade") == "12.75"
    assert backed_up(plain, "grades").findtext(".//grademax") == "12.75"


def test_a_backup_allows_one_attempt_and_shows_no_solution_until_the_quiz_closes(plain):
    quiz = backed_up(plain, "quiz")
    assert quiz.findtext(".//attempts_number") == "1"
    assert quiz.findtext(".//preferredbehaviour") == "deferredfeedback"
    assert int(quiz.findtext(".//reviewattempt")) == DURING | AFTER_CLOSE
    for option in ("correctness", "specificfeedback", "generalfeedback", "rightanswer"):
        assert int(quiz.findtext(f".//review{option}")) == AFTER_CLOSE
    assert backed_up(plain, "module").findtext("visible") == "0"


def test_a_backup_keeps_the_instructions_and_the_shuffling(altered):
    quiz = backed_up(altered, "quiz")
    assert visible(quiz.findtext(".//intro")) == "Work alone: x<y & z."
    assert quiz.findtext(".//shufflequestions") == "1"
    assert "shuffling" not in " ".join(altered.written("moodle-backup").notes)


@pytest.mark.parametrize("name", ["moodle", "gift"])
def test_the_steps_of_an_import_set_the_maximum_the_attempts_and_the_review(plain, name):
    steps = " ".join(plain.written(name).steps)
    for setting in ("starts at 10, to 12.75", "Attempts allowed to 1", "Review options"):
        assert setting in steps


@pytest.mark.parametrize("name", ["moodle", "moodle-backup"])
def test_a_solution_says_where_the_feedback_on_a_number_is(plain, name):
    assert all("tick or cross" in question.solution for question in read(plain, name).values())


def test_a_category_keeps_its_spaces_in_moodles_xml_reader(tmp_path):
    """Moodle's lib/xmlize.php drops each piece of text that is only white space."""
    title = 'The "t" & "z" tests ]]> here'
    trial = Trial(tmp_path, 1, problems=[WRITTEN], title=title)
    pieces, parser = [], expat.ParserCreate()
    parser.CharacterDataHandler = pieces.append
    parser.Parse(trial.files("moodle")["moodle.xml"], True)
    assert f"/top/{title} (" in "".join(filter(str.strip, pieces))
