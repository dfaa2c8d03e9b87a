"""Points given on paper, from the workbook that `generate` writes to the results."""

import pytest

from grader.answers import read_answers
from grader.files.tables import read_tables
from problems.runtime.storage import ExamFolder
from riskdrill.generating import generate
from riskdrill.grading import grade
from templates import blanks
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, scores, table, workbook, zipped
from tests.support import job

ANN, ZOE = "00251", "00252"


def blank(folder, name="points.xlsx"):
    (table,) = read_tables((ExamFolder(folder).instructor / name).read_bytes())
    return [list(row.cells) for row in table.rows]


def filled(room, rest=0, save=workbook, **points):
    """The generated workbook, with `ann=[…]` and `zoe=[…]` typed in, and `rest` after those."""
    blanks.write(job(room.folder, room.key))
    heading, ann, zoe, *others = blank(room.folder)
    typed = {name: cells + [rest] * (FULL - len(cells)) for name, cells in points.items()}
    rows = [ann[:3] + typed.get("ann", []), zoe[:3] + typed.get("zoe", [])]
    return save([heading, *rows, *others])


def test_the_workbook_has_names_codes_and_maxima_and_untouched_counts_as_nothing(room):
    blanks.write(job(room.folder, room.key))
    heading, ann, *_ = blank(room.folder)
    assert heading[:-1] == ["student", "name", "sheet", *(f"{e} points (max 1)" for e in LABELS)]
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
    files = [("a.csv", room.rows(ANN)), ("p.xlsx", filled(room, "", ann=["", 0.25]))]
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
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1, ""], zoe=[1])})
    assert (kinds(results), held(results), scores(results)[ANN]) == (["emptied"], {ANN}, 3)
    room.grade({"p.xlsx": filled(room, ann=[1, 1, 1], zoe=[1])})
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1, 1])})
    assert (kinds(results), held(results)) == (["emptied"], {ZOE})


def test_two_workbooks_add_up_where_they_divide_the_parts_and_are_a_doubt_where_they_differ(room):
    first, second = filled(room, "", ann=[1], zoe=[1]), filled(room, ann=["", 1], zoe=[0])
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


def test_another_exams_workbook_is_not_counted_where_versions_have_no_codes(tmp_path):
    options = {"problems": ["two-equal-normal"], "formats": "none", "versions": 2}
    for seed in "12":
        generate(tmp_path / seed, seed=seed, **options)
    for seed, posted in [("2", {}), ("1", {"ann": 1.5})]:
        path = tmp_path / "points.xlsx"
        path.write_bytes(workbook([*blank(tmp_path / seed), ["ann", "B", 1, 0.5]]))
        results = grade(tmp_path / "1", [path])
        assert {script.student.id: script.score for script in results.ready} == posted


def test_a_version_that_is_corrected_in_the_workbook_leaves_no_doubt(tmp_path):
    options = {"problems": ["two-equal-normal"], "formats": "none", "versions": 2, "seed": 1}
    generate(exam := tmp_path / "exam", **options)
    (answers := tmp_path / "a.txt").write_text("student: ann\nversion: B\n1a: 5\n1b: 5")
    grade(exam, [answers])
    for version, waiting in [("A", {"ann"}), ("B", set())]:
        (points := tmp_path / "p.csv").write_bytes(table([*blank(exam), ["ann", version, 1, 0.5]]))
        assert held(results := grade(exam, [points])) == waiting
    assert (scores(results), results.review) == ({"ann": 1.5}, ())


def test_a_copy_of_the_scores_gives_no_points(room):
    room.grade({"p.xlsx": filled(room, ann=[1])})
    copy = (room.results / "scores.csv").read_text("utf-8-sig").replace(",0", ",1")
    assert scores(room.grade({"mine.csv": copy})) == {ANN: 1}


CLAIM = [["student", *(f"{label} points" for label in LABELS)], [ANN, *[1] * FULL]]
LONG = ["student", "part", "answer"]
LONG_CLAIM = [LONG, *([ANN, f"{label} points", 1] for label in LABELS)]
UPLOAD = "Ann Marie Lee_7_assignsubmission_file/"
CLAIMS = {
    "emailed": lambda _: {"points.xlsx": workbook(CLAIM)},
    "saved among the instructor's": lambda _: {"exam/instructor/ann.csv": CLAIM},
    "in a long table": lambda _: {"a.csv": LONG_CLAIM},
    "in a zip": lambda _: {"all.zip": zipped({"instructor/points.xlsx": workbook(CLAIM)})},
    "beside an answer": lambda _: {"a.csv": [[*CLAIM[0], "1a"], [*CLAIM[1], "5"]]},
    "with a guessed seal": lambda _: {"a.csv": [[*CLAIM[0], "seal (000000000000)"], CLAIM[1]]},
    "under a form's rows": lambda _: {"form.csv": [["student", "1a", "1b"], [ANN, 5, 5], *CLAIM]},
    "the workbook, uploaded": lambda room: {
        "all.zip": zipped({f"{UPLOAD}points.xlsx": filled(room, 1, ann=[])})
    },
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_student_cannot_give_themselves_points(room, claim):
    results = room.grade(CLAIMS[claim](room))
    assert (scores(results), held(results), room.posted()) == ({ANN: 0}, {ANN}, {})
    assert not any(scores(room.decide("release all")).values())


def test_a_students_own_table_cannot_change_the_points_that_they_were_given(room):
    room.grade({"p.csv": filled(room, save=table, ann=[1], zoe=[1])})
    results = room.grade({"mine.csv": CLAIM})
    assert (scores(results), held(results)) == ({ANN: 1, ZOE: 1}, {ANN})
    room.settle(results.review[0], 1)
    assert room.posted() == {ANN: 1, ZOE: 1}


def test_a_table_of_ones_own_counts_once_it_has_the_seal(room):
    blanks.write(job(room.folder, room.key))
    room.grade({"mine.csv": CLAIM})
    results = room.grade({"mine.csv": [[*CLAIM[0], blank(room.folder)[0][-1]], CLAIM[1]]})
    assert (room.posted(), results.review) == ({ANN: FULL}, ())


def test_a_workbook_from_before_seals_counts_where_it_was_written(room):
    room.grade({"exam/instructor/points.xlsx": workbook(CLAIM)})
    assert room.posted() == {ANN: FULL}


def test_an_empty_cell_with_no_answer_holds_until_it_is_filled_or_released(room):
    results = room.grade({"p.xlsx": filled(room, "", ann=[1, 1], zoe=[1, 1])})
    assert (kinds(results), room.posted()) == (["paper-points"] * 2, {})
    results = room.grade({"p.xlsx": filled(room, ann=[1, 1, 1], zoe=[1, 1, ""])})
    assert ([doubt.label for doubt in results.review], room.posted()) == (["2a"], {ANN: 3})
    room.settle(results.review[0], 1)
    assert room.posted() == {ANN: 3, ZOE: 2}


def test_beside_answers_a_part_marked_on_paper_waits_and_a_skipped_one_is_0(room):
    heading, ann, zoe = room.rows(ANN, ZOE)
    rows = [heading, [ANN, "", "", *ann[3:]], [ZOE, "", *zoe[2:]]]
    results = room.grade({"a.csv": rows, "p.xlsx": filled(room, "", ann=[0.5])})
    assert (room.posted(), held(results)) == ({ANN: FULL - 1.5}, {ZOE})


def test_shuffled_sheets_have_their_own_maxima_and_a_typed_workbook_is_kept(tmp_path):
    options = {"problems": ["two-equal-normal", "two-discrete"], "formats": "none", "seed": 1}
    key = generate(tmp_path, students=6, shuffle=True, written=True, **options).key
    heading, *rows = blank(tmp_path)
    column = heading.index("max of 1c")
    first_problems = [sheet.problems[0].problem for sheet in key.sheets]
    assert [row[column] for row in rows] == [
        "3" if name == "two-equal-normal" else "1" for name in first_problems
    ]
    for part in key.sheets[0].parts():
        at = next(i for i, cell in enumerate(heading) if cell.startswith(f"{part.label} points"))
        rows[0][at] = "1" if part.label == "1a" else "0"
    path = tmp_path / "instructor" / "points.xlsx"
    path.write_bytes(typed := workbook([heading, *rows]))
    results = grade(tmp_path, [path])
    assert (scores(results), results.review, results.notes) == ({"s001": 1}, (), ())
    generate(tmp_path, students=7, formats="none")
    assert path.read_bytes() == typed
    assert [row[0] for row in blank(tmp_path, "points-2.xlsx")] == ["student", "s007"]


def test_points_that_a_comma_may_have_split_over_two_cells_hold_the_student(room):
    blanks.write(job(room.folder, room.key))
    heading, ann, *_ = blank(room.folder)
    results = room.grade({"p.csv": [heading, [*ann[:3], 0, 1, *[1] * (FULL - 1)]]})  # 1a is 0,1
    assert (room.posted(), set(kinds(results))) == ({}, {"paper-points"})
    assert "comma" in results.review[0].evidence


@pytest.mark.parametrize("name", ["1a points", "1a working"])
def test_a_long_tables_other_rows_never_silently_replace_an_answer(room, name):
    rows = [[ANN, *each] for each in zip(LABELS, room.answers(ANN), strict=True)]
    room.grade({"a.csv": [LONG, *rows, [ANN, name, 1]]})
    assert room.posted() in ({}, {ANN: FULL})


def test_a_long_tables_row_of_points_holds_a_student_whose_other_rows_are_right(room):
    rows = [[ANN, *each] for each in zip(LABELS, room.answers(ANN), strict=True)]
    results = room.grade({"a.csv": [LONG, [ANN, "1a points", 1], *rows[1:]]})
    assert (scores(results), kinds(results)) == ({ANN: FULL - 1}, ["paper-points"])
    assert room.posted() == {}


def test_a_long_table_gives_points_once_it_has_the_seal(room):
    blanks.write(job(room.folder, room.key))
    results = room.grade({"mine.csv": [[*LONG, blank(room.folder)[0][-1]], *LONG_CLAIM[1:]]})
    assert (room.posted(), results.review) == ({ANN: FULL}, ())


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("1 (a) points", "1a points"),
        ("Problem 1a Points (max 2)", "1a points"),
        ("1a (points)", "1a points"),
        ("1a_pts", "1a points"),
        ("1a marks /2", "1a points"),
        ("1a (2 points)", "1a"),
        ("1a Points lost by the winner", "1a"),
    ],
)
def test_points_are_told_from_answers_however_the_label_is_written(heading, name):
    by_problem = [["student", "problem", "part", "answer"], [ANN, 1, heading, 1]]
    for rows in ([["student", heading], [ANN, 1]], [LONG, [ANN, heading, 1]], by_problem):
        (submission,), _ = read_answers("a.csv", table(rows))
        assert submission.answers == {name: "1"}


@pytest.mark.parametrize(
    "text", ["1b: 5\n1a points: 1", "1b,5\n1a points,1", "part,answer\n1b,5\n1a points,1"]
)
def test_a_line_of_points_is_no_answer_and_goes_to_review(text):
    (submission,), (remark,) = read_answers("a.txt", text.encode())
    assert (submission.answers, remark.minor) == ({"1b": "5"}, False)
