"""Ticks, comments and item values, in decisions.txt and in markers' own files."""

from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.answers.paper_points import seal
from grader.review.decisions.lines import line_of, parse_decision, stamped
from problems.errors import UserError
from riskdrill.grading import grade
from tests.grader.classroom import held, kinds, scores
from tests.riskdrill.marking_screen.essays import ANN, BO, ZOE, essay_room


@pytest.fixture
def room(tmp_path):
    return essay_room(tmp_path)


def marker(room, name, *lines):
    room.put(f"exam/instructor/markers/{name}.txt", "\n".join(lines))
    return room.grade()


def test_ticks_give_their_items_points_and_a_changed_item_changes_all_who_have_it(room):
    ticks = [f"tick {ANN} 1c 1 3", f"tick {ZOE} 1c 2,3", f"tick {BO} 1c none"]
    room.decide(*ticks)
    assert room.posted() == {ANN: 4, ZOE: 4, BO: 2}
    room.decide(*ticks, "worth 1c 1 1/2")
    assert room.posted() == {ANN: 3.5, ZOE: 4, BO: 2}
    room.decide(*ticks, "worth 1c 3 2.5")
    assert room.posted() == {ANN: 5, ZOE: 5, BO: 2}  # no more than the part's 3 points


def test_a_stored_fingerprint_is_the_hash_of_the_sheet_the_part_and_the_answer(room):
    work = sha256(f'["{room.sheets[BO].code}","1c","No idea."]'.encode()).hexdigest()[:8]
    marker(room, "ann", *(f"[2026-01-02 03:04:05 @{work}] tick {s} 1c 2" for s in (ANN, BO)))
    assert room.posted() == {BO: 3}


def test_a_comment_marks_nothing(room):
    assert held(room.decide(f"comment {ANN} 1c See rule #3")) == {ANN, ZOE, BO}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"tick {ANN} 1c 4", "has no item 4"),
        (f"tick {ANN} 1a 1", "not a written part"),
        (f"tick {ANN} 1c 1 good", "not a rubric item"),
        ("tick all 1c 1", "about one student"),
        ("worth 1c 1 4", "from 0 to 3"),
        ("worth 1c 1 2 1", "from 0 to 3"),
        ("overrule", "another line"),
    ],
)
def test_a_line_that_cannot_be_applied_is_named(room, line, why):
    with pytest.raises(UserError, match=f"markers/ann.txt, line 2: .*{why}"):
        marker(room, "ann", "", line)


def test_ticks_and_comments_lapse_with_their_answer(room):
    room.decide(f"tick {ANN} 1c 1 2 3", f"comment {ANN} 1c Good")
    results = room.grade({"again.txt": f"student: {ANN}\n1c: Something else."})
    assert kinds(results).count("lapsed") == 2
    assert (scores(results)[ANN], results.scripts[0].marks[2].comments) == (2, ())
    assert ANN in held(results)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"tick {ANN} 1c 1", f"tick {ANN} 1c 2"),
        (f"tick {ANN} 1c 1", f"mark {ANN} 1c 2"),
        (f"tick {ANN} 1c 1\nworth 1c 1 1", "worth 1c 1 2"),
    ],
)
def test_markers_who_disagree_hold_the_student_until_one_is_overruled(room, first, second):
    marker(room, "ann", first)
    (doubt,) = [each for each in marker(room, "bob", second).review if each.student == ANN]
    assert (doubt.kind, room.posted()) == ("conflict", {})
    results = room.settle(doubt)
    assert room.posted() == {ANN: 3}
    assert f"`{second}` is overruled by decisions.txt" in results.notes[0]


def test_markers_who_agree_are_no_doubt_and_their_files_are_no_hand_ins(room):
    marker(room, "ann", f"tick {ANN} 1c 3 1")
    marker(room, "bob", f"tick {ANN} 1c 1 3")
    room.put("exam/instructor/markers/._bob.txt", b"\0\5\26\7")
    results = grade(room.folder, [room.folder])
    assert (room.posted(), set(kinds(results))) == ({ANN: 4}, {"pending"})


def test_ticks_that_differ_from_points_on_paper_are_a_doubt(room):
    room.decide(f"tick {ANN} 1c 1", f"tick {ZOE} 1c 1")
    heading = ["student", "1c points", seal(room.key)]
    results = room.grade({"p.csv": [heading, [ANN, 2], [ZOE, 1], [BO, 3]]})
    assert (kinds(results), room.posted()) == (["conflict"], {ZOE: 3, BO: 5})
    assert [scores(room.settle(results.review[0], 1))[ANN], len(room.posted())] == [3, 3]


def test_feedback_shows_items_and_comments_and_the_report_what_was_missed(room):
    room.decide(f"tick {ANN} 1c 1 3", f"tick {ZOE} 1c 3", f"comment {ANN} 1c Say <b>why</b>")
    page = (room.results / "feedback" / f"{ANN}.html").read_text("utf-8")
    assert (page.count('aria-label="Earned"'), page.count('aria-label="Missed"')) == (2, 1)
    assert "Say &lt;b&gt;why&lt;/b&gt;" in page and "Concludes that the reported score" in page
    report = (room.results / "report.html").read_text("utf-8")
    in_order = ["Missed by 2 of 2", "choosing the lower", "Missed by 1 of 2", "Missed by 0 of 2"]
    assert sorted(in_order, key=report.index) == in_order


@given(st.text(st.sampled_from('ab #"“”\\/1[]@'), min_size=1).filter(str.strip))
def test_any_comment_is_read_as_it_was_written(text):
    line = stamped(line_of("comment", "Ann Lee", "1c", text), "2026-01-02 03:04:05", "0123abcd")
    decision = parse_decision(line, "ann.txt", 1)
    assert (decision.student, decision.note, decision.text) == ("Ann Lee", text, line)


def test_feedback_shows_a_long_written_answer_whole(room):
    room.grade({"long.csv": [["student", "1c"], [ANN, "So it goes on. " * 300 + "The end."]]})
    assert "The end." in (room.results / "feedback" / f"{ANN}.html").read_text("utf-8")
