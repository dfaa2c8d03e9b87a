"""Grading under a student's other IDs, a make-up, and lettered versions that have a roster."""

import pytest

import riskdrill
from problems.errors import UserError
from problems.sheet import Student
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, right, scores, zipped


def answers(sheet):
    return [right(part) for part in sheet.parts()]


def text(sheet, heading=""):
    return heading + "".join(f"{part.label}: {right(part)}\n" for part in sheet.parts())


def makeup(room):
    return riskdrill.generate(room.folder, makeup="00252", formats=[]).key.sheets[-1]


@pytest.mark.parametrize(
    ("heading", "who"), [("student", "R-77"), ("registration", "R-77"), ("id", "1005")]
)
def test_any_id_that_a_roster_has_or_gains_names_the_student(tmp_path, heading, who):
    room = Room(tmp_path, [Student("alee", "Ann Lee", details={"username": "alee"})])
    roster = room.put("class.csv", "registration;name;id;username\nR-77;Ann Lee;1005;alee\n")
    riskdrill.generate(room.folder, roster=roster, formats=[])
    results = room.grade({"a.csv": [[heading, *LABELS], [who, *room.answers("alee")]]})
    assert (room.posted(), results.review) == ({"1005": FULL}, ())


@pytest.mark.parametrize("named_by", ["code", "id", "file", "folder"])
def test_a_makeup_counts_as_the_students_score_in_the_exam(room, named_by):
    sheet = makeup(room)
    files = {
        "code": {"a.txt": text(sheet, f"sheet: {sheet.code}\n")},
        "id": {"a.csv": [["student", *LABELS], ["00252", *answers(sheet)]]},
        "file": {"00252_makeup.txt": text(sheet)},
        "folder": {"a.zip": zipped({"Zoë O'Neil_7_assignsubmission_file/a.txt": text(sheet)})},
    }
    results = room.grade(files[named_by])
    assert (room.posted(), results.review) == ({"00252": FULL}, ())
    assert [student.id for student in results.missing] == ["00251", "10253"]


def test_drawing_a_makeup_changes_no_mark_and_sitting_it_replaces_the_first_sitting(room):
    first = [["student", "1a", "2a"], ["00252", *room.answers("00252")[:3:2]]]
    assert scores(room.grade({"first.csv": first})) == {"00252": 2}
    sheet = makeup(room)
    assert scores(room.grade()) == {"00252": 2}
    room.grade({"second.csv": [["student", "1b"], ["00252", answers(sheet)[1]]]})
    assert room.posted() == {"00252": 1}
    room.grade({"first-corrected.csv": room.rows("00252")})
    assert room.posted() == {"00252": 1}


def test_work_that_fits_neither_of_a_students_sheets_is_held_until_it_is_placed(room):
    sheet = makeup(room)
    assert held(room.grade({"a.csv": [["student", "1a"], ["00252", "123456.7"]]})) == {"00252"}
    results = room.decide(f"place a.csv:2 00252 {sheet.code}")
    assert (held(results), results.scripts[0].sheet) == (set(), 3)


def test_letters_tell_a_makeup_from_the_first_sheet_only_where_guesses_could_not(tmp_path):
    problems = ["two-equal-normal", "two-discrete", "many-normal", "many-discrete"]
    room = Room(tmp_path, problems=problems, style="choice")
    first, second = room.sheets["00252"], makeup(room)
    pairs = zip(first.parts(), second.parts(), strict=True)
    telling = next(two for one, two in pairs if one.answer != two.answer)
    assert held(room.grade({"a.txt": f"id: 00252\n{telling.label}: {telling.answer}"})) == {"00252"}
    room.decide("withdraw a.txt")
    for index, sheet in ((1, first), (3, second)):
        (script,) = room.grade({f"sitting{index}.txt": text(sheet, "id: 00252\n")}).scripts
        assert (script.sheet, script.score, script.held) == (index, script.max, False)


@pytest.fixture
def shared(tmp_path):
    """Versions A and B, for three students."""
    room = Room(tmp_path, 2, versions=True)
    people = "id,name,email\n007,Ann Lee,ann@a.edu\nu1,Bo Wu,bo@a.edu\nU1,Cy Dunn,cy@a.edu\n"
    riskdrill.generate(room.folder, roster=room.put("class.csv", people), formats=[])
    return room


def test_versions_with_a_roster_know_who_is_missing_and_each_students_ids(shared):
    rows = [["student", "version", *LABELS], ["7", "b", *shared.answers("B")]]
    upload = zipped({"Bo Wu_3_assignsubmission_file/A.txt": shared.text("A")})
    results = shared.grade({"a.csv": rows, "a.zip": upload})
    assert (shared.posted(), results.review) == ({"007": FULL, "u1": FULL}, ())
    assert [student.name for student in results.missing] == ["Cy Dunn"]
    assert "ann@a.edu" in (shared.results / "gradebook-moodle.csv").read_text("utf-8")
    assert not shared.decide("left U1").missing


def test_a_student_with_no_hand_in_takes_points_at_once_and_answers_once_their_version_is_known(
    shared,
):
    assert scores(shared.decide("mark U1 1a 0.5")) == {"U1": 0.5}
    read = f"read U1 1b {shared.answers('B')[1]}"
    with pytest.raises(UserError, match="Add the line `sat U1 VERSION`"):
        shared.decide(read)
    with pytest.raises(UserError, match="version"):
        shared.decide(read, "sat U1 C")
    assert scores(shared.decide(read, "sat U1 b")) == {"U1": 1}


def test_ids_that_the_roster_tells_apart_are_no_doubt_on_versions(shared):
    rows = ([who, "A", *shared.answers("A")] for who in ("u1", "U1"))
    assert not shared.grade({"a.csv": [["student", "version", *LABELS], *rows]}).review


def test_on_versions_with_a_roster_a_stranger_or_an_impostor_changes_no_mark(shared):
    forged = zipped({"Bo Wu_3_assignsubmission_file/A.txt": "student: 007\nversion: A\n1a: 0"})
    stranger = "student: 9999\nversion: A\n1a: 5"
    own = f"student: 007\n{shared.text('A')}"
    results = shared.grade({"a.txt": own, "b.txt": stranger, "c.zip": forged})
    assert (shared.posted(), held(results)) == ({"007": FULL}, {"u1"})
    assert kinds(results) == ["unplaced", "unplaced"]


def test_on_versions_the_sender_of_a_file_that_cannot_be_read_is_held_and_not_missing(shared):
    upload = zipped({"Bo Wu_3_assignsubmission_file/answers.docx": "PK"})
    assert held(shared.grade({"a.zip": upload})) == {"u1"}


def test_an_upload_that_fits_neither_of_its_senders_sheets_is_held(room):
    makeup(room)
    upload = zipped({"Zoë O'Neil_7_assignsubmission_file/a.txt": "1a: 123456.7"})
    assert held(room.grade({"a.zip": upload})) == {"00252"}
