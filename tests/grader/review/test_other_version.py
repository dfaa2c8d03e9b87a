"""A student who hands in another lettered version than the one that they were sent."""

import pytest

import riskdrill
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, zipped

NAMES = ["Ann Lee", "Bob Ray", "Cy Dunn", "Dee Fox"]  # who are assigned A, B, A and B
HEADINGS = {
    "moodle": "Identifier,Full name,ID number",
    "email": "email,name,id",
    "paper": "group,name,id",
}


def with_roster(place, route):
    room = Room(place, 2, versions=True)
    first = {"moodle": "Participant {}", "email": "u{}@example.edu", "paper": "G"}[route]
    rows = (f"{first.format(n)},{name},100{n}" for n, name in enumerate(NAMES, 1))
    roster = room.put("class.csv", "\n".join([HEADINGS[route], *rows]))
    riskdrill.generate(room.folder, roster=roster, formats=[])
    return room


def files(room, letters):
    return {f"100{n}.txt": room.text(letter) for n, letter in enumerate(letters, 1)}


@pytest.mark.parametrize("route", ["moodle", "email"])
@pytest.mark.parametrize(("option", "score"), [(0, FULL), (1, None)])
def test_another_version_is_held_until_it_is_released_or_withdrawn(tmp_path, route, option, score):
    room = with_roster(tmp_path, route)
    results = room.grade(files(room, "AAAB"))
    assert (held(results), kinds(results)) == ({"1002"}, ["other-version"])
    assert not room.settle(results.review[0], option).review
    assert room.posted().get("1002") == score


def test_uploads_to_the_rosters_assignment_are_held_however_many_differ(tmp_path):
    room = with_roster(tmp_path, "moodle")
    folders = (f"{name}_{n}_assignsubmission_file/a.txt" for n, name in enumerate(NAMES, 1))
    results = room.grade({"all.zip": zipped(dict.fromkeys(folders, room.text("A")))})
    assert held(results) == {"1002", "1004"}


def test_a_class_table_is_taken_to_say_which_version_each_student_sat(tmp_path):
    room = with_roster(tmp_path, "email")
    rows = ([f"100{n}", letter, *room.answers(letter)] for n, letter in enumerate("AAAB", 1))
    assert not room.grade({"t.csv": [["student", "version", *LABELS], *rows]}).review
    assert list(room.posted().values()) == [FULL] * 4


def test_a_lone_file_on_another_version_is_held(tmp_path):
    room = with_roster(tmp_path, "email")
    assert held(room.grade(files(room, "B"))) == {"1001"}


@pytest.mark.parametrize(("route", "sat"), [("email", "BAAB"), ("moodle", "BAAB"), ("paper", "AA")])
def test_versions_that_were_handed_out_in_the_room_hold_nobody(tmp_path, route, sat):
    room = with_roster(tmp_path, route)
    assert not room.grade(files(room, sat)).review
