"""A hand-in that only resembles one of riskdrill's own files is still marked."""

import pytest

from riskdrill.grading import grade
from tests.grader.classroom import FULL, scores


@pytest.mark.parametrize("name", ["scores.csv", "review.csv", "gradebook-moodle.csv"])
def test_a_table_of_answers_with_the_name_of_a_result_is_marked(room, name):
    room.put(f"in/{name}", room.rows("00251"))
    assert scores(grade(room.folder, [room.place / "in"])) == {"00251": FULL}


def test_a_hand_in_among_the_worksheets_with_their_suffix_is_marked(room):
    room.put("exam/students/from-ann.md", room.text("00251"))
    assert scores(grade(room.folder, [room.folder])) == {"00251": FULL}
