import pytest

from grader.students.roster import read_roster
from problems.errors import UserError
from tests.grader.classroom import DATA, table, workbook


@pytest.fixture
def roster(tmp_path):
    def read(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n007,Zoë Lee\n12,Bo Wu\n",
        "\ufeffStudent ID;Full Name\r\n007;Zoë Lee\r\n12;Bo Wu\r\n",
        "Name\tStudent No.\nZoë Lee\t007\nBo Wu\t12",
        "Student,ID\nZoë Lee,007\nBo Wu,12\n",
        "student,name,group\n007,Zoë Lee,1\n\n,,\n12, Bo  Wu ,2\n",
        "Statistics, autumn\n\nSurname,Given name,Student #\nLee,Zoë,007\nWu,Bo,12\nTotal,,\n",
        "Matrikelnummer;Name;Vorname\n007;Lee;Zoë\n12;Wu;Bo\n".encode("cp1252"),
        "No.,Kennung,Name\n1,007,Zoë Lee\n2,12,Bo Wu\n",
        "Kennung,Anrede\n007,Zoë Lee\n12,Bo Wu\n",
        "007,Zoë Lee\n12,Bo Wu\n",
        "007 Zoë Lee\n12 Bo Wu\n",
        "1,007,Zoë Lee\n2,12,Bo Wu\n",
        "ID,Student ID,Name\n1,007,Zoë Lee\n2,12,Bo Wu\n",
        "Name,Year,Course ID,Banner ID\nZoë Lee,1,st1,007\nBo Wu,1,st1,12\n",
        "Name,ID\nZoë Lee,007\nBo Wu,12\n\nTotal: 2 students\n",
        "Zoë,Lee,007\nBo,Wu,12\n",
        'id,name\n="007",Zoë Lee\n\'12,Bo Wu\n',
        workbook([["Notes"]], [[], ["", "ID", "Name"], ["", "007", "Zoë Lee"], ["", 12, "Bo Wu"]]),
        workbook([["ID", "Name"], ["007", "Zoë Lee"]], [["ID", "Name"], [12, "Bo Wu"]]),
    ],
    ids=lambda content: ascii(content[:30]),
)
def test_the_usual_shapes_of_roster_give_the_same_class(roster, content):
    assert [(s.id, s.name) for s in roster(content)] == [("007", "Zoë Lee"), ("12", "Bo Wu")]


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("s1\ns2\n", ["s1", "s2"]),
        ("1,Ann Lee\n2,Bo Wu\n", ["1", "2"]),
        ("a@example.edu, b@example.edu", ["a@example.edu", "b@example.edu"]),
        ("Ann <a@example.edu>; Bo Wu <b@example.edu>", ["a@example.edu", "b@example.edu"]),
        ("Lee, Ann <a@example.edu>\nWu, Bo <b@example.edu>", ["a@example.edu", "b@example.edu"]),
        ("```csv\nid\n---\ns1\n# left\n..\n```\n", ["s1", ".."]),
        ("student1\nstudent2\n", ["student1", "student2"]),
        ("E-mail\na@example.edu\n", ["a@example.edu"]),
        ("name\nLee, Ann\nWu, Bo\n", ["Lee, Ann", "Wu, Bo"]),
        ("s1;Lee, Ann\ns2;Wu, Bo\n", ["s1", "s2"]),
        ("id\nab\nAB\n7\n007\n", ["ab", "AB", "7", "007"]),
        ("id,name\n=1+1,<script>\n../x,#import\n", ["=1+1", "../x"]),
    ],
)
def test_an_id_is_kept_exactly_or_else_the_next_best_thing_stands_in(roster, content, ids):
    assert [student.id for student in roster(content)] == ids


def test_moodles_exports_are_read_as_they_come():
    grades = read_roster(DATA / "moodle" / "4.5-grades.csv")
    participants = read_roster(DATA / "moodle" / "4.5-participants.csv")
    assert [student.id for student in grades] == ["00251", "00252", "00250"]
    assert [s.id for s in participants] == [s.email for s in grades]
    assert grades[2].name == participants[2].name == "Zoë O'Neil_Smith"


def test_canvass_extra_rows_and_test_student_are_not_students(roster):
    ann, bo = roster(
        "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (12),Final Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
        '"Lee, Ann",71,007,alee,S1,3.00,30\n"Wu, Bo",72,,bwu,S1,EX,\n'
        '"Student, Test",99,,0a1b2c,S1,,\n'
    )
    assert (ann.id, ann.name, bo.id) == ("007", "Lee, Ann", "bwu")
    assert bo.details == {"canvas id": "72", "username": "bwu", "section": "S1"}


def test_blackboards_xls_is_tab_separated_utf16(roster):
    rows = [
        ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"],
        ["Lee", "Zoë", "zlee", "", "2026-01-02 10:00:00", "Yes"],
        ["Doe_PreviewUser", "Jo", "jdoe_previewuser", "", "", "Yes"],
    ]
    assert [(s.id, s.name) for s in roster(table(rows, "\t", "utf-16"))] == [("zlee", "Zoë Lee")]


def test_brightspaces_hash_signs_are_no_part_of_an_id(roster):
    (ann,) = roster("OrgDefinedId,Username,Last Name,End-of-Line Indicator\n#007,#alee,Lee,#\n")
    assert (ann.id, ann.details["username"]) == ("007", "alee")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\n1,Ann\n\n1,Bo\n", "rows 2 and 4 both have the ID '1'"),
        ("id,name\n1,Ann\n,Bo\n", "row 3 has no ID"),
        ("id,name\n", "no students"),
        ("", "no students"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text nor a spreadsheet"),
        ("id\n" + "".join(f"s{n}\n" for n in range(20_001)), "20,000 students"),
        ("id\n" + "".join(f"s{n}\n" for n in range(30_000)), "20,000 students"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_roster_that_cannot_be_used_is_refused_by_name(roster, content, message):
    with pytest.raises(UserError, match=rf"roster\.csv: .*{message}"):
        roster(content)


def test_the_limit_counts_students_and_not_rows(roster, monkeypatch):
    monkeypatch.setattr("grader.students.roster.MAX_STUDENTS", 3)
    everyone = [["Autumn"], ["ID", "Name"], *([f"s{n}", "Al"] for n in range(3)), ["Total"]]
    assert len(roster(workbook(everyone, everyone[:3]))) == 3
    with pytest.raises(UserError, match="limit is 3 students"):
        roster(workbook(everyone, [["ID"], ["s3"]]))


def test_a_long_rosters_other_faults_name_their_true_rows(roster, monkeypatch):
    monkeypatch.setattr("grader.students.roster.MAX_STUDENTS", 2)
    with pytest.raises(UserError, match="rows 3 and 5 both"):
        roster(workbook([["ID"], [], ["s1"], [], ["s1"]]))


def test_an_id_that_a_spreadsheet_rounded_is_refused(roster):
    with pytest.raises(UserError, match=r"row 2 .* rounded"):
        roster("id,name\n1.23457E+11,Ann\n")
