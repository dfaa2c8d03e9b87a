import csv
import re
from random import Random
from zipfile import ZipFile

import pytest

import riskdrill
from grader.students.assignment import Assignment, read_assignment
from problems.errors import UserError
from problems.runtime.storage import ExamFolder
from templates.homework.uploads import write_uploads
from tests.templates.homework.moodle import EMAILS, WORKSHEET, delivered, homework, renumbered


def test_one_zip_gives_every_participant_their_own_files_and_nothing_else(tmp_path):
    made = homework(tmp_path)
    files = {entry.student.email: entry.file for entry in made.key.entries}
    got = delivered(tmp_path / "instructor/moodle-sheets.zip")
    assert got.keys() == EMAILS.keys()
    for number, email in EMAILS.items():
        names = (f"{files[email]}.md", f"{files[email]}.txt")
        assert got[number] == {name: (tmp_path / "students" / name).read_bytes() for name in names}


def test_a_later_format_joins_the_zip(tmp_path):
    homework(tmp_path)
    riskdrill.export(tmp_path, "tex")
    got = delivered(tmp_path / "instructor/moodle-sheets.zip")
    assert sorted(name.rpartition(".")[2] for name in got[4]) == ["md", "tex", "txt"]


def test_reprinting_one_student_leaves_everybody_in_the_zip(tmp_path):
    homework(tmp_path)
    riskdrill.export(tmp_path, "tex", only=[EMAILS[4]])
    got = delivered(tmp_path / "instructor/moodle-sheets.zip")
    assert {number: len(files) for number, files in got.items()} == {1: 2, 2: 2, 3: 2, 4: 3, 5: 2}


def test_the_right_worksheet_replaces_another_assignments_numbers(tmp_path):
    homework(tmp_path / "hw")
    before = delivered(tmp_path / "hw/instructor/moodle-sheets.zip")
    riskdrill.generate(tmp_path / "hw", roster=renumbered(tmp_path, 10), formats="md")
    after = delivered(tmp_path / "hw/instructor/moodle-sheets.zip")
    assert after == {number + 10: files for number, files in before.items()}


def test_lettered_versions_are_dealt_in_turn(tmp_path):
    homework(tmp_path, versions=2)
    got = delivered(tmp_path / "instructor/moodle-sheets.zip")
    assert sorted(min(files) for files in got.values()) == ["A.md"] * 3 + ["B.md"] * 2


def test_a_maximum_that_is_not_the_exams_is_reported(tmp_path):
    (note,) = homework(tmp_path).written["moodle-sheets"].notes
    assert "was 21 in its worksheet, and this exam has 2 points" in note


def test_a_worksheets_headings_are_kept_in_its_own_language(tmp_path):
    german = tmp_path / "Bewertungen.csv"
    german.write_text(
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert "
        "werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
        'Teilnehmer/in7,Uta Ost,uta@example.org,Keine Abgabe,,"2,00",Ja,-,-,\n'
        'Teilnehmer/in8,Jo West,jo@example.org,Keine Abgabe,,"2,00",Ja,-,-,\n',
        encoding="utf-8",
    )
    made = homework(tmp_path / "hw", roster=german)
    expected = Assignment("ID", "Bewertung", "Zuletzt geändert (Bewertung)", 2)
    assert read_assignment(ExamFolder(tmp_path / "hw")) == expected
    assert made.written["moodle-sheets"].notes == ()
    assert delivered(tmp_path / "hw/instructor/moodle-sheets.zip").keys() == {7, 8}


def test_zips_stay_within_the_limit_and_keep_each_students_files_together(tmp_path):
    parcels = []
    for student in range(7):
        (file := tmp_path / str(student)).write_bytes(Random(student).randbytes(15_000))
        parcels.append({f"{student}/a": file, f"{student}/b": file})
    paths = write_uploads(tmp_path / "x.zip", parcels, 0.1)
    assert [path.name for path in paths] == ["x.zip", "x-2.zip", "x-3.zip"]
    assert all(path.stat().st_size <= 100_000 for path in paths)
    assert [len(ZipFile(path).namelist()) for path in paths] == [6, 6, 2]
    assert write_uploads(tmp_path / "x.zip", parcels, 1) == list(tmp_path.glob("*.zip"))


def test_a_limit_below_one_students_files_is_reported_and_one_of_zero_is_refused(tmp_path):
    written = homework(tmp_path, upload_limit=0.0001).written["moodle-sheets"]
    assert len(written.paths) == 5
    assert "alone are over" in " ".join(written.notes)
    with pytest.raises(UserError, match="above 0"):
        riskdrill.generate(tmp_path, roster=WORKSHEET, upload_limit=0)


def test_a_roster_with_addresses_gives_a_mail_merge_table(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("id,name,email\nu1,=Zoë,zoe@example.org\nu2,Al Bo,\n", encoding="utf-8")
    written = homework(tmp_path / "hw", roster=roster).written["mail-merge"]
    with written.paths[0].open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["email", "name", "student", "md file", "txt file"],
            ["zoe@example.org", "'=Zoë", "u1", "students/u1.md", "students/u1.txt"],
        ]
    assert "no email address: u2" in written.notes[0]


def test_a_sheets_own_figures_are_where_it_looks_for_them_and_no_solutions(tmp_path):
    riskdrill.generate(tmp_path, roster=WORKSHEET, problems="reading-the-curve", formats="md")
    for files in delivered(tmp_path / "instructor/moodle-sheets.zip").values():
        (sheet,) = (content.decode() for name, content in files.items() if name.endswith(".md"))
        linked = set(re.findall(r"figures/[\w.-]+", sheet))
        assert linked
        assert linked == {name for name in files if "/" in name}


@pytest.mark.parametrize(
    ("heading", "cell", "maximum"),
    [
        ("Identifier,Status,Grade,Maximum Grade", "Participant", "21.00"),
        ("Identifier,Status,Grade,Scale", "Participant", "Fail/Pass"),
        ("Identificador,Estado,Calificación,Calificación máxima", "Participante", '"21,00"'),
    ],
)
def test_a_worksheet_with_no_names_gives_sheets_by_number(tmp_path, heading, cell, maximum):
    rows = (f"{cell} {number},No submission,,{maximum},Yes,-,-\n" for number in (16, 17))
    roster = tmp_path / "anonymous.csv"
    roster.write_text(f"{heading},Editable,Date (a),Date (b)\n{''.join(rows)}", encoding="utf-8")
    homework(tmp_path / "hw", roster)
    assert delivered(tmp_path / "hw/instructor/moodle-sheets.zip").keys() == {16, 17}


def test_adding_a_version_for_a_makeup_changes_nobodys_sheet(tmp_path):
    homework(tmp_path, versions=2)
    before = delivered(tmp_path / "instructor/moodle-sheets.zip")
    for options in ({"versions": 3}, {"roster": WORKSHEET}):
        riskdrill.generate(tmp_path, formats="md", **options)
        assert delivered(tmp_path / "instructor/moodle-sheets.zip") == before


def test_reprinting_a_student_of_a_shared_version_prints_the_one_that_they_were_dealt(tmp_path):
    homework(tmp_path, versions=2)
    riskdrill.export(tmp_path, "tex", only=EMAILS[3])  # the second in the worksheet
    assert [path.name for path in tmp_path.glob("students/*.tex")] == ["B.tex"]


def test_anonymous_students_keep_their_sheets_and_gain_their_emails_once_revealed(tmp_path):
    roster = tmp_path / "anonymous.csv"
    roster.write_text("Identifier,Status\n" + "".join(f"Participant {n},-\n" for n in EMAILS))
    codes = [entry.code for entry in homework(tmp_path / "hw", roster).key.entries]
    entries = homework(tmp_path / "hw").key.entries
    assert [entry.code for entry in entries] == codes
    assert {int(each.student.id.split()[1]): each.student.email for each in entries} == EMAILS


def test_a_student_with_a_makeup_is_handed_that_sheet_and_not_the_first(tmp_path):
    first = {each.student.id: each.code for each in homework(tmp_path).key.entries}[EMAILS[4]]
    makeup = riskdrill.generate(tmp_path, makeup=[EMAILS[4]], formats="md").key.entries[-1].code
    files = delivered(tmp_path / "instructor/moodle-sheets.zip")[4].values()
    assert [(makeup in str(each), first in str(each)) for each in files] == [(True, False)] * 2


def test_a_file_that_one_student_lacks_leaves_a_gap_in_its_own_column(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("id,name,email\nu1,Zoe,zoe@example.org\nu2,Al,al@example.org\n")
    homework(tmp_path / "hw", roster=roster)
    (path,) = riskdrill.export(tmp_path / "hw", "tex", only="u2")["mail-merge"].paths
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [(row["tex file"], row["txt file"]) for row in rows] == [
        ("", "students/u1.txt"),
        ("students/u2.tex", "students/u2.txt"),
    ]
