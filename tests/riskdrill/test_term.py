import json
import re
import shutil

import pytest

import riskdrill
from grader.files.tables import read_tables
from problems.errors import UserError
from problems.sheet import Student
from tests.grader.classroom import ANN, BO, ZOE, Room
from tests.support import ROOT, contents, run

ODD = Student("=1+1", "<b>@Al</b>")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Ann has all the points, Zoë those of one problem and then none, and Bo is held once."""
    term = tmp_path_factory.mktemp("term")
    first, second = (Room(term / name, [ANN, ZOE, BO, ODD], seed=name) for name in ("hw1", "hw2"))
    first.grade({"a.csv": [*first.rows("00251", "10253"), first.row("00252")[:3]]})
    second.grade({"a.csv": [*second.rows("00251"), ["10253", "see the back"]]})
    for room in (first, second):
        room.folder.rename(term / "moved")
        shutil.rmtree(room.place)
        (term / "moved").rename(room.place)
    return term


@pytest.fixture
def term(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "term")


def sheets(term):
    tables = read_tables((term / "gradebook/gradebook.xlsx").read_bytes())
    return {table.title: [list(row.cells) for row in table.rows] for table in tables}


def test_a_term_adds_up_and_only_settled_totals_reach_an_lms(term):
    data = json.loads(run("gradebook", "hw1", "hw2", "--json", cwd=term).stdout)
    totals = {each["student"]: each["total"] for each in data["students"]}
    assert totals == {"00251": 100, "00252": 14.29, "10253": None, "=1+1": 0}
    assert [(each["kind"], each["student"]) for each in data["review"]] == [("held", "10253")]
    for lms in ("moodle", "canvas", "blackboard", "brightspace"):
        table = (term / f"gradebook/gradebook-{lms}.csv").read_text("utf-8")
        assert ("14.29" in table, re.search(r"\bbo\b|10253|1\+1", table)) == (True, None)
    book = sheets(term)
    assert [row[:1] + row[3:] for row in book["Term"][1:]] == [
        ["00251", "100", "100", "100"],
        ["00252", "14.29", "28.57", "missing"],
        ["10253", "held", "100", "held"],
        ["=1+1", "missing", "missing", "missing"],
    ]
    assert book["Topics"][0][2:] == ["discrete %", "two-candidate %"]
    assert book["Topics"][2][2:] == ["0", "100"]
    page = (term / "gradebook/progress.html").read_text("utf-8")
    assert "&lt;b&gt;@Al" in page and ">75%<" in page  # three of four scripts have `discrete`


def test_the_settings_that_it_writes_can_be_used_and_no_edit_is_lost(term):
    run("gradebook", "hw1", "hw2", cwd=term)
    path, book = term / "gradebook/term.toml", term / "gradebook/gradebook.xlsx"
    text = re.sub(r"(?m)^# (?=[a-z\[])(?!same|left)", "", path.read_text("utf-8"))
    text = text.replace("1002", "00251").replace("1003", "00252").replace("1004", "=1+1")
    path.write_text(text, "utf-8")
    book.write_text("my notes")
    said = run("gradebook", "gradebook", "hw1", "hw2", "hw1", cwd=term).stdout
    assert said.startswith("1 ready, 1 held, 2 with no work, over 2 exams.")
    assert "set-aside" in said and b"my notes" in contents(term / "gradebook").values()
    assert path.read_text("utf-8") == text
    assert sheets(term)["Term"][2][4] == "excused"


def test_the_documented_settings_are_read(term):
    toml = re.search("(?s)```toml\n(.*?)```", (ROOT / "docs/term.md").read_text("utf-8"))[1]
    (term / "t.toml").write_text(toml.replace("1003", "00252"), "utf-8")
    shutil.copytree(term / "hw1", term / "final")
    folders = [term / name for name in ("hw1", "hw2", "final")]
    added = riskdrill.gradebook(folders, term / "out", settings=term / "t.toml")
    assert [exam.share for exam in added.exams] == [20, 20, 60]


@pytest.mark.parametrize("file", [{"x.txt": "1a: 5"}, {"x.docx": "?"}])
def test_a_file_that_is_nobodys_keeps_the_missing_from_getting_zero(room, file):
    room.grade({"a.csv": room.rows("00251"), **file})
    added = riskdrill.gradebook(room.folder, room.place / "out")
    assert [each.total for each in added.students] == [100, None, None]


def test_folders_with_one_name_are_told_apart(term):
    shutil.copytree(term / "hw2", term / "spring/hw1")
    added = riskdrill.gradebook([term / "hw1", term / "spring/hw1"], term / "out")
    assert [exam.name for exam in added.exams] == ["term/hw1", "spring/hw1"]


@pytest.mark.parametrize(
    ("folder", "out", "message"),
    [
        ("new/exam", "out", "nothing has been graded yet"),
        ("new", "out", "not an exam folder"),
        ("hw2", "hw1/students", "for handing out"),
        ("hw2", "hw1/instructor/results", "would replace this file"),
    ],
)
def test_what_cannot_be_added_up_or_written_is_refused(term, folder, out, message):
    Room(term / "new")
    before = contents(term)
    with pytest.raises(UserError, match=message):
        riskdrill.gradebook([term / "hw1", term / folder], term / out)
    assert contents(term) == before
