import pytest

from grader.students.identifiers import identifiers, participant_number
from grader.students.roster import read_roster
from problems.errors import UserError
from tests.grader.classroom import DATA, table, workbook


@pytest.fixture
def roster(tmp_path):
    def read(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path).students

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
        "```\n007,Zoë,Lee\n12,Bo,Wu\n```\nTotal,2\n",
        "007,Zoë Lee,F\n12,Bo Wu,M\n",
        "007,f,Zoë,Lee\n12,m,Bo,Wu\n",
        "Female,Zoë Lee,007,Biology\nMale,Bo Wu,12,Law\n",
        "Autumn 2026\n007,Zoë Lee\n12,Bo Wu\n",
        "surname:name:id\nLee:Zoë:007\nWu:Bo:12\n",
        "007: Zoë Lee\n12: Bo Wu\n",
        "| ID | Name |\n|:--|--|\n| 007 | Zoë Lee |\n| 12 | Bo Wu |\n",
        "id name\n007 Zoë Lee\n12 Bo Wu\n",
        "SID,First,Last\n007,Zoë,Lee\n12,Bo,Wu\n",
        "SID,Nom\n007,Zoë Lee\n12,Bo Wu\n",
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
        ("1001,Al\nST 1002,Bo\nPending,Cy\n", ["1001", "ST 1002", "Pending"]),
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
    grades = read_roster(DATA / "moodle" / "4.5-grades.csv").students
    participants = read_roster(DATA / "moodle" / "4.5-participants.csv").students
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


def test_the_limit_counts_students_and_not_rows(roster):
    everyone = "".join(f"s{n},Al\n" for n in range(20_000))
    assert len(roster(f"Autumn\nID,Name\n{everyone}Total\n")) == 20_000


def test_a_workbooks_fault_names_the_rows_that_a_spreadsheet_shows(roster):
    with pytest.raises(UserError, match="rows 3 and 5 both"):
        roster(workbook([["ID"], [], ["s1"], [], ["s1"]]))


def test_an_id_that_a_spreadsheet_rounded_is_refused(roster):
    with pytest.raises(UserError, match=r"row 2 .* rounded"):
        roster("id,name\n1.23457E+11,Ann\n")


@pytest.mark.parametrize("at", range(4))
@pytest.mark.parametrize("name", ["Sid,Patel", "Given,Last", "Nom,Sur"])
def test_a_student_whose_name_is_a_heading_word_is_a_student_in_any_row(roster, name, at):
    names = ["Ann,Lee", "Bob,Ray", "Dee,Fox"]
    names.insert(at, name)
    found = roster("".join(f"{1001 + n},{each}\n" for n, each in enumerate(names)))
    assert [student.name for student in found] == [each.replace(",", " ") for each in names]


def test_sid_is_a_student_among_names_alone(roster):
    assert len(roster("Ann,Lee\nSid,Patel\nDee,Fox\n")) == 3


@pytest.mark.parametrize(
    "content",
    [
        "Sid,Patel\nAnn,Lee\nDee,Fox\n",
        "alee,Ann Lee\n1002,Bob Ray\n1003,Cy Dunn\n",
        ",Ann,Lee\n1002,Bob,Ray\n",
        "Kod,Osoba\nalee,Ann Lee\nbray,Bob Ray\n",
        "Kod,Imie,Nazwisko\nalee,Ann,Lee\nbray,Bob,Ray\n",
        "kennung\nab12\ncd34\n",
        "Teilnehmende\nAnn Lee\nBob Ray\n",
    ],
)
def test_a_first_row_that_may_be_a_heading_or_a_student_stops_the_run(roster, content):
    with pytest.raises(UserError, match=r"row 1 .* may be a heading or a student.*`id,name`"):
        roster(content)


def test_a_student_above_the_headings_stops_the_run(roster):
    with pytest.raises(UserError, match="row 1 looks like a student"):
        roster("1001,Ann Lee\nid,name\n1002,Bob Ray\n")


@pytest.mark.parametrize("heading", [["Roll No", "Name"], ["Roll No", "Mark"]])
def test_two_sections_that_both_count_from_one_repeat_their_ids(roster, heading):
    sections = ([heading, *enumerate(names, 1)] for names in (["Ann", "Bob"], ["Cy", "Dee"]))
    with pytest.raises(UserError, match="rows Sheet1!2 and Sheet2!2 both have the ID '1'"):
        roster(workbook(*sections))


def test_every_identifying_column_is_kept_and_marks_and_dates_are_not(roster):
    ann, _ = roster(
        "registration;name;id;Library card;Quiz;Born;SID\n"
        "R-77;Ann Lee;1001;L0042;17;2001-02-03;51\nR-78;Bob Ray;1002;L0043;12;2002-03-04;52\n"
    )
    assert identifiers(ann) == ["1001", "R-77", "L0042", "51"]


@pytest.mark.parametrize(
    ("heading", "word"),
    [
        ("Identifier,Full name,Status,Grade,Maximum Grade,Can change,Modified", "Participant "),
        ("ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt", "Teilnehmer/in"),
        ("ID,フルネーム,ステータス,評点,最大評点,変更,最終更新", "参加者"),
    ],
)
def test_moodles_participant_numbers_tell_namesakes_apart_in_any_language(roster, heading, word):
    listed = ((5, "Ann Lee"), (3, "Ann Lee"), (9, "Bo Wu"))
    found = roster(heading + "".join(f'\n{word}{n},{who},None,,"21,00",Yes,-' for n, who in listed))
    assert [(s.id, s.name, participant_number(s)) for s in found] == [
        ("Ann Lee 5", "Ann Lee", "5"),
        ("Ann Lee 3", "Ann Lee", "3"),
        ("Bo Wu", "Bo Wu", "9"),
    ]


def account(tmp_path, content, encoding=None):
    (tmp_path / "r").write_bytes(content)
    return "\n".join(read_roster(tmp_path / "r", encoding).account)


def test_the_account_names_the_columns_and_all_that_is_left_out(tmp_path):
    first = [["Autumn"], ["Reg No", "Name", "Sex"], [7, "Ann Lee", "F"], [8, "Bo", "M"], ["Total"]]
    said = account(tmp_path, workbook(first, first[1:3], [[9, "Cy Dunn"]]))
    for fact in (
        "2 students",
        "ID: 'Reg No'. Name: 'Name'.",
        "Columns left out: 'Sex'.",
        "row Sheet1!1 ('Autumn')",
        "row Sheet1!5 ('Total')",
        "row Sheet2!2, a repeat of Sheet1!3",
        "worksheet 'Sheet3'",
    ):
        assert fact in said


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("François Roy", "cp1252"), ("José Núñez", "cp1252"), ("Иван Петров", "cp1251")],
)
def test_an_old_encoding_is_read_and_its_names_are_shown(tmp_path, name, encoding):
    content = f"id,name\n1,Ann Lee\n2,{name}\n"
    assert f"Windows-{encoding[2:]}: '{name}'" in account(tmp_path, content.encode(encoding))
    assert "--encoding" not in account(tmp_path, content.encode())


def test_an_encoding_can_be_given(tmp_path):
    content = "id,name\n1,Łukasz Wałęsa\n".encode("cp1250")
    assert "Łukasz Wałęsa" in account(tmp_path, content, "cp1250")
    for encoding, message in (("utf-8", "not in the encoding"), ("polish", "no encoding")):
        with pytest.raises(UserError, match=message):
            account(tmp_path, content, encoding)


def test_namesakes_with_one_id_and_two_emails_are_not_taken_for_one_student(roster):
    sections = ([["id", "name", "email"], [1, "Wei Li", f"{who}@example.edu"]] for who in "ab")
    with pytest.raises(UserError, match="both have the ID '1'"):
        roster(workbook(*sections))


@pytest.mark.parametrize("name", ["Total", "Student Test"])
def test_a_student_with_an_id_is_kept_though_named_like_a_total_or_a_stand_in(roster, name):
    assert [each.id for each in roster(f"name,id\nAnn Lee,1001\n{name},1002\n")] == ["1001", "1002"]
