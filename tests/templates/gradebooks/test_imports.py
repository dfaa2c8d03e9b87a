import pytest

from grader.results import Script
from problems.sheet import Student
from templates.gradebooks.imports import GRADEBOOKS, omissions

DETAILS = {"id number": "007", "username": "alee", "canvas id": "71", "section": "S1"}
ANN = Student("007", "Lee, Ann", "ann@example.edu", {**DETAILS, "last name": "Lee"})


def scripts(*students):
    return [Script(student, 0, "", (), 20 / 3, 10) for student in students]


def lines(lms, *students, title="Quiz"):
    return ["|".join(row) for row in GRADEBOOKS[lms](title, 10, scripts(*students))]


def test_each_table_has_the_columns_that_its_lms_matches_on():
    assert lines("moodle", ANN) == [
        "Email address|ID number|Username|Quiz",
        "ann@example.edu|007|alee|6.6667",
    ]
    assert lines("canvas", ANN) == [
        "Student|ID|SIS User ID|SIS Login ID|Section|Quiz",
        "    Points Possible|||||10",
        "Lee, Ann|71|007|alee|S1|6.6667",
    ]
    assert lines("blackboard", ANN) == [
        "Last Name|First Name|Username|Student ID|Quiz [Total Pts: 10 Score]",
        "Lee||alee|007|6.6667",
    ]
    assert lines("brightspace", ANN) == [
        "OrgDefinedId|Username|Quiz Points Grade|End-of-Line Indicator",
        "007|alee|6.6667|#",
    ]


def test_moodle_is_offered_no_column_with_a_gap_and_no_student_without_an_id():
    bo, cy = Student("bo@example.edu", "Bo", "bo@example.edu"), Student("Cy Wu", "Cy Wu")
    assert lines("moodle", ANN, bo, cy) == [
        "Email address|Quiz",
        "ann@example.edu|6.6667",
        "bo@example.edu|6.6667",
    ]
    assert "gradebook-moodle.csv has only 2 of the 3" in next(omissions(scripts(ANN, bo, cy)))


def test_a_title_that_canvas_would_skip_or_take_for_an_id_is_changed():
    assert lines("canvas", title="Final Grade (2026)")[0].endswith("|Final-Grade 2026")


@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_no_table_has_a_row_for_a_student_who_is_known_only_by_name(lms):
    assert lines(lms, ANN, Student("Cy Wu", "Cy Wu")) == lines(lms, ANN)
