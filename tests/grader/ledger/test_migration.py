"""A folder that version 1 graded twice and gave decisions. Never make data/version-1 again."""

import json
import re
import shutil

import pytest

from grader.answers import read_answers
from grader.ledger.migration import from_version_1
from riskdrill.grading import grade
from tests.grader.classroom import DATA, FULL, kinds, scores

# As version 1 gave them. 1001 sent a correction, 1004 is withdrawn, 1005's file was overwritten,
# and 1007 answered a form twice.
SCORES = {"1001": 2, "1002": 2, "1003": 2, "1005": 2, "1006": 1.5, "1007": 2}


@pytest.fixture
def exam(tmp_path):
    return shutil.copytree(DATA / "version-1", tmp_path / "copy") / "exam"


@pytest.mark.parametrize("files", [[], ["class.csv", "form.csv", "moodle.zip"]])
def test_the_marks_are_the_same_with_or_without_the_old_files(exam, files):
    for _ in range(2):
        results = grade(exam, [exam.parent / name for name in files])
        assert (scores(results), results.held, kinds(results)) == (SCORES, (), ["unplaced"])
    assert json.loads((exam / "instructor/submissions.json").read_bytes())["version"] == 2


def test_old_decisions_stay_with_their_work_when_the_first_run_brings_a_re_sorted_table(exam):
    path = exam.parent / "class.csv"
    heading, *rows = path.read_text().splitlines()
    path.write_text("\n".join([heading, *reversed(rows)]))
    assert scores(grade(exam, [path])) == SCORES


def test_noting_the_hand_in_that_counts_still_agrees_that_it_is_the_later(room):
    assert room.grade({"a.csv": "student,1a\n00251,9999", "b.txt": room.text("00251")}).held
    assert not room.decide("noted b.txt").review


@pytest.mark.parametrize("kept_a_hash", [True, False])
@pytest.mark.parametrize("is_corrected", [True, False])
def test_an_old_file_that_is_read_better_now_does_not_undo_a_correction(
    room, monkeypatch, kept_a_hash, is_corrected
):
    first = f"1a: {room.answers('00251')[0]}"
    original = room.text("00251").replace(first, "1a: 9999")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(
            "grader.ledger.intake.read_answers",
            lambda name, content, written: read_answers(name, content.split(b"2e")[0], written),
        )
        room.grade({"a.txt": original})
        room.grade({"00251.txt": first} if is_corrected else {})
    if not kept_a_hash:
        ledger = room.folder / "instructor/submissions.json"
        ledger.write_text(re.sub(r',"content":"\w+"', "", ledger.read_text("utf-8")), "utf-8")
    results = room.grade({"a.txt": original})
    expected = (FULL, ["returned"]) if is_corrected else (FULL - 1, [])
    assert (scores(results)["00251"], kinds(results)) == expected


def test_a_file_that_is_saved_again_with_changes_replaces_a_correction(room):
    room.grade({"a.txt": room.text("00251").replace("2e: ", "2e: 99")})
    room.grade({"00251.txt": "1a: 9999"})
    results = room.grade({"a.txt": room.text("00251")})
    assert (room.posted(), results.review) == ({"00251": FULL}, ())


def test_an_old_row_arrives_no_earlier_than_the_run_that_first_saw_it():
    ledger = from_version_1((DATA / "version-1/exam/instructor/submissions.json").read_bytes())
    arrived = {
        each.run: [ledger.entries[entry].clues[0][1] for _, entry in each.rows]
        for each in ledger.arrivals
        if each.name == "late.csv"
    }
    assert arrived == {1: ["1005"], 2: ["1005", "nobody"]}


def test_an_old_row_that_gives_only_a_name_keeps_it():
    ledger = from_version_1((DATA / "version-1/by-name.json").read_bytes())
    clues = [each.clues for each in ledger.entries.values()]
    assert clues == [(("name", "Ann Lee"),), (("name", "Bob Ray"),)]
