import csv

import pytest

import riskdrill
from grader.term.exam_results import graded_exam
from problems.errors import UserError


@pytest.fixture
def decide(tmp_path):
    """Grade two sheets with no name, with these decisions."""
    exam = tmp_path / "exam"
    key = riskdrill.generate(exam, problems=["two-equal-normal"], students=2, seed="n").key

    def grade(*lines):
        marks = ("mark s001 1a 1", "mark s002 1a 0.5")
        (exam / "instructor/decisions.txt").write_text("\n".join([*marks, *lines]), "utf-8")
        return key, riskdrill.grade(exam)

    return grade


def rows(folder, name):
    with (folder / "exam/instructor/results" / name).open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))[1:]


def test_a_named_sheet_is_its_owners_in_the_scores_the_gradebooks_and_the_term(decide, tmp_path):
    key, results = decide("name s001 Ann Lee (20481)", "name s002 bray")
    scores = [row[:2] for row in rows(tmp_path, "scores.csv")]
    assert scores == [["20481", "Ann Lee"], ["bray", ""]]
    assert rows(tmp_path, "gradebook-moodle.csv") == [["20481", "1"], ["bray", "0.5"]]
    assert rows(tmp_path, "gradebook-canvas.csv")[1][:3] == ["Ann Lee", "", "20481"]
    sittings = graded_exam("final", key, results).sittings
    assert [(each.student.id, each.score) for each in sittings] == [("20481", 1), ("bray", 0.5)]


def test_a_name_with_no_id_is_left_out_of_a_gradebook_with_a_note(decide, tmp_path):
    _, results = decide("name s001 Ann Lee", "name s002 Bob Ray (bob@example.edu)")
    assert rows(tmp_path, "gradebook-moodle.csv") == [["bob@example.edu", "0.5"]]
    assert any("only 1 of the 2" in note for note in results.notes)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["name s001 20481", "name s002 Ann (020481)"], "already has sheet s001"),
        (["name s001 20481", "name s001 20482"], "another line names s001"),
        (["name s001 s002"], "already has sheet s002"),
        (["name s001 20481 Ann Lee"], "as a name and an ID"),
        (["name all Ann Lee"], "a sheet with no name"),
    ],
)
def test_a_name_that_could_post_a_score_to_the_wrong_student_is_refused(decide, lines, message):
    with pytest.raises(UserError, match=message):
        decide(*lines)
