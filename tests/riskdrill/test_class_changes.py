"""Rosters that change after the sheets are made, and the exceptions of a class."""

import pytest

import riskdrill
from grader.students.identifiers import identifiers
from problems.errors import UserError
from tests.support import contents, run

SMALL = {"problems": ["two-equal-normal"], "formats": "md", "seed": 1}


@pytest.fixture
def generate(tmp_path):
    def with_roster(text, **options):
        (tmp_path / "class.csv").write_text(text, "utf-8")
        return riskdrill.generate(
            tmp_path / "exam", roster=tmp_path / "class.csv", **SMALL | options
        )

    return with_roster


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ID number,Username,Name\n,alee,Ann Lee", "ID number,Username,Name\n1005,alee,Ann Lee"),
        ("username,name\nalee,Ann Lee", "id,username,name\n1005,ALee,Ann Lee"),
        ("email,name\nann@a.edu,Ann Lee", "id,email,name\n1005,ann@a.edu,Ann Ray"),
        ("id,email,name\n1004,ann@a.edu,Ann Lee", "id,email,name\n1005,ann@a.edu,Ann Lee"),
        ("name\nAnn Lee", 'id,name\n1005,"Lee, Ann"'),
    ],
)
def test_a_student_who_gains_an_id_keeps_her_sheet_and_has_both_ids(generate, before, after):
    (old,) = generate(before).key.sheets
    made = generate(after)
    (new,) = made.key.sheets
    assert (new.code, new.problems, new.student.id) == (old.code, old.problems, old.student.id)
    assert new.student.details["id number"] == "1005"
    assert set(identifiers(old.student)) < {*identifiers(new.student)}
    assert "keep their sheets" in made.notes[0]
    assert generate(after).key.entries == made.key.entries


def test_a_shared_address_or_a_namesake_does_not_take_anothers_sheet(generate):
    generate("id,name,email\n1001,Ann Lee,office@a.edu\n1002,Bo Wu,office@a.edu")
    made = generate("id,name,email\n1003,Ann Lee,\n1004,Cy Dunn,office@a.edu")
    assert made.new == 2
    assert any("1001 has the same name" in note for note in made.notes)


def test_another_student_under_a_known_id_is_named_and_changes_nothing(generate):
    before = generate("roll no,name,email\n1,Ann Lee,ann@a.edu").key.entries
    made = generate("roll no,name,email\n1,Cy Dunn,cy@a.edu")
    assert made.key.entries == before
    assert "Cy Dunn for Ann Lee. If that is another student" in made.notes[0]


def test_generate_says_how_it_read_the_roster(tmp_path):
    (tmp_path / "r.csv").write_bytes("1001,Łucja Bąk,F\n1002,Bo Wu,M\n".encode("cp1250"))
    options = ["--roster", "r.csv", "--encoding", "cp1250", "--format", "none"]
    said = run("generate", "--out", "e", *options, cwd=tmp_path).stdout
    for fact in ("2 students", "Łucja Bąk", "ID: column 1. Name: column 2.", "left out: column 3"):
        assert fact in said


def test_a_roster_of_names_alone_prints_each_name_once(generate, tmp_path):
    generate("name\nAnn Lee\n")
    for name in ("Ann_Lee.md", "Ann_Lee.txt"):
        assert contents(tmp_path / "exam/students")[name].count(b"Ann Lee") == 1


def test_lettered_versions_keep_a_roster_that_can_grow(generate, tmp_path):
    generate("id,name\n1001,Ann Lee\n", versions=2)
    key = generate("id,name\n1002,Bo Wu\n").key
    assert [entry.student.id for entry in key.entries] == ["A", "B"]
    assert [student.id for student in key.students] == ["1001", "1002"]
    table = (tmp_path / "exam/instructor/answers.csv").read_text().split("\n")
    assert table[:2] == ["student,name,version,1a,1b", "1001,Ann Lee,,,"]


CLASS = "id,name,email\n1001,Ann Lee,ann@a.edu\n1002,Bo Wu,bo@a.edu\n1003,Ann Lee,al@a.edu\n"


def test_a_reprint_in_large_type_changes_that_students_files_alone(generate, tmp_path):
    generate(CLASS, formats="tex", layout={"marking_key": True})
    before = contents(tmp_path / "exam")
    options = ["--to", "tex", "--only", "BO@a.edu", "--large-print"]
    assert "1002.tex" in run("export", tmp_path / "exam", *options).stdout
    changed = {name for name, data in contents(tmp_path / "exam").items() if data != before[name]}
    assert changed == {
        "students/1002.tex",
        "instructor/solutions/1002.tex",
        "instructor/.written.json",
    }


@pytest.mark.parametrize(
    ("to", "only", "message"),
    [
        ("md", "10022", "Did you mean '1002'"),
        ("md", "Ann Lee", "could be 1001, 1003"),
        ("moodle", "1001", "one file for the whole class"),
    ],
)
def test_a_reprint_needs_one_known_student_and_a_paper_format(
    generate, tmp_path, to, only, message
):
    generate(CLASS)
    with pytest.raises(UserError, match=message):
        riskdrill.export(tmp_path / "exam", to, only=only)


def test_every_file_for_the_copier_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("templates.paper.driver._MOST_SHEETS", 2)
    options = SMALL | {"formats": "pdf", "layout": {"copier": True}}
    written = riskdrill.generate(tmp_path, students=3, **options).written["pdf"]
    assert set((tmp_path / "students/copier").iterdir()) < set(written.paths)
    assert "Print all 2 files" in written.steps[0]


def test_a_makeup_is_a_further_sheet_with_new_numbers_and_is_drawn_once(generate, tmp_path):
    old = list(generate(CLASS).key.sheets)
    (tmp_path / "exam/instructor/answers.csv").write_text("student,1a\n1001,5\n1002,\n1003,\n")
    for _ in range(2):
        made = riskdrill.generate(tmp_path / "exam", makeup="1002", formats="md")
        *first, makeup = made.key.sheets
        assert (first, makeup.student, len(made.key.students)) == (old, old[1].student, 3)
    assert makeup.problems[0].numbers not in {sheet.problems[0].numbers for sheet in old}
    assert makeup.code in (tmp_path / "exam/students/1002_makeup.md").read_text("utf-8")
    (row,) = (tmp_path / "exam/instructor/answers-2.csv").read_text().splitlines()[1:]
    assert makeup.code in row
    again = riskdrill.generate(tmp_path / "exam", makeup=["1002", "1002"], formats="md")
    assert again.key.entries[-1].file == "1002_makeup_2"


def test_a_reprint_leaves_the_whole_class_in_the_mail_merge(generate, tmp_path):
    generate(CLASS)
    riskdrill.export(tmp_path / "exam", "md", only="1002")
    assert (tmp_path / "exam/instructor/mail-merge.csv").read_text("utf-8").count("@a.edu") == 3
