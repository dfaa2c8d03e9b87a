"""A decision applies to the work and the doubts that its author saw, and no others."""

import pytest

from problems.errors import UserError
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, scores, zipped

HEADING = ["student", *LABELS]


def write(room, *lines):
    room.put("exam/instructor/decisions.txt", "\n".join(lines))


def changed(room, student, **answers):
    """The student's row of right answers, but for `a1="…"` as 1a and so on."""
    pairs = zip(LABELS, room.answers(student), strict=True)
    return [student, *(answers.get(label[::-1], typed) for label, typed in pairs)]


def test_release_all_covers_a_listed_doubt_though_its_row_is_corrected_in_the_same_run(room):
    room.grade({"t.csv": [HEADING, changed(room, "00251", a1="eh", b1="7")]})
    write(room, "release all")
    rows = [changed(room, "00251", a1="eh"), changed(room, "00252", a1="eh")]
    assert held(room.grade({"t.csv": [HEADING, *rows]})) == {"00252"}


def test_release_all_does_not_cover_a_doubt_that_a_new_file_casts_on_old_work(room):
    weak = ["901.5", "902.5", "903.5"]
    room.grade({"t.csv": [HEADING, room.row("00251"), ["00252", *weak]]})
    write(room, "release all")
    assert held(room.grade({"t.csv": [HEADING, room.row("00251"), ["10253", *weak]]})) == {"00252"}


def test_a_shuffled_label_is_ambiguous_though_its_file_is_saved_again(tmp_path):
    room = Room(tmp_path, 8, shuffle=True)
    student = next(s for s, sheet in room.sheets.items() if sheet.problems[0].slot)
    room.grade({f"{student}.txt": "1a: eh"})
    write(room, "drop 1a")
    with pytest.raises(UserError, match="drop exam:2a"):
        room.grade({f"{student}.txt": "1a: eh\n1b: 4"})


def test_points_taken_off_lapse_when_the_same_answer_is_resubmitted_but_points_given_stay(room):
    def lines(**answers):
        return "\n".join(
            map(": ".join, zip(HEADING, changed(room, "00251", **answers), strict=True))
        )

    write(room, "mark 00251 1b 0", "mark 00251 2e 0.5")
    assert scores(room.grade({"a.txt": lines(a1="901", e2="902")})) == {"00251": FULL - 2.5}
    assert scores(room.grade()) == {"00251": FULL - 2.5}
    results = room.grade({"b.txt": lines(e2="902")})
    assert (room.posted(), kinds(results)) == ({"00251": FULL - 0.5}, ["lapsed"])


def test_points_taken_off_stay_when_another_cell_of_the_row_is_corrected(room):
    room.grade({"t.csv": [HEADING, changed(room, "00251", e2="902")]})
    room.decide("mark 00251 1b 0")
    assert not room.grade({"t.csv": room.rows("00251")}).review
    assert room.posted() == {"00251": FULL - 1}


def test_a_withdrawn_row_that_is_changed_says_that_it_counts_again(room):
    room.grade({"t.csv": room.rows()})
    room.decide("withdraw t.csv:2")
    rows = [room.row("00252"), room.row("10253"), changed(room, "00251", e2="902")]
    (doubt,) = room.grade({"t.csv": [HEADING, *rows]}).review
    assert not room.settle(doubt).review
    assert set(room.posted()) == {"00252", "10253"}


def test_accepting_an_answer_does_not_hide_that_its_cell_was_emptied(room):
    room.grade({"t.csv": [HEADING, changed(room, "00251", a1="901")]})
    room.decide("accept all 1a 901")
    assert kinds(room.grade({"t.csv": [HEADING, changed(room, "00251", a1="")]})) == ["emptied"]


def test_a_release_does_not_cover_a_new_unreadable_answer_to_the_same_part(room):
    room.grade({"00251.txt": "1a: eh"})
    assert not room.decide("release 00251").held
    assert held(room.grade({"00251.txt": "1a: about ninety"})) == {"00251"}


def test_work_with_no_owner_stays_listed_when_those_whose_it_may_be_are_released(room):
    unplaced = f"sheet: {room.sheets['00251'].code}\n1a: 5"
    assert room.grade({"t.csv": room.rows(), "00252.txt": unplaced}).held
    results = room.decide("release all")
    assert (results.held, kinds(results)) == ((), ["unplaced"])


def test_noting_a_download_does_not_cover_a_file_that_comes_with_the_decision(room):
    room.grade({"all.zip": zipped({"00251.docx": "x"})})
    write(room, "noted all.zip")
    results = room.grade({"all.zip": zipped({"00251.docx": "x", "00252.docx": "x"})})
    assert held(results) == {"00252"}


def test_noting_a_file_does_not_rank_it_above_work_that_comes_later(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    first, second = ("student: kim\n" + room.text(letter) for letter in "AB")
    room.grade({"a.txt": first})
    room.grade({"b.txt": second})
    assert not room.decide("noted b.txt").held
    assert held(room.grade({"c.txt": first})) == {"kim"}


def test_withdrawing_a_file_leaves_the_different_work_that_it_was_saved_over(room):
    room.grade({"00251.txt": room.lines("00251")})
    room.grade({"00251.txt": "1a: 9999"})
    room.decide("withdraw 00251.txt")
    assert room.posted() == {"00251": FULL}
