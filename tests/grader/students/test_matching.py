import pytest

from problems.sheet import Student
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, reasons, scores, zipped


def typo(code):
    return code[:3] + ("B" if code[3] == "A" else "A") + code[4:]


@pytest.mark.parametrize(
    "name",
    ["00251", "251", "251.0", "#00251", "ANN@example.edu", "alee", "lee, ann marie", "Ann (00251)"],
)
def test_a_student_is_known_by_id_email_or_a_name_that_nobody_shares(room, name):
    results = room.grade({"a.csv": [["student", *LABELS], [name, *room.answers("00251")]]})
    assert (scores(results), results.review) == ({"00251": FULL}, ())
    assert [student.id for student in results.missing] == ["00252", "10253"]


def test_a_sheet_code_may_be_in_any_case_and_spaced(room):
    code = room.sheets["00252"].code.lower()
    results = room.grade({"x.txt": f"Sheet code: {code[:3]} {code[3:]}\n" + room.lines("00252")})
    assert (scores(results), results.review) == ({"00252": FULL}, ())


def test_a_download_names_the_student_where_the_file_does_not(room):
    moodle = {
        "Zoë ONeil_4_assignsubmission_onlinetext/onlinetext.html": "<p>" + room.lines("00252")
    }
    canvas = {"leeannmarie_LATE_71_9004_00252.txt": room.lines("00251")}
    files = {"m.zip": zipped(moodle), "c.zip": zipped(canvas), "10253 (1).txt": room.lines("10253")}
    results = room.grade(files)
    assert (scores(results), results.review) == (dict.fromkeys(room.sheets, FULL), ())


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.txt", "student: 00252\n"),
        ("a.txt", "email: zoe@example.edu\n"),
        ("00252.txt", ""),
    ],
)
def test_clues_that_disagree_place_the_work_with_nobody(room, name, line):
    path = room.put(f"in/{name}", line + room.text("00251"))
    results = room.grade({"in.zip": zipped({name: path.read_bytes()})})
    assert not results.scripts
    assert "fits 00251" in reasons(results)
    assert "fits 00252" in reasons(results)


def test_a_code_with_a_typo_is_only_a_suggestion(room):
    results = room.grade({"a.txt": f"sheet: {typo(room.sheets['00251'].code)}\n1a: 5"})
    assert not results.scripts
    assert "`place a.txt 00251`" in reasons(results)


def test_an_id_outweighs_a_typo_in_the_code_but_not_another_exams_code(room, tmp_path):
    other = Room(tmp_path / "other", seed="2")
    slip = f"student: 00251\nsheet: {typo(room.sheets['00251'].code)}\n" + room.lines("00251")
    results = room.grade({"a.txt": slip, "b.txt": "student: 00252\n" + other.text("00252")})
    assert scores(results) == {"00251": FULL}
    assert {(r.file, r.student) for r in results.review} == {("a.txt", "00251"), ("b.txt", None)}


def test_ids_that_differ_only_in_case_or_zeros_are_never_guessed_between(tmp_path):
    room = Room(tmp_path, map(Student, ["ab", "AB", "07", "007"]))
    results = room.grade({"a.csv": [*room.rows(), ["Ab", "1"], ["7", "1"]]})
    assert scores(results) == dict.fromkeys(room.sheets, FULL)
    assert [review.student for review in results.review] == [None, None]


def test_an_exact_id_that_may_be_anothers_without_its_zeros_is_pointed_out(tmp_path):
    room = Room(tmp_path, map(Student, ["7", "007"]))
    assert "`place a.csv:2 007`" in reasons(room.grade({"a.csv": room.rows("7")}))
    assert not room.grade({"a.csv": room.rows()}).review


def test_a_shared_name_identifies_nobody(tmp_path):
    room = Room(tmp_path, [Student("1", "Ann Lee"), Student("2", "Ann Lee")])
    results = room.grade({"a.csv": "name,1a\nAnn Lee,5"})
    assert not results.scripts
    assert "fits 1, 2" in reasons(results)


def test_with_lettered_versions_students_are_whoever_the_files_name(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    rows = [
        ["student", "version", *LABELS],
        ["kim", "a", *room.answers("A")],
        ["lee", "Version B", *room.answers("B")],
        ["mo", room.sheets["B"].code, *room.answers("B")],
        ["nat", "", *room.answers("A")],
        ["oz", "C", *room.answers("A")],
    ]
    files = {"a.csv": rows, "A.txt": "student: pat\n" + room.text("A"), "B.txt": room.text("B")}
    results = room.grade(files)
    assert scores(results) == {"kim": FULL, "lee": FULL, "mo": FULL, "pat": FULL}
    assert ([r.file for r in results.review], results.missing) == (["B.txt", "a.csv", "a.csv"], ())
    settled = room.decide("place a.csv:5 nat A", "place B.txt quinn", "withdraw a.csv:6")
    assert (scores(settled)["nat"], scores(settled)["quinn"], settled.review) == (FULL, FULL, ())


def test_a_private_email_needs_no_review_under_googles_heading_for_it(room):
    rows = [["Username", "student", *LABELS], ["ann@example.com", *room.row("00251")]]
    results = room.grade({"a.csv": rows})
    assert (scores(results), results.review) == ({"00251": FULL}, ())


def test_a_file_is_named_after_its_student_even_with_its_extension_twice(room):
    assert scores(room.grade({"00251.txt.txt": room.lines("00251")})) == {"00251": FULL}


def test_with_lettered_versions_ids_that_are_almost_the_same_are_pointed_out(tmp_path):
    rows = [["student", "version", "1a"], ["u1", "A", "1"], ["U1", "A", "2"], ["u2", "A", "3"]]
    results = Room(tmp_path, 2, versions=True).grade({"a.csv": rows})
    assert [review.student for review in results.review] == ["U1"]
    assert held(results) == {"u1", "U1"}


def test_an_id_does_not_outweigh_a_code_that_is_a_slip_from_a_classmates(room):
    code = typo(room.sheets["00252"].code)
    results = room.grade({"a.txt": f"student: 00251\nsheet: {code}\n1a: 5"})
    assert (scores(results), kinds(results)) == ({}, ["unplaced"])


@pytest.mark.parametrize("line", ["id: 99999", "email: other@example.edu"])
def test_a_name_does_not_outweigh_an_id_or_an_email_that_is_nobodys(room, line):
    results = room.grade({"a.txt": f"name: Ann Marie Lee\n{line}\n1a: 5"})
    assert (scores(results), kinds(results)) == ({}, ["unplaced"])


def test_a_username_at_another_address_than_the_rosters_is_not_that_student(room):
    results = room.grade({"a.txt": "email: alee@example.com\n1a: 5"})
    assert (scores(results), kinds(results)) == ({}, ["unplaced"])


def test_a_file_name_that_may_be_just_a_count_yields_to_the_sheet_code(tmp_path):
    room = Room(tmp_path, map(Student, "12"))
    results = room.grade({"1.txt": room.text("2")})
    assert (scores(results), results.review) == ({"2": FULL}, ())


def test_a_row_that_names_two_versions_is_marked_on_neither(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    rows = [["student", "version", "sheet", "1a"], ["kim", "A", room.sheets["B"].code, "5"]]
    results = room.grade({"a.csv": rows})
    assert (scores(results), kinds(results)) == ({}, ["unplaced"])


def test_with_no_roster_a_class_tables_name_is_no_students(tmp_path):
    rows = [["student", "version", "1a"], ["kim", "A", "5"], ["", "A", "6"]]
    results = Room(tmp_path, 2, versions=True).grade({"tuesday.csv": rows})
    assert (set(scores(results)), kinds(results)) == ({"kim"}, ["unplaced"])


def test_placing_a_whole_table_moves_only_the_row_whose_student_is_in_doubt(tmp_path):
    room = Room(tmp_path, map(Student, ["7", "007", "8"]))
    room.grade({"a.csv": [*room.rows("8"), ["7", *room.answers("007")]]})
    room.decide("place a.csv 007")
    assert room.posted() == {"007": FULL, "8": FULL}
