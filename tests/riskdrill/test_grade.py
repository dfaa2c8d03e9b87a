import csv
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from grader.files import limits
from problems.errors import UserError
from problems.sheet import Student
from riskdrill.grading import grade
from tests.faults import killed, with_full_disk
from tests.grader.classroom import FULL, Room, reasons, scores, zipped
from tests.support import contents, make_exam, run


def test_the_json_is_as_documented(room):
    typed = f"{room.answers('00251')[0]}+0"
    path = room.put("late.csv", [["student", "1a", "9z"], ["00251", typed, "1"]])
    data = json.loads(run("grade", room.folder, path, "--json").stdout)
    (student,) = data["students"]
    assert (student["student"], student["score"], student["max"]) == ("00251", 1, FULL)
    assert student["parts"][:2] == [
        {"label": "1a", "typed": typed, "value": float(typed[:-2])}
        | {"verdict": "correct", "points": 1, "mistake": None},
        {
            "label": "1b",
            "typed": "",
            "value": None,
            "verdict": "blank",
            "points": 0,
            "mistake": None,
        },
    ]
    assert data["missing"] == ["00252", "10253"]
    (review,) = data["review"]
    assert "'9z'" in review.pop("reason")
    assert review == {"file": "late.csv", "student": "00251", "label": None} | {
        "kind": "unread",
        "holds": ["00251"],
        "decisions": ["noted late.csv:2"],
    }
    assert student["held"] is True


def test_the_results_do_not_depend_on_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.pipeline._SCRIPTS_PER_TASK", 2)
    make_exam(tmp_path / "exam", 12, ["two-equal-normal"])
    rows = [f"s{n:03},{n}{'?' * (n % 2)}x,{n % 3}" for n in range(1, 13)]
    (tmp_path / "a.csv").write_text("\n".join(["student,1a,1b", *rows]))
    (tmp_path / "exam/instructor/decisions.txt").write_text("accept s001 1b 1\naccept s002 1b 7")
    alone, shared = (
        grade(tmp_path / "exam", tmp_path / "a.csv", tmp_path / str(n), workers=n) for n in (1, 2)
    )
    assert alone == shared
    assert [script.score for script in shared.scripts] == [1] + [0] * 11
    assert len(shared.review) == 12 + 1  # each 1a, and the decision that fitted nothing
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_one_unreadable_file_does_not_stop_the_class(room):
    room.put("in/photo.heic", b"\0")
    room.put("in/broken.xlsx", b"PK\3\4")
    room.put("in/\x1b[2Ja.txt" if os.name == "posix" else "in/a.txt", room.text("00251") + "bye")
    said = run("grade", room.folder, room.place / "in", "--out", room.place / "out").stdout
    for line in ("Graded 1 student: mean 7 out of 7", "Missing (2): 00252, 10253", "To review (2)"):
        assert line in said
    assert "\x1b" not in said
    assert (room.place / "out" / "feedback" / "00251.html").exists()


def test_a_column_that_is_not_read_needs_review_only_if_a_part_has_none(room, tmp_path):
    rows = [[*row, "comment"] for row in room.rows()]
    results = room.grade({"a.csv": rows})
    assert (results.review, len(results.notes)) == ((), 1)
    rows[0][1] = "la"
    results = Room(tmp_path / "again").grade({"a.csv": rows})
    assert ("'la'" in reasons(results), len(results.held)) == (True, 3)


def test_a_path_that_does_not_exist_is_an_error_and_changes_nothing(room):
    before = contents(room.folder)
    with pytest.raises(UserError, match=r"gone\.csv: there is no such file"):
        grade(room.folder, [room.put("a.csv", room.rows()), room.place / "gone.csv"])
    with pytest.raises(UserError, match="nothing has been graded yet"):
        grade(room.folder)
    with pytest.raises(UserError, match="not an exam folder"):
        grade(room.place / "elsewhere", [room.place / "a.csv"])
    assert contents(room.folder) == before
    assert not (room.place / "elsewhere").exists()


def test_a_file_beyond_the_limit_is_an_error_only_when_it_is_all_there_is(room, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(UserError, match=r"big\.csv: It is too large"):
        room.grade({"big.csv": "x" * 1001})
    results = room.grade({"big.csv": "x" * 1001, "a.csv": room.rows()})
    assert (len(results.scripts), [review.file for review in results.review]) == (3, ["big.csv"])


def test_grading_again_changes_no_byte_and_takes_no_result_for_a_submission(room):
    room.put("in/a.csv", [*room.rows("00251"), ["x", "1"]])
    grade(room.folder, [room.place / "in"], room.place / "in")
    before = contents(room.place)
    grade(room.folder, [room.place / "in", room.folder], room.place / "in")
    grade(room.folder, out=room.place / "in")
    assert contents(room.place) == before


def test_no_formats_output_is_taken_for_a_submission(room):
    for name in ("md", "gift", "canvas", "practice"):
        run("export", room.folder, "--to", name)
    assert (room.folder / "instructor" / "moodle-gift.txt").exists()
    for student in room.sheets:
        room.put(f"exam/students/{student}.txt", "1a:")
    room.put("exam/instructor/moodle.csv", room.rows("00251"))
    results = grade(room.folder, [room.folder])
    assert (scores(results), results.review) == ({"00251": FULL}, ())


def test_a_download_with_an_exports_name_is_read_when_it_is_named(room):
    download = zipped({"a.txt": room.text("00251")})
    assert scores(room.grade({"exam/instructor/canvas.zip": download})) == {"00251": FULL}


def test_results_replace_nobodys_file_and_stay_out_of_what_is_handed_out(room):
    with pytest.raises(UserError, match="would replace"):
        room.grade({"scores.csv": room.rows()}, out=room.place)
    with pytest.raises(UserError, match="for handing out"):
        room.grade({"a.csv": room.rows()}, out=room.folder / "students" / "results")


def test_no_cell_of_any_table_is_a_formula_and_a_missing_student_has_no_grade(tmp_path):
    room = Room(tmp_path, [Student("=1+1", "@SUM(A1)"), Student("away")], title="+Quiz")
    room.put("exam/instructor/decisions.txt", "release all")
    room.grade({"=a.csv": [["student", "1a"], ["=1+1", "=cmd|' /C calc'!A0"]]})
    room.grade({"=1+1.pdf": "", "=b.csv": [["student", "1a"], ["=1+1", "=1"], ["=2", "1"]]})
    room.decide("release all", "release all")
    tables = [path.read_text("utf-8-sig") for path in room.results.glob("*.csv")]
    assert len(tables) == 6
    for text in tables:
        cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
        assert "'=1+1" in cells or "'=b.csv" in cells
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
        assert "away" not in cells


def ran_out_of_room(size, *args):
    code, errors = with_full_disk(size, *args)
    return code == 1 and "could not be written" in errors


@pytest.mark.parametrize(
    "fault",
    [
        # It writes the record, six tables, two feedback pages and the report, in that order.
        *(partial(killed, nth) for nth in (1, 2, 5, 9, 10)),
        *(partial(ran_out_of_room, size) for size in (100, 5000)),
    ],
)
def test_a_kill_or_a_full_disk_loses_nothing_and_running_again_finishes(room, fault):
    room.grade({"first.csv": room.rows("00251")})
    (room.place / "first.csv").unlink()
    late = room.put("late.txt", room.text("00252"))
    room.decide("mark 00251 1a 0.5")
    twin = shutil.copytree(room.folder, room.place / "twin")
    grade(twin, [late])
    before, after = contents(room.folder), contents(twin)
    assert fault("grade", room.folder, late)
    for name, content in contents(room.folder).items():
        assert name.endswith(".part") or content in (before.get(name), after[name])
    assert scores(grade(room.folder, [late])) == {"00251": FULL - 0.5, "00252": FULL}
    assert contents(room.folder) == after


def test_runs_at_the_same_time_each_add_their_work(room):
    paths = [room.put(f"{student}.txt", room.text(student)) for student in room.sheets]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda path: run("grade", room.folder, path), paths))
    assert (room.results / "scores.csv").read_text("utf-8-sig").count(f",{FULL},{FULL},") == 3
    assert scores(room.grade()) == dict.fromkeys(room.sheets, FULL)


@pytest.mark.parametrize(
    ("limit", "most", "unit"), [("SUBMISSIONS", 2, "submissions"), ("CELLS", 31, "cells")]
)
def test_a_table_just_past_a_limit_is_refused(room, monkeypatch, limit, most, unit):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(UserError, match=f"limit is {most} {unit}"):
        room.grade({"a.csv": room.rows()})
    monkeypatch.setattr(limits, limit, most + 1)
    assert len(room.grade({"a.csv": room.rows()}).scripts) == 3
