"""A graded class whose written answers are waiting."""

from problems.catalogue import slot_for, with_written
from tests.grader.classroom import Room

ANN, ZOE, BO = "00251", "00252", "10253"
SLOTS = (with_written(slot_for("two-equal-normal")),)
ESSAYS = {
    ANN: "The lower score tends to have the lower error.",
    ZOE: '<img src=x onerror="alert(1)"> <b style="color:red">overfitting</b>',
    BO: "No idea.",
}


def essay_room(place, students=ESSAYS):
    """Everybody has 1a and 1b right, for 2 points. Part 1c has three items of a point each."""
    room = Room(place, slots=SLOTS)
    rows = [[student, *room.answers(student)[:2], ESSAYS[student]] for student in students]
    room.grade({"class.csv": [["student", "1a", "1b", "1c"], *rows]})
    return room
