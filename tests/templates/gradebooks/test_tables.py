"""The tables that `grade` writes, as they stand on disk."""

import pytest

from templates.gradebooks.imports import GRADEBOOKS
from tests.grader.classroom import FULL


def read(room, name):
    return (room.results / name).read_text("utf-8-sig")


def test_a_held_student_is_marked_so_in_the_scores_and_is_in_no_gradebook(room):
    room.grade({"a.csv": [*room.rows("00251"), ["00252", "dunno"]]})
    rows = [line.split(",") for line in read(room, "scores.csv").splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows] == [("00251", "ready"), ("00252", "held")]
    for lms in GRADEBOOKS:
        table = read(room, f"gradebook-{lms}.csv")
        assert "00251" in table or "alee" in table
        assert "00252" not in table and "zoe" not in table


@pytest.mark.parametrize(
    ("lms", "maximum"), [("canvas", "Points Possible,,,,,{}"), ("blackboard", "Total Pts: {} ")]
)
def test_a_dropped_part_is_not_in_the_gradebooks_maximum(room, lms, maximum):
    room.grade({"a.csv": room.rows()})
    room.decide("drop 1a")
    assert maximum.format(FULL - 1) in read(room, f"gradebook-{lms}.csv")
