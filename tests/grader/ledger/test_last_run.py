"""What each run says has changed."""

from tests.grader.classroom import FULL
from tests.support import run


def changes(results):
    return [(c.student, c.before, c.after, c.labels, c.reason) for c in results.changes]


def test_each_changed_mark_is_listed_with_its_cause(room):
    assert not room.grade({"a.csv": room.rows("00251", "00252")}).changes
    assert changes(room.grade({"00251.txt": "2e: 9999", "bo.txt": room.text("10253")})) == [
        ("00251", FULL, FULL - 1, ("2e",), "answers in 00251.txt"),
        ("10253", None, FULL, (), "first marked, from bo.txt"),
    ]
    assert changes(room.decide("mark 00252 1a 0.5", "withdraw bo.txt")) == [
        ("00252", FULL, FULL - 0.5, ("1a",), "a decision"),
        ("10253", FULL, None, (), "work that no longer counts as theirs"),
    ]
    assert not room.grade().changes


def test_a_posted_student_who_is_now_held_is_named_until_they_are_posted_again(room):
    room.grade({"a.csv": room.rows("00251", "00252")})
    room.grade({"00251.txt": "1a: dunno"})
    said = run("grade", room.folder).stdout
    assert said.startswith("1 ready, 1 held, 1 missing.\nNext, ")
    assert f"still has the old score, if you imported it:\n  00251: {FULL}\n" in said
    assert "00251,Ann Marie Lee" in (room.results / "scores.csv").read_text("utf-8")
    for gradebook in room.results.glob("gradebook-*.csv"):
        assert "alee" not in gradebook.read_text("utf-8")
    assert not room.decide("release 00251").stale


def test_a_change_to_the_maximum_alone_says_so(room):
    room.grade({"a.csv": [["student", "1a"], ["00251", "901"]]})
    (change,) = room.decide("drop 1a").changes
    assert (change.before, change.after) == (0, 0) and "out of 6, not 7" in change.reason
