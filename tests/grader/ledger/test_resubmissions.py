"""Late work, corrected files and second submissions: which answer counts."""

import os
import shutil

import pytest

from problems.errors import UserError
from riskdrill.grading import grade
from tests.grader.classroom import FULL, LABELS, form, held, kinds, scores, workbook, zipped

HEADING = ["student", *LABELS]
ANN_ALONE = {"00251": FULL}


def with_slip(room, student="00251"):
    """A row that is right but for its last answer."""
    return [*room.row(student)[:-1], "9999"]


def test_late_work_adds_to_earlier_results_whose_files_are_gone(room):
    room.grade({"first.csv": room.rows("00251")})
    (room.place / "first.csv").unlink()
    results = room.grade({"late.txt": room.text("00252")})
    assert (scores(results), results.review) == ({"00251": FULL, "00252": FULL}, ())


@pytest.mark.parametrize("keeps_columns", [False, True])
def test_a_file_name_used_for_the_other_problems_loses_no_answer(room, keeps_columns):
    for half in (range(1, 3), range(3, FULL + 1)):
        columns = [0, *(range(1, FULL + 1) if keeps_columns else half)]
        rows = [[row[i] if i in (0, *half) else "" for i in columns] for row in room.rows()[1:]]
        results = room.grade({"answers.csv": [[HEADING[i] for i in columns], *rows]})
    assert (room.posted(), results.review) == (dict.fromkeys(room.sheets, FULL), ())


def test_a_one_line_correction_saved_over_a_file_changes_one_answer(room):
    room.grade({"00251.txt": room.lines("00251").replace("2e: ", "2e: 99")})
    results = room.grade({"00251.txt": f"2e: {room.answers('00251')[-1]}\nThank you, Ann"})
    assert (room.posted(), results.review) == (ANN_ALONE, ())


@pytest.mark.parametrize("later", ["student,1a\n00252,1", "student,1a\n00251,", b"\0\1"])
def test_a_file_name_used_again_loses_nobodys_work(room, later):
    room.grade({"late.csv": room.rows("00251")})
    room.grade({"late.csv": later})
    assert room.posted()["00251"] == FULL
    assert "00251" not in scores(room.decide("withdraw late.csv 00251"))


def test_unplaced_work_stays_listed_when_its_file_is_overwritten(room):
    room.grade({"answers.txt": room.lines("00251")})
    (doubt,) = room.grade({"answers.txt": room.text("00252")}).review
    room.decide(doubt.options[0].line.replace("STUDENT", "00251"))
    assert room.posted() == {"00251": FULL, "00252": FULL}


def test_unplaced_work_leaves_the_list_once_its_id_or_its_name_is_mended(room):
    room.grade(
        {"a.csv": [HEADING, ["0o251", *room.answers("00251")]], "x.txt": room.lines("00252")}
    )
    renamed = (room.place / "x.txt").rename(room.place / "00252.txt")
    results = grade(room.folder, [renamed, room.put("a.csv", room.rows("00251"))])
    assert (room.posted(), results.review) == ({"00251": FULL, "00252": FULL}, ())


def test_a_corrected_cell_counts_and_so_does_undoing_it(room):
    for row, score in ((with_slip(room), FULL - 1), (room.row("00251"), FULL)) * 2:
        results = room.grade({"a.csv": [HEADING, row, room.row("00252")]})
        assert (room.posted()["00251"], results.review) == (score, ())


def test_a_corrected_cell_does_not_bring_back_the_rest_of_its_row(room):
    first, *_, last = room.answers("00251")
    room.grade({"a.csv": [HEADING, ["00251", "9999", *with_slip(room)[2:]]]})
    room.grade({"00251.txt": f"1a: {first}"})
    results = room.grade({"a.csv": [HEADING, ["00251", "9999", *room.row("00251")[2:-1], last]]})
    assert (room.posted(), results.review) == (ANN_ALONE, ())


@pytest.mark.parametrize("name", ["a.csv", "fixed.csv"])
def test_an_emptied_cell_holds_its_student_and_still_counts(room, name):
    room.grade({"a.csv": room.rows()})
    results = room.grade({name: [HEADING, [*room.row("00251")[:-1], ""], *room.rows()[2:]]})
    assert (held(results), scores(results)["00251"]) == ({"00251"}, FULL)
    assert not room.settle(*results.review).review
    assert room.posted()["00251"] == FULL - 1


def test_a_row_removed_from_a_corrected_table_holds_its_student(room):
    room.grade({"a.csv": room.rows()})
    results = room.grade({"a.csv": room.rows("00252", "10253")})
    assert (held(results), kinds(results)) == ({"00251"}, ["emptied"])
    assert set(scores(room.settle(*results.review))) == {"00252", "10253"}


@pytest.mark.parametrize("name", ["a.csv", "a-fixed.csv"])
@pytest.mark.parametrize("is_right", [True, False])
def test_a_corrected_id_holds_the_student_who_had_the_answers(room, name, is_right):
    answers = room.answers("00252") if is_right else [f"{n}.77" for n in range(900, 904)]
    room.grade({"a.csv": [*room.rows("10253"), ["00251", *answers]]})
    results = room.grade({name: [*room.rows("10253"), ["00252", *answers]]})
    assert (held(results), set(room.posted())) == ({"00251"}, {"00252", "10253"})
    (doubt,) = (each for each in results.review if each.kind == "reassigned")
    assert [student.id for student in room.settle(doubt).missing] == ["00251"]


def test_a_row_typed_again_under_the_id_that_it_fits_is_a_doubt_for_its_first_student(room):
    room.grade({"a.csv": [HEADING, ["00251", *room.answers("00252")]]})
    results = room.grade({"b.csv": room.rows("00252")})
    assert [doubt.holds for doubt in results.review if doubt.kind == "reassigned"] == [("00251",)]


def test_a_copy_of_a_classmates_answers_holds_only_the_copier(room):
    room.grade({"a.csv": room.rows("00251")})
    assert held(room.grade({"b.csv": [HEADING, ["00252", *room.answers("00251")]]})) == {"00252"}


def test_a_complaint_goes_when_its_file_leaves_the_folder(room):
    junk = room.put("in/junk.txt", "hello")
    room.put("in/a.txt", room.text("00251"))
    assert [r.file for r in grade(room.folder, [junk.parent]).review] == ["in/junk.txt"]
    junk.unlink()
    assert not grade(room.folder, [junk.parent]).review


def test_two_files_of_one_name_are_told_apart(room):
    room.grade({"week1/a.csv": [*room.rows("00251"), ["x", "1"]]})
    results = room.grade({"week2/a.csv": [*room.rows("00252"), ["y", "2"]]})
    assert set(scores(results)) == {"00251", "00252"}
    assert [review.file for review in results.review] == ["../week2/a.csv", "a.csv"]


@pytest.mark.parametrize("where", ["rows", "files"])
@pytest.mark.parametrize("option", [0, 1])
def test_different_answers_with_no_order_are_held_until_one_is_chosen(room, where, option):
    files = {"a.csv": [*room.rows("00251"), with_slip(room)]}
    if where == "files":
        files = {"late.csv": room.rows("00251"), "submissions.csv": [HEADING, with_slip(room)]}
    results = room.grade(files)
    assert (room.posted(), kinds(results)) == ({}, ["unordered"])
    assert not room.settle(*results.review, option).review
    assert room.posted() == {"00251": FULL - 1 + option}
    room.grade({"z.txt": "student: 00251\n2e: 8888"})
    assert room.posted() == {"00251": FULL - 1}


def test_one_number_written_two_ways_is_no_disagreement(room):
    assert not room.grade({"a.csv": "student,1a\n00251,5.10", "00251.txt": "1a: 5.1"}).review


@pytest.mark.parametrize("order", [1, -1])
def test_within_a_run_a_browsers_numbering_decides_and_not_the_order_of_arguments(room, order):
    files = [(f"00251{copy}.txt", f"1a: {len(copy)}") for copy in ("", " (2)")]
    files.append(("00251 (10).txt", room.text("00251")))
    results = room.grade(files[::order])
    assert (room.posted(), results.review) == (ANN_ALONE, ())


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("7-9 - Ann Lee - Sep 30, 2026 926 PM/", "7-9 - Ann Lee - Oct 1, 2026 1005 AM/"),
        ("7-9 - Ann Lee - 1 October 2026 105 AM/", "7-9 - Ann Lee - 1 October 2026 1201 PM/"),
        ("Q_alee_attempt_2026-09-30-21-26-00_z", "Q_alee_attempt_2026-10-01-10-05-00_a"),
    ],
)
def test_an_lms_timestamp_outranks_the_alphabet_and_the_run(room, earlier, later):
    index = "<html><body><table><tr><td>Lee, Ann<td>a.txt</table></body></html>"
    room.grade({"1.zip": zipped({f"{later}a.txt": room.text("00251"), "index.html": index})})
    results = room.grade({"2.zip": zipped({f"{earlier}a.txt": "student: 00251\n1a: 9999"})})
    assert (room.posted(), results.held) == (ANN_ALONE, ())
    assert ("7-9" not in later) or not results.review


def test_a_second_download_of_a_form_holds_nobody_and_follows_a_student_going_back(room):
    sent = [("9:00:00", room.row("00251")), ("10:00:00", with_slip(room))]
    sent.append(("11:00:00", room.row("00251")))
    responses = [(time, "ann@example.edu", row) for time, row in sent]
    for count, score in ((2, FULL - 1), (2, FULL - 1), (3, FULL)):
        name = f"form {len(list(room.place.iterdir()))}.csv"
        results = room.grade({name: form(*reversed(responses[:count]))})
        assert (room.posted(), results.review) == ({"00251": score}, ())


def test_a_second_download_of_an_assignment_does_not_undo_an_emailed_correction(room):
    download = {"Ann Marie Lee_5_assignsubmission_file/a.txt": "1a: 9999"}
    room.grade({"all.zip": zipped(download)})
    room.grade({"late.txt": room.text("00251")})
    results = room.grade({"all (1).zip": zipped(download)})
    assert (room.posted(), results.review) == (ANN_ALONE, ())


def test_earlier_answers_in_a_new_file_are_a_doubt_but_grading_the_old_file_is_not(room):
    first = {"z.csv": [HEADING, with_slip(room)]}
    room.grade(first)
    room.grade({"a.txt": room.text("00251")})
    assert not room.grade(first).review
    results = room.grade({"copy.csv": first["z.csv"]})
    assert (scores(results), held(results), kinds(results)) == (ANN_ALONE, {"00251"}, ["returned"])
    assert not room.settle(*results.review, 1).review
    assert room.posted() == {"00251": FULL - 1}


def test_renaming_files_or_moving_the_exam_changes_nothing(room):
    room.grade({"old.csv": [HEADING, with_slip(room)]})
    room.grade({"new.txt": room.text("00251")})
    renamed = (room.place / "old.csv").rename(room.place / "week 1.csv")
    assert not grade(room.folder, [renamed]).review
    moved = shutil.move(room.folder, room.put("term/1/notes", "").parent)
    os.utime(renamed)
    results = grade(moved, [renamed, room.place / "new.txt"])
    assert (scores(results), results.review, results.changes) == (ANN_ALONE, (), ())


def test_a_worksheet_for_each_problem_is_one_submission(room):
    rows = room.rows()
    book = workbook([row[:3] for row in rows], [row[:1] + row[3:] for row in rows])
    results = room.grade({"a.xlsx": book})
    assert (scores(results), results.review) == (dict.fromkeys(room.sheets, FULL), ())
    assert not results.notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version":1,"fi', "damaged"),
        (
            '{"version":2,"ledger":{"arrivals":[{"run":1,"address":"","name":"","rows":[["","x"]]}]}}',
            "damaged",
        ),
        ('{"version":99}', "newer version"),
    ],
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(room, content, message):
    path = room.put("exam/instructor/submissions.json", content)
    with pytest.raises(UserError, match=rf"submissions\.json.*{message}"):
        room.grade({"a.csv": room.rows()})
    assert path.read_text() == content


@pytest.mark.parametrize("dash", ["-", "–", "—", "−", "＿"])
def test_a_later_dash_of_any_kind_erases_no_answer(room, dash):
    room.grade({"a.csv": room.rows("00251")})
    later = [["student", "1a", "1b"], ["00251", dash, room.answers("00251")[1]]]
    assert scores(room.grade({"b.csv": later})) == ANN_ALONE


def test_a_browsers_number_does_not_order_files_of_different_names(room):
    results = room.grade({"a.txt": room.text("00251"), "b (2).txt": "student: 00251\n1a: 9999"})
    assert (room.posted(), kinds(results)) == ({}, ["unordered"])


def test_earlier_answers_that_come_back_last_are_a_doubt_though_the_newer_came_back_before(room):
    old, new = [HEADING, with_slip(room)], room.text("00251")
    for name, content in (("a.csv", old), ("b.txt", new), ("c.txt", new), ("d.csv", old)):
        results = room.grade({name: content})
    assert (room.posted(), kinds(results)) == ({}, ["returned"])


def test_a_table_corrected_under_a_new_name_does_not_undo_an_emailed_correction(room):
    room.grade({"a.csv": [HEADING, ["00251", "9999", *with_slip(room)[2:]]]})
    room.grade({"00251.txt": f"1a: {room.answers('00251')[0]}"})
    results = room.grade({"fixed.csv": [HEADING, ["00251", "9999", *room.row("00251")[2:]]]})
    assert (scores(results), kinds(results)) == (ANN_ALONE, ["returned"])
    assert not room.settle(*results.review, 1).review
    assert room.posted() == {"00251": FULL - 1}


def test_a_second_download_of_a_form_does_not_undo_an_emailed_correction(room):
    ann = ("9:00:00", "ann@example.edu", with_slip(room))
    room.grade({"form.csv": form(ann)})
    room.grade({"late.txt": room.text("00251")})
    room.grade({"form (1).csv": form(ann, ("9:30:00", "zoe@example.edu", room.row("00252")))})
    assert room.posted() == {"00251": FULL, "00252": FULL}


def test_a_blank_in_a_later_response_to_a_form_is_no_emptied_cell(room):
    first = ("9:00:00", "ann@example.edu", room.row("00251"))
    second = ("9:30:00", "ann@example.edu", [*room.row("00251")[:-1], ""])
    room.grade({"form.csv": form(first)})
    results = room.grade({"form.csv": form(second)})
    assert (room.posted(), results.review) == (ANN_ALONE, ())


def test_a_file_that_was_not_read_still_holds_its_student_when_other_files_are_graded(room):
    room.grade({"00251.docx": "x"})
    assert held(room.grade({"late.txt": room.text("00252")})) == {"00251"}


def test_earlier_answers_saved_anew_are_a_doubt_though_their_first_file_has_gone(room):
    room.grade({"old.csv": [HEADING, with_slip(room)]})
    room.grade({"new.txt": room.text("00251")})
    again = (room.place / "old.csv").rename(room.place / "again.csv")
    saved = (room.folder / "instructor/submissions.json").stat().st_mtime + 60
    os.utime(again, (saved, saved))
    assert kinds(grade(room.folder, [again])) == ["returned"]


def test_an_answer_that_was_given_twice_is_settled_by_a_later_one(room):
    assert held(room.grade({"a.txt": room.text("00251") + "1a: 9999"})) == {"00251"}
    room.grade({"00251.txt": f"1a: {room.answers('00251')[0]}"})
    assert room.posted() == ANN_ALONE
