"""Who sent a file outranks what it claims."""

import pytest

from problems.sheet import Student
from riskdrill.grading import grade
from tests.grader.classroom import FULL, Room, form, held, kinds, scores, zipped

NAMES = {"1001": "Ann Lee", "1002": "Bob Ray", "1003": "Cy Dunn", "1004": "Dee Fox"}


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path, [Student(*each) for each in NAMES.items()])


def moodle(name, number, file="a.txt"):
    return f"{name}_{number}_assignsubmission_file/{file}"


FOLDERS = {
    "moodle": lambda name, n: moodle(name, n),
    "canvas": lambda name, n: f"{''.join(name.lower().split()[::-1])}_7{n}_900{n}_a.txt",
    "brightspace": lambda name, n: f"{n}-9 - {name} - Oct 1, 2026 100{n} AM/a.txt",
    "blackboard": lambda _, n: f"Quiz_100{n}_attempt_2026-10-01-10-0{n}-00_a.txt",
}


@pytest.mark.parametrize("lms", FOLDERS)
@pytest.mark.parametrize("shape", ["blocks", "table"])
def test_an_upload_that_names_classmates_can_change_only_its_senders_mark(room, lms, shape):
    bob = "".join(f"student: {who}\n{room.lines('1002')}" for who in ("1002", "1001", "1003"))
    if shape == "table":
        bob = "student,1a\n1002,5\n1001,6\n1003,7"
    room.grade({"1.zip": zipped({FOLDERS[lms]("Ann Lee", 1): room.text("1001")})})
    results = room.grade({"2.zip": zipped({FOLDERS[lms]("Bob Ray", 2): bob})})
    assert (room.posted(), held(results)) == ({"1001": FULL}, {"1002"})
    assert [student.id for student in results.missing] == ["1003", "1004"]


def test_a_sender_cannot_pose_as_another_by_naming_a_file_or_a_zip(room):
    inner = zipped({moodle("Ann Lee", 1): "1a: 5"})
    results = room.grade({"all.zip": zipped({moodle("Bob Ray", 2, "x.zip"): inner})})
    assert set(scores(results)) == {"1002"}


def test_a_dated_file_name_is_no_sender(room):
    room.grade({"answers_2026_10_01_final.csv": room.rows()})
    assert room.posted() == dict.fromkeys(NAMES, FULL)


def test_two_emails_that_give_one_id_hold_both_students(room):
    stolen = ["1001", *room.answers("1002")]
    sent = [
        ("9:00:00", "ann@example.edu", room.row("1001")),
        ("9:30:00", "bob@example.edu", stolen),
    ]
    results = room.grade({"form.csv": form(*sent)})
    assert (room.posted(), held(results), scores(results)["1001"]) == ({}, {"1001", "1002"}, FULL)
    assert not room.decide("place form.csv:3 1002").review
    assert room.posted() == {"1001": FULL, "1002": FULL}


def test_a_form_that_records_a_name_beside_a_classmates_id_holds_both_students(room):
    sent = [("9:00:00", "u1@example.edu", room.row("1001"))]
    sent.append(("9:30:00", "u2@example.edu", ["1001", *room.answers("1002")]))
    rows = zip(form(*sent), ("Name", "Ann Lee", "Bob Ray"), strict=True)
    assert held(room.grade({"form.csv": [[*row, name] for row, name in rows]})) == {"1001", "1002"}


def test_one_email_that_gives_two_ids_holds_both_students(room):
    sent = [("9:00:00", "x@example.edu", room.row(who)) for who in ("1001", "1002")]
    assert held(room.grade({"form.csv": form(*sent, email="Username")})) == {"1001", "1002"}


def test_an_email_on_the_roster_changes_only_its_own_mark(tmp_path):
    room = Room(tmp_path)
    sent = [("9:00:00", "ann@example.edu", room.row("00251"))]
    sent.append(("9:30:00", "bo@example.edu", ["00251", *room.answers("10253")]))
    assert held(room.grade({"form.csv": form(*sent)})) == {"10253"}
    assert room.posted() == {"00251": FULL}


@pytest.mark.parametrize(("sheet", "posted"), [("1002", {"1002": FULL}), ("1003", {})])
def test_a_name_off_the_roster_may_hand_in_only_a_sheet_that_it_resembles(room, sheet, posted):
    results = room.grade({"all.zip": zipped({moodle("Robert Ray", 7): room.text(sheet)})})
    assert (room.posted(), scores(results)[sheet]) == (posted, FULL)
    assert kinds(results) == ([] if posted else ["sender"])


def test_a_stranger_cannot_touch_a_student_who_has_handed_in(room):
    room.grade({"1.zip": zipped({moodle("Cy Dunn", 3): room.text("1003")})})
    for name in ("Mal Ory", "Eve Dunn"):
        room.grade({"2.zip": zipped({moodle(name, len(name)): "student: 1003\n1a: 5"})})
        assert room.posted() == {"1003": FULL}


def test_the_participant_number_tells_namesakes_apart(tmp_path):
    twins = [Student(f"a{n}", "Ann Lee", "", {"participant": f"Participant {n}"}) for n in (5, 3)]
    room = Room(tmp_path, twins)
    results = room.grade({"1.zip": zipped({moodle("Ann Lee", 3): room.text("a5")})})
    assert (set(scores(results)), held(results)) == ({"a3"}, {"a3"})
    results = room.grade({"2.zip": zipped({moodle("Ann Lee", 3): room.lines("a3")})})
    assert (scores(results), results.review) == ({"a3": FULL}, ())


def test_another_assignments_participant_numbers_are_not_trusted(tmp_path):
    students = [Student(i, name, "", {"participant": i[-1]}) for i, name in NAMES.items()]
    room = Room(tmp_path, students)
    room.grade({"all.zip": zipped({moodle("Ann Lee", 2): room.lines("1001")})})
    assert room.posted() == {"1001": FULL}


def test_with_lettered_versions_one_sender_is_one_student(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    bob = "".join(f"student: {who}\nversion: A\n1a: 5\n" for who in ("bob", "ann"))
    room.grade({"1.zip": zipped({moodle("Ann Lee", 1): "student: ann\n" + room.text("A")})})
    results = room.grade({"2.zip": zipped({moodle("Bob Ray", 2): bob})})
    assert (room.posted(), held(results)) == ({"ann": FULL}, {"bob"})


def test_placing_one_senders_row_does_not_let_the_other_senders_count(room):
    sent = [
        ("9:00:00", "ann@example.edu", room.row("1001")),
        ("9:30:00", "x@example.edu", ["1001", "5", "6"]),
    ]
    room.grade({"form.csv": form(*sent)})
    results = room.decide("place form.csv:2 1001")
    assert (scores(results), held(results)) == ({"1001": FULL}, {"1001"})
    room.settle(results.review[0], -1)
    assert room.posted() == {"1001": FULL}


def test_a_file_named_after_one_student_posts_nothing_for_a_classmate(room):
    blocks = f"student: 1002\n{room.lines('1002')}student: 1003\n1a: 0\n"
    assert (held(room.grade({"1002.txt": blocks})), room.posted()) == ({"1002"}, {})


def test_a_file_with_no_sender_that_may_be_a_classmates_holds_them_and_changes_no_mark(room):
    room.grade({"1003.txt": room.lines("1003")})
    results = room.grade({"1002.txt": f"student: 1002\n{room.lines('1002')}student: 1003\n1a: 0\n"})
    assert (held(results), scores(results)["1003"]) == ({"1002", "1003"}, FULL)
    room.settle(*results.review, 1)
    assert room.posted() == {"1002": FULL, "1003": FULL}


def test_an_upload_holds_no_classmate_where_the_roster_has_no_names(tmp_path):
    room = Room(tmp_path, [Student("1001"), Student("1002")])
    bob = room.text("1002") + "student: 1001\n1a: 0\n"
    uploads = {moodle("Ann Lee", 1): room.text("1001"), moodle("Bob Ray", 2): bob}
    room.grade({"all.zip": zipped(uploads)})
    assert room.posted() == {"1001": FULL}


def test_a_response_sent_again_with_its_id_mended_holds_nobody(room):
    rows = [["1012", *room.answers("1002")], room.row("1002")]
    sent = [(f"9:0{n}:00", "bob@example.edu", row) for n, row in enumerate(rows)]
    assert not room.grade({"form.csv": form(*sent)}).review
    assert room.posted() == {"1002": FULL}


def test_renaming_earlier_work_does_not_settle_a_later_dispute(room):
    room.grade({"a.txt": room.text("1002")})
    room.grade({"all.zip": zipped({moodle("Bob Ray", 2): "student: 1001\n1a: 5"})})
    renamed = (room.place / "a.txt").rename(room.place / "b.txt")
    assert held(grade(room.folder, [renamed])) == {"1002"}


def test_a_canvas_account_that_is_not_the_rosters_is_doubted_though_it_shares_a_name(tmp_path):
    room = Room(tmp_path)
    results = room.grade({"all.zip": zipped({"leejo_99_9004_a.txt": room.text("00251")})})
    assert (room.posted(), kinds(results)) == ({}, ["sender"])


def test_one_of_two_namesakes_cannot_hand_in_a_third_students_sheet(tmp_path):
    room = Room(tmp_path, [Student("a1", "Ann Lee"), Student("a2", "Ann Lee"), Student("b1")])
    results = room.grade({"all.zip": zipped({moodle("Ann Lee", 3): room.text("b1")})})
    assert (room.posted(), kinds(results)) == ({}, ["sender"])


def test_a_participant_number_is_ignored_beside_a_name_that_is_off_the_roster(tmp_path):
    students = [Student(i, name, "", {"participant": i[-1]}) for i, name in NAMES.items()]
    room = Room(tmp_path, students)
    room.grade({"all.zip": zipped({moodle("Robert Ray", 1): room.text("1002")})})
    assert room.posted() == {"1002": FULL}


def test_a_response_with_no_owner_stays_listed_when_another_sender_gives_its_answers(room):
    sent = [("9:00:00", "x@example.edu", ["1012", *room.answers("1002")])]
    sent.append(("9:30:00", "bob@example.edu", room.row("1002")))
    assert kinds(room.grade({"form.csv": form(*sent)})) == ["unplaced"]
