import pytest

from tests.grader.classroom import FULL, reasons, scores, zipped

STEM = "Quiz 1_alee_attempt_2026-03-02-10-15-00"


def receipt(
    typed="There is no student submission text data for this assignment.",
    comments="There are no student comments for this assignment.",
):
    return (
        "Name: Ann Marie Lee (alee)\nAssignment: Quiz 1\n"
        "Date Submitted: Monday, March 2, 2026 10:15:00 AM EST\nCurrent Grade: Needs Grading\n\n"
        f"Submission Field:\n{typed}\n\nComments:\n{comments}\n\n"
        f"Files:\n\tOriginal filename: a.txt\n\tFilename: {STEM}_a.txt\n"
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_receipt_beside_the_answers_needs_no_review(room, newline):
    members = {
        f"{STEM}.txt": receipt().replace("\n", newline),
        f"{STEM}_a.txt": room.lines("00251"),
    }
    results = room.grade({"all.zip": zipped(members)})
    assert (scores(results), results.review) == ({"00251": FULL}, ())


@pytest.mark.parametrize("box", ["typed", "comments"])
@pytest.mark.parametrize("line", ["{}\n", "<p>{}</p>"])
def test_answers_in_either_box_are_marked(room, box, line):
    text = "".join(map(line.format, room.lines("00251").splitlines()))
    results = room.grade({f"{STEM}.txt": receipt(**{box: text})})
    assert (scores(results), results.review) == ({"00251": FULL}, ())


def test_a_students_comment_is_passed_on(room):
    results = room.grade({f"{STEM}.txt": receipt(comments="I was ill")})
    assert "'I was ill'" in reasons(results)
