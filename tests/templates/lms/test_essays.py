"""A written part is an essay question, in a pool of its own."""

import pytest
from lxml import etree

import riskdrill
from grader.answers import read_answers
from grader.answers.written_parts import WrittenParts
from problems.exam.settings import Credits
from tests.templates.lms.readers import read
from tests.templates.lms.test_content import READ
from tests.templates.lms.test_schemas import assert_valid
from tests.templates.lms.trials import WRITTEN, Trial, visible

MODEL = "Two equal shares make the whole: a<b & {c}."


@pytest.mark.parametrize("name", READ)
def test_a_written_part_is_asked_with_its_problem_and_without_its_rubric(written, name):
    questions = read(written, name)
    essays = [questions[f"{entry.code}-1b"] for entry in written.key.entries]
    for essay in essays:
        assert (essay.gaps, essay.pool) == ([], essays[0].pool)
        assert essay.points in (3, None)
        assert "Explain the halving." in essay.text
        assert "Let " in essay.text
        assert "equal shares" not in essay.text
        assert "equal shares" not in (essay.solution or "")
    assert sum(len(question.gaps) for question in questions.values()) == 2 * len(essays)


@pytest.mark.parametrize("name", ["moodle", "moodle-backup"])
def test_moodle_keeps_the_other_parts_together_and_shows_a_marker_the_rubric(written, name):
    assert len(read(written, name)[f"{written.key.entries[0].code}-1ac"].gaps) == 2
    files = written.files(name)
    root = etree.fromstring(files.get("moodle.xml") or files["questions.xml"])
    guide = visible("".join(root.find(".//graderinfo").itertext()))
    assert MODEL in guide
    assert "Adds them up (2 points)" in guide


def test_the_maximum_includes_the_written_part(written):
    quiz = etree.fromstring(written.files("moodle-backup")["activities/quiz_1/quiz.xml"])
    assert quiz.xpath("//maxmark/text() | //grade/text()") == ["5", "2", "3"]


def test_a_qti_essay_is_valid_unmarked_and_has_its_rubric_as_the_correct_response(written):
    files = written.files("qti21")
    item = etree.fromstring(files[f"{written.key.entries[0].code}-1b.xml"])
    assert item.find(".//{*}extendedTextInteraction") is not None
    assert item.find("{*}responseProcessing") is None
    assert MODEL in item.findtext(".//{*}correctResponse/{*}value")
    assert_valid(files)
    assert_valid(written.files("canvas"))


def test_a_responses_download_gives_the_essay_back_and_follow_through_past_it(written, tmp_path):
    first, second = (entry.code for entry in written.key.entries)
    essay = "(A) is lower; part 2: because"
    (download := tmp_path / "responses.csv").write_text(
        "Last name,First name,Email address,Question 1,Response 1,Question 2,Response 2\n"
        f"0,Quillfeather,q0@example.org,Variant {first}-1ac HALVES,part 1: 3; part 2: 103,"
        f"Variant {second}-1b. Each question,{essay}\n"
    )
    (script,) = riskdrill.grade(written.folder, download).scripts
    marks = {mark.label: (mark.typed, mark.verdict) for mark in script.marks}
    assert marks == {
        "1a": ("3", "wrong"),
        "1c": ("103", "follow-through"),
        "1b": (essay, "pending"),
    }
    assert (script.max, script.held) == (5, True)


def test_the_html_download_keeps_what_follows_a_less_than_sign(written):
    """Moodle's other forms of the download cut the essay there. Its tables come as tabs."""
    code = written.key.entries[0].code
    page = (
        "<html><table><tr><th>Email address</th><th>Question 1</th><th>Response 1</th></tr><tr><td>"
        f"q0@example.org</td><td>Variant {code}-1b\n\t\tZ\n\t\t.00</td><td>As a&lt;b, yes</td></tr>"
    )
    (attempt,), remarks = read_answers("responses.html", page.encode(), WrittenParts(written.key))
    assert (attempt.answers, remarks) == ({f"{code}-1b": "As a<b, yes"}, [])


@pytest.mark.parametrize("name", ["moodle", "moodle-backup"])
def test_a_moodle_essay_is_marked_out_of_its_rubrics_points(written, name):
    files = written.files(name)
    root = etree.fromstring(files.get("moodle.xml") or files["questions.xml"])
    marks = "//question[@type='essay']/defaultgrade | //question[qtype='essay']/defaultmark"
    assert [float(each.text) for each in root.xpath(marks)] == [3, 3]


def test_the_credit_for_a_correct_answer_does_not_scale_an_essay(tmp_path):
    trial = Trial(tmp_path, 1, problems=[WRITTEN], credits=Credits(correct=0.5))
    assert [question.points for question in read(trial, "canvas").values()] == [0.5, 3, 0.5]
