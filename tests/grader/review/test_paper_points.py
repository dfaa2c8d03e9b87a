"""Points given on paper, from the workbook that `generate` writes to the results."""

import pytest

from grader.files.tables import read_tables
from problems.runtime.storage import ExamFolder
from riskdrill.generating import generate
from riskdrill.grading import grade
from templates import blanks
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, scores, workbook
from tests.support import job

ANN, ZOE = "00251", "00252"


def blank(folder, name="points.xlsx"):
    (table,) = read_tables((ExamFolder(folder).instructor / name).read_bytes())
    return [list(row.cells) for row in table.rows]


def filled(room, **points):
    """The generated workbook, with `ann=[…]` and `zoe=[…]` typed from its first part on."""
    blanks.write(job(room.folder, room.key))
    heading, ann, zoe, *rest = blank(room.folder)
    rows = [ann[:3] + points.get("ann", []), zoe[:3] + points.get("zoe", [])]
    return workbook([heading, *rows, *rest])


def test_the_workbook_has_names_codes_and_maxima_and_untouched_counts_as_nothing(room):
    blanks.write(job(room.folder, room.key))
    heading, ann, *_ = blank(room.folder)
    assert heading == ["student", "name", "sheet", *(f"{each} points (max 1)" for each in LABELS)]
    assert ann[:3] == [ANN, "Ann Marie Lee", room.sheets[ANN].code]
    results = grade(room.folder, [room.folder / "instructor" / "points.xlsx"])
    assert (results.scripts, results.review, results.notes) == ((), (), ())


def test_points_alone_are_posted_and_never_read_as_answers(room):
    results = room.grade({"p.xlsx": filled(room, ann=[1, 0.5, 0, "1/2", "0,25", 1, 1], zoe=[0])})
    assert room.posted() == {ANN: 4.25, ZOE: 0}
    assert (results.review, results.notes, len(results.missing)) == ((), (), 1)
    assert {mark.typed for script in results.scripts for mark in script.marks} == {""}


@pytest.mark.parametrize("order", [[0, 1], [1, 0], [slice(2)]])
def test_points_replace_the_automatic_mark_of_their_part_alone_in_any_order(room, order):
    files = [("a.csv", room.rows(ANN)), ("p.xlsx", filled(room, ann=["", 0.25]))]
    for each in order:
        results = room.grade(files[each] if isinstance(each, slice) else [files[each]])
    assert (room.posted(), results.review, results.notes) == ({ANN: FULL - 0.75}, (), ())


@pytest.mark.parametrize("cell", [1.5, -1, "good"])
def test_impossible_points_hold_the_student_until_they_are_mended(room, cell):
    results = room.grade({"p.xlsx": filled(room, ann=[cell, 1], zoe=[1])})
    assert (kinds(results), scores(results)[ANN], room.posted()) == (["paper-points"], 1, {ZOE: 1})
    room.decide(f"mark {ANN} 1a 0.5")
    assert room.posted()[ANN] == 1.5
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1], zoe=[1])})
    assert (kinds(results), room.posted()[ANN]) == (["lapsed"], 2)


def test_an_emptied_cell_or_row_of_points_is_a_doubt(room):
    room.grade({"p.xlsx": filled(room, ann=[1, 1, 1], zoe=[1])})
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1], zoe=[1])})
    assert (kinds(results), held(results), scores(results)[ANN]) == (["emptied"], {ANN}, 3)
    room.grade({"p.xlsx": filled(room, ann=[1, 1, 1], zoe=[1])})
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1, 1])})
    assert (kinds(results), held(results)) == (["emptied"], {ZOE})


def test_two_workbooks_add_up_where_they_divide_the_parts_and_are_a_doubt_where_they_differ(room):
    first, second = filled(room, ann=[1], zoe=[1]), filled(room, ann=["", 1], zoe=[0])
    results = room.grade({"first.xlsx": first, "second.xlsx": second})
    assert (room.posted(), kinds(results)) == ({ANN: 2}, ["unordered"])


def test_an_answer_that_is_replaced_after_its_points_is_a_doubt(room):
    room.grade({"a.txt": f"student: {ANN}\n1a: 5", "p.xlsx": filled(room, ann=[0])})
    results = room.grade({"b.txt": room.text(ANN)})
    assert (kinds(results), held(results)) == (["paper-points"], {ANN})


def test_points_given_to_everyone_override_those_on_paper(room):
    room.grade({"p.xlsx": filled(room, ann=[0, 1])})
    assert scores(room.decide("mark all 1a 1")) == {ANN: 2}


def test_another_exams_workbook_is_not_counted(room, tmp_path):
    other = Room(tmp_path / "other", seed="2")
    results = room.grade({"p.xlsx": filled(other, ann=[1], zoe=[1])})
    assert (scores(results), kinds(results)) == ({}, ["other-exam"])


def test_shuffled_sheets_have_their_own_maxima_and_a_typed_workbook_is_kept(tmp_path):
    options = {"problems": ["two-equal-normal", "two-discrete"], "formats": "none", "seed": 1}
    key = generate(tmp_path, students=6, shuffle=True, written=True, **options).key
    heading, *rows = blank(tmp_path)
    column = heading.index("max of 1c")
    first_problems = [sheet.problems[0].problem for sheet in key.sheets]
    assert [row[column] for row in rows] == [
        "3" if name == "two-equal-normal" else "1" for name in first_problems
    ]
    rows[0][2] = "1"
    path = tmp_path / "instructor" / "points.xlsx"
    path.write_bytes(typed := workbook([heading, *rows]))
    results = grade(tmp_path, [path])
    assert (scores(results), results.review, results.notes) == ({"s001": 1}, (), ())
    generate(tmp_path, students=7, formats="none")
    assert path.read_bytes() == typed
    assert [row[0] for row in blank(tmp_path, "points-2.xlsx")] == ["student", "s007"]
