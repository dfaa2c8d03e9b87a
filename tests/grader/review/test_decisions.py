import pytest

from problems.errors import UserError
from tests.grader.classroom import DATA, FULL, Room, scores, verdicts


@pytest.fixture
def graded(room):
    rows = [["student", "1a", "1b"], ["00251", "dunno", "77.7"], ["00252", "1", "77.7"], ["x", "1"]]
    assert len(room.grade({"my class.csv": rows}).review) == 2
    return room


def test_the_file_is_made_once_and_never_rewritten(graded):
    path = graded.folder / "instructor" / "decisions.txt"
    edited = path.read_bytes() + b"MARK 00251 Q1(a) 0,5 Right method # why\r\n"
    path.write_bytes(edited)
    results = graded.grade()
    mark = results.scripts[0].marks[0]
    assert (mark.points, mark.verdict) == (0.5, "partial")
    assert mark.reason.endswith("Right method")
    assert [review.student for review in results.review] == [None]
    assert path.read_bytes() == edited


def test_a_new_reading_is_marked_like_any_answer(graded):
    results = graded.decide(f"read 00251 1a {graded.answers('00251')[0]} + 0")
    assert verdicts(results)[0] == "correct"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("accept 00251 1b 777/10", [1, 0]),
        ("accept all 1b 77.700", [1, 1]),
        ("accept all 1b 7", [0, 0]),
    ],
)
def test_another_answer_can_be_accepted(graded, line, expected):
    assert list(scores(graded.decide(line)).values()) == expected


def test_an_acceptance_that_fits_no_answer_is_listed(graded):
    results = graded.decide("accept all 1b 77.7", "accept all 1b varaince-as-sd")
    (reason,) = [each.reason for each in results.review if each.file == "decisions.txt"]
    assert "'varaince-as-sd'" in reason


@pytest.mark.parametrize("line", ["mark 00251 1a 0.5", "accept all 1a 80"])
def test_a_derived_part_follows_from_an_answer_that_the_instructor_credited(tmp_path, line):
    room = Room(tmp_path, problems=[str(DATA / "fixed.md")])
    before = room.grade({"a.csv": [["student", "1a", "1b", "1c"], ["00251", "80", "8", "0.1"]]})
    assert (verdicts(before)[2], verdicts(room.decide(line))[2]) == ("wrong", "follow-through")


def test_a_named_mistake_can_be_accepted_for_everyone(room):
    firsts = {student: next(sheet.parts()).mistakes[0] for student, sheet in room.sheets.items()}
    room.grade({"a.csv": [["student", "1a"], *([s, m.value] for s, m in firsts.items())]})
    results = room.decide(f"accept all 1a {firsts['00251'].mistake}")
    assert scores(results) == dict.fromkeys(room.sheets, 1)


def test_a_dropped_part_counts_for_nobody_and_needs_no_review(graded):
    graded.grade({"b.txt": graded.text("10253")})
    results = graded.decide("drop 1a", 'noted "my class.csv:4"')
    assert [(script.score, script.max) for script in results.scripts][-1] == (FULL - 1, FULL - 1)
    assert not results.review


def test_a_drop_follows_the_part_through_shuffled_sheets(tmp_path):
    room = Room(tmp_path, 8, shuffle=True)
    room.grade({f"{student}.txt": room.text(student) for student in room.sheets})
    results = room.decide("drop 1b")
    assert {script.dropped for script in results.scripts} == {("1b",), ("2b",)}
    heading, *rows = (room.results / "scores.csv").read_text().splitlines()
    assert heading.endswith("1a,points 1b,points 2a,points 2b,points 2c,points 2d,points 2e")
    assert {row.split(",", 3)[3] for row in rows} == {"6,6,1,,1,1,1,1,1"}


def test_an_unplaced_row_can_be_placed_and_paper_work_entered(graded):
    assert "10253" in scores(graded.decide('place "my class.csv:4" 10253'))
    assert scores(graded.decide("mark 10253 2a 1"))["10253"] == 1


def test_withdrawing_removes_the_feedback_too(graded):
    assert not graded.decide('withdraw "my class.csv"').scripts
    assert not list((graded.results / "feedback").iterdir())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mrak 00251 1a 1", "Did you mean 'mark'"),
        ("mark 00251 1a", "mark STUDENT PART POINTS"),
        ("mark 0251 1a 1", "no student '0251'"),
        ("mark 00251 9a 1", "no part 9a"),
        ("mark 00251 1a 2", "from 0 to 1"),
        ("mark 00251 1a full", "from 0 to 1"),
        ("accept 1a 94.4 x", "not a part's label"),
        ("drop 9z", "no part '9z'"),
        ("withdraw class.csv", "Did you mean 'my class.csv'"),
        ('place "my class.csv:4" nobody', "Nobody in this exam"),
        ('place "my class.csv:2" 10253', "is the work of 00251"),
    ],
)
def test_a_slip_names_its_line(graded, line, message):
    with pytest.raises(UserError, match=rf"decisions\.txt, line 2: .*{message}"):
        graded.decide("# mine", line)
