import pytest

from tests.grader.classroom import FULL, scores, workbook

MERGED = ["Problem 1", "", "Problem 2", "", "", "", ""]


@pytest.mark.parametrize("save", [list, workbook])
@pytest.mark.parametrize(
    "headings",
    [
        [["student", *MERGED], ["", *"ababcde"]],
        [["Quiz 1"], ["", *MERGED], ["Student", *(f"({letter})" for letter in "ababcde")]],
        [["student", *"1122222"], ["", *(f"Part {letter}" for letter in "ABABCDE")]],
    ],
)
def test_problems_may_stand_above_their_letters(room, headings, save):
    results = room.grade({"a": save([*headings, room.row("00251"), room.row("10253")])})
    assert (scores(results), results.review) == ({"00251": FULL, "10253": FULL}, ())


def test_a_students_letters_are_not_taken_for_headings(room):
    results = room.grade({"a.csv": [["student", "1", "1", "2"], ["00251", "a", "b", "a"]]})
    assert {review.student for review in results.review} == {"00251"}
