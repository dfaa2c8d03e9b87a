"""Late work, corrected files and second submissions."""

import json

import pytest

from problems.errors import UserError
from riskdrill.grading import grade
from tests.grader.classroom import FULL, LABELS, reasons, scores, workbook


def test_late_work_adds_to_earlier_results_whose_files_are_gone(room):
    room.grade({"first.csv": room.rows("00251")})
    (room.place / "first.csv").unlink()
    results = room.grade({"late.txt": room.text("00252")})
    assert (scores(results), results.review) == ({"00251": FULL, "00252": FULL}, ())


def test_a_corrected_file_replaces_its_earlier_self(room):
    room.grade({"a.csv": [*room.rows("00251"), ["00252", "oops"], ["nobody", "1"]]})
    results = room.grade({"a.csv": [["student", "1a"], ["00251", "1"], room.row("00252")[:2]]})
    assert (scores(results), results.review) == ({"00251": 0, "00252": 1}, ())


def test_correcting_an_id_moves_the_work(room):
    room.grade({"a.csv": [["student", *LABELS], ["00251", *room.answers("00252")]]})
    results = room.grade({"a.csv": room.rows("00252")})
    assert (scores(results), results.review) == ({"00252": FULL}, ())


@pytest.mark.parametrize("later", ["student,1a\n00252,1", "student,1a\n00251,", b"\0\1"])
def test_a_file_name_used_again_loses_nobodys_work(room, later):
    room.grade({"late.csv": room.rows("00251")})
    results = room.grade({"late.csv": later})
    assert scores(results)["00251"] == FULL
    assert "`withdraw late.csv 00251`" in reasons(results)
    assert "00251" not in scores(room.decide("withdraw late.csv 00251"))


def test_a_complaint_goes_when_its_file_leaves_the_folder(room):
    junk = room.put("in/junk.txt", "hello")
    room.put("in/a.txt", room.text("00251"))
    assert [r.file for r in grade(room.folder, [junk.parent]).review] == ["in/junk.txt"]
    junk.unlink()
    assert not grade(room.folder, [junk.parent]).review


def test_two_files_of_one_name_are_told_apart(room):
    room.grade({"week1/a.csv": [*room.rows("00251"), ["x", "1"]]})
    results = room.grade({"week2/a.csv": [*room.rows("00252"), ["y", "1"]]})
    assert set(scores(results)) == {"00251", "00252"}
    assert [review.file for review in results.review] == ["../week2/a.csv", "a.csv"]


def test_the_later_row_counts_and_is_listed(room):
    results = room.grade({"a.csv": [*room.rows("00251"), ["00251", "1"]]})
    assert scores(results) == {"00251": FULL - 1}
    assert "The latest, a.csv:3, counts" in reasons(results)
    assert scores(room.decide("withdraw a.csv:3 00251")) == {"00251": FULL}


@pytest.mark.parametrize("order", [1, -1])
def test_within_a_run_the_file_name_decides_and_not_the_order_of_arguments(room, order):
    files = [(f"00251{copy}.txt", "1a: 1") for copy in ("", " (2)")]
    files.append(("00251 (10).txt", room.text("00251")))
    results = room.grade(files[::order])
    assert scores(results) == {"00251": FULL}
    assert [review.file for review in results.review] == ["00251 (10).txt"]


def test_a_later_run_counts_and_grading_old_files_again_does_not_undo_it(room):
    first = {"z.csv": "student,1a\n00251,1"}
    room.grade(first)
    room.grade({"a.txt": room.text("00251")})
    assert scores(room.grade({**first, "z (1).csv": first["z.csv"]})) == {"00251": FULL}


def test_a_second_download_shows_a_student_going_back_to_their_first_answers(room):
    rows = [*room.rows("00251"), ["00251", "1"]]
    room.grade({"a.csv": rows})
    assert scores(room.grade({"a (1).csv": [*rows, room.row("00251")]})) == {"00251": FULL}


def test_a_worksheet_for_each_problem_is_one_submission(room):
    rows = room.rows()
    book = workbook([row[:3] for row in rows], [row[:1] + row[3:] for row in rows])
    results = room.grade({"a.xlsx": book})
    assert (scores(results), results.review) == (dict.fromkeys(room.sheets, FULL), ())
    assert not results.notes


@pytest.mark.parametrize(
    ("content", "message"), [('{"version":1,"fi', "damaged"), ('{"version":99}', "newer version")]
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(room, content, message):
    path = room.put("exam/instructor/submissions.json", content)
    with pytest.raises(UserError, match=rf"submissions\.json.*{message}"):
        room.grade({"a.csv": room.rows()})
    assert path.read_text() == content


def test_a_record_of_format_1_is_still_read(room):
    work = {"clues": [["student", "251"]], "answers": {"2a": "0.76"}, "place": "2", "run": 1}
    source = {"name": "a.csv", "submissions": [work], "remarks": [{"text": "Not read."}]}
    stored = {"version": 1, "files": {"../a.csv": source}}
    room.put("exam/instructor/submissions.json", json.dumps(stored))
    results = room.grade()
    assert (results.scripts[0].marks[2].typed, reasons(results)) == ("0.76", "Not read.")


@pytest.mark.parametrize("dash", ["-", "–", "—", "−", "＿"])
def test_a_later_dash_of_any_kind_erases_no_answer(room, dash):
    room.grade({"a.csv": room.rows("00251")})
    later = [["student", "1a", "1b"], ["00251", dash, room.answers("00251")[1]]]
    assert scores(room.grade({"b.csv": later})) == {"00251": FULL}
