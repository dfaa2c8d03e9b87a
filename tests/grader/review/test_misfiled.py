"""Work that is another sheet's or another exam's, that is points, or that could not be read."""

import random
from importlib.util import find_spec

import pytest

from problems.errors import UserError
from riskdrill.grading import grade
from tests.grader.classroom import FULL, LABELS, Room, held, kinds, right, scores, zipped
from tests.simulated import honest_answers
from tests.support import require, run

HEADING = ["student", *LABELS]


def labelled(room, student, typed=right):
    return {part.label: typed(part) for part in room.sheets[student].parts()}


def class_table(rows):
    labels = sorted({label for row in rows.values() for label in row})
    return [["student", *labels], *([s, *(r.get(k, "") for k in labels)] for s, r in rows.items())]


@pytest.mark.parametrize("exam", [{}, {"shuffle": True}, {"style": "choice", "problems": None}])
def test_a_table_that_slips_by_a_row_holds_those_after_the_slip(tmp_path, exam):
    room = Room(tmp_path, 14, **exam)
    ids = list(room.sheets)
    rows = {who: labelled(room, ids[n + (n >= 10)]) for n, who in enumerate(ids[:-1])}
    results = room.grade({"t.csv": class_table(rows)})
    assert (set(room.posted()), held(results)) == (set(ids[:10]), set(ids[10:-1]))
    doubt = next(each for each in results.review if each.kind == "other-sheet")
    assert room.sheets[ids[11]].code in doubt.evidence


def test_a_wrong_version_letter_is_held_with_the_version_that_fits(tmp_path):
    room = Room(tmp_path, 3, versions=True, problems=["two-equal-normal"])
    (doubt,) = room.grade({"a.txt": "student: kim\nversion: A\n" + room.lines("C")}).review
    assert (room.posted(), doubt.options[0].line) == ({}, "place a.txt kim C")
    room.settle(doubt)
    assert room.posted() == {"kim": 2}


def test_a_student_who_sat_anothers_sheet_can_be_marked_on_it(room):
    (doubt,) = room.grade({"00251.txt": room.lines("00252")}).review
    room.settle(doubt, 1)
    assert room.posted() == {"00251": FULL}


@pytest.mark.parametrize("style", ["number", "choice"])
def test_an_honest_class_of_any_ability_holds_nobody(tmp_path, style):
    room, rng, rows = Room(tmp_path, 60, problems=None, style=style), random.Random(1), {}
    for student, sheet in room.sheets.items():
        ability, rows[student] = rng.random(), {}
        for variant in sheet.problems:
            typed = honest_answers(variant, room.key.exam, ability, rng)
            rows[student] |= {part.label: typed[part.name] for part in variant.parts}
    assert room.grade({"t.csv": class_table(rows)}).review == ()


def test_another_exams_table_is_refused_by_its_folder_its_codes_or_its_answers(room, tmp_path):
    other = Room(tmp_path / "other", seed="2")
    room.grade({"now.csv": room.rows()})
    with pytest.raises(UserError, match="another exam's folder"):
        grade(room.folder, [other.put("exam/instructor/answers.csv", other.rows())])
    coded = [[*other.row(who), sheet.code] for who, sheet in other.sheets.items()]
    results = room.grade({"coded.csv": [[*HEADING, "sheet"], *coded]})
    assert (room.posted(), kinds(results)) == (dict.fromkeys(room.sheets, FULL), ["other-exam"])
    assert not room.settle(*results.review).review
    results = room.grade({"bare.csv": other.rows()})
    assert (room.posted(), set(kinds(results))) == ({}, {"other-exam"})
    room.settle(results.review[0])
    assert room.posted() == dict.fromkeys(room.sheets, FULL)


@pytest.mark.parametrize("parts", [2, FULL])
def test_a_table_of_points_is_not_posted_as_answers(room, parts):
    rows = ([who, *(["1", "0,5", "0"] * 3)[n : n + parts]] for n, who in enumerate(room.sheets))
    results = room.grade({"t.csv": [HEADING[: parts + 1], *rows]})
    assert (room.posted(), set(kinds(results))) == ({}, {"points"})
    assert "look like points" in results.review[0].reason


@pytest.mark.parametrize("name", ["00251.pdf", "Ann Marie Lee_5_assignsubmission_file/my.docx"])
def test_a_file_that_cannot_be_read_holds_its_student_who_is_not_missing(room, name):
    require(name.endswith(".docx") or find_spec("rapidocr"), "needs the scan extra")
    results = room.grade({"in.zip": zipped({name: "x"})})
    assert (held(results), results.review[0].student) == ({"00251"}, "00251")
    assert "00251" not in [student.id for student in results.missing]
    assert (scores(room.decide("release all")), room.posted()) == ({}, {})


def test_working_beside_a_full_set_of_answers_holds_nobody_but_a_later_file_does(room):
    answers = room.lines("00251").replace("2e: ", "2e: 99")
    assert not room.grade({"00251.txt": answers, "00251.docx": "x"}).held
    assert held(room.grade({"00251 (1).docx": "x"})) == {"00251"}


@pytest.mark.parametrize(
    ("line", "is_held"),
    [
        ("Thank you!", False),
        ("Thanks, Ann (00251). Sent from my iPhone 12", False),
        ("using s = 3.5", False),
        ("Sorry, for 1a I meant ninety", True),
        ("no wait, 94.3", True),
    ],
)
def test_a_closing_line_holds_its_student_only_if_it_may_be_an_answer(room, line, is_held):
    assert bool(room.grade({"00251.txt": f"1a: 9999\n1b: 8888\n\n{line}"}).held) == is_held


def test_noting_one_students_file_settles_no_classmates_of_the_same_name(room):
    folders = ("Ann Marie Lee_5_assignsubmission_file", "Bo Müller_6_assignsubmission_file")
    download = zipped({f"{folder}/my.docx": "x" for folder in folders})
    room.grade({"all.zip": download})
    first, _ = room.grade({"all (1).zip": download}).review
    assert held(room.settle(first)) == {"10253"}


def test_a_version_letter_can_be_corrected_and_corrected_back(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    for letter in "ABA":
        room.grade({"t.csv": [["version", *HEADING], [letter, "kim", *room.answers("A")]]})
    assert room.posted() == {"kim": FULL}


def test_a_short_correction_under_the_wrong_version_does_not_replace_a_whole_script(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    room.grade({"a.txt": "student: kim\n" + room.text("A")})
    (doubt,) = room.grade({"b.txt": "student: kim\nversion: B\n1a: 5"}).review
    assert room.posted() == {}
    assert (room.settle(doubt, 1).review, room.posted()) == ((), {"kim": FULL})


def unfit_lines(student):
    """Fourteen different numbers, far from any key."""
    labels = [*LABELS, "3a", "3b", "3c", "3d", "3e", "4a", "4b"]
    return "".join(f"{label}: {student}{n}.5\n" for n, label in enumerate(labels))


def test_another_exams_download_with_no_sheet_codes_is_held(room):
    files = {f"{s}.txt": "".join(unfit_lines(s).splitlines(True)[:FULL]) for s in room.sheets}
    results = room.grade({"last week.zip": zipped(files)})
    assert (room.posted(), set(kinds(results))) == ({}, {"other-exam"})


def test_numbers_that_fit_nothing_do_not_replace_earlier_work_unseen(tmp_path):
    room = Room(tmp_path, problems=None)
    room.grade({"00251.txt": room.lines("00251")})
    results = room.grade({"late/00251.txt": unfit_lines("00251")})
    assert room.posted() == {}
    room.settle(results.review[0])
    assert room.posted() == {"00251": 21}


@pytest.mark.parametrize("shape", ["file", "row", "version"])
def test_a_lone_first_hand_in_for_another_exam_is_held(tmp_path, shape):
    options = {"students": 2, "versions": True} if shape == "version" else {}
    room, other = (Room(tmp_path / seed, seed=seed, **options) for seed in "12")
    files = {
        "file": lambda: {"00251.txt": other.lines("00251")},
        "row": lambda: {"t.csv": other.rows("00251")},
        "version": lambda: {"a.txt": "student: 00251\nversion: A\n" + other.lines("A")},
    }
    results = room.grade(files[shape]())
    assert (held(results), kinds(results)) == ({"00251"}, ["other-exam"])
    assert held(room.decide(f"noted {results.review[0].file}")) == {"00251"}
    room.settle(results.review[0], 1)
    assert room.posted()["00251"] == 0


def test_a_weak_students_row_is_posted_with_a_table_that_fits_unless_it_replaces_work(room):
    weak = ["00251", *(f"9{n}.5" for n in range(FULL))]
    assert not room.grade({"t.csv": [*room.rows("00252", "10253"), weak]}).review
    weak[1] = "99.5"
    assert not room.grade({"t.csv": [*room.rows("00252", "10253"), weak]}).review
    assert room.posted() == {"00251": 0, "00252": FULL, "10253": FULL}
    again = ["00252", *(f"8{n}.5" for n in range(FULL))]
    assert held(room.grade({"t.csv": [*room.rows("10253", "00251"), again]})) == {"00252"}


def test_an_answer_to_a_part_that_the_sheet_lacks_holds_no_weak_student_with_a_code(room):
    room.grade({"a.txt": f"sheet: {room.sheets['00251'].code}\n{unfit_lines('9')}"})
    assert room.posted() == {"00251": 0}


def test_one_named_mistake_among_unrecognised_numbers_may_be_chance(room):
    mistake = next(room.sheets["00251"].parts()).mistakes[0].value
    others = unfit_lines("9").splitlines(keepends=True)[1:FULL]
    assert held(room.grade({"00251.txt": f"1a: {mistake}\n{''.join(others)}"})) == {"00251"}


def test_wrong_work_is_posted_if_it_has_its_sheets_code_one_right_answer_or_few_numbers(room):
    wrong = unfit_lines("9").splitlines(keepends=True)[:FULL]
    files = {
        "a.txt": f"sheet: {room.sheets['00251'].code}\n{''.join(wrong)}",
        "00252.txt": f"1a: {room.answers('00252')[0]}\n{''.join(wrong[1:])}",
        "10253.txt": "".join(wrong[:4]),
    }
    for each in files.items():
        room.grade([each])
    assert room.posted() == {"00251": 0, "00252": 1, "10253": 0}


@pytest.mark.parametrize(("source", "posted"), [("2", {}), ("1", {"00251": 2})])
def test_answers_to_parts_that_the_sheet_lacks_hold_a_low_score(tmp_path, source, posted):
    room = Room(tmp_path, problems=["two-equal-normal"])
    longer = Room(tmp_path / "longer", seed="2")
    lines = room.lines("00251") + "2a: 5" if source == "1" else longer.lines("00251")
    room.grade({"00251.txt": lines})
    assert room.posted() == posted


def test_another_exams_table_of_letters_is_held_and_listed_once(tmp_path):
    room, other = (Room(tmp_path / s, 5, problems=None, style="choice", seed=s) for s in "12")
    table = room.put("t.csv", class_table({who: labelled(other, who) for who in other.sheets}))
    said = run("grade", room.folder, table).stdout
    assert said.startswith("0 ready, 5 held")
    for text in (said, (room.results / "report.html").read_text("utf-8")):
        assert text.count("may be another exam") == text.count("withdraw t.csv") == 1


def test_a_correction_to_a_row_that_was_placed_by_hand_is_not_lost(room):
    room.grade({"t.csv": [HEADING, ["who?", "5", *room.answers("00251")[1:]]]})
    room.decide("place t.csv:2 00251")
    (doubt,) = room.grade({"t.csv": [HEADING, ["who?", *room.answers("00251")]]}).review
    assert doubt.holds == ("00251",)
    room.settle(doubt)
    assert room.posted() == {"00251": FULL}


def test_one_row_of_points_in_a_table_of_answers_is_held(room):
    points = ["00251", "1", "0", "1", "1", "0.5", "0", "1"]
    results = room.grade({"t.csv": [*room.rows("00252", "10253"), points]})
    assert (held(results), kinds(results)) == ({"00251"}, ["points"])


def test_a_file_that_cannot_be_read_holds_its_student_if_it_came_beside_a_blank_part(room):
    answers = room.lines("00251").partition("2e: ")[0]
    assert held(room.grade({"00251.txt": answers, "00251.docx": "x"})) == {"00251"}


def test_an_answer_to_a_part_that_the_sheet_lacks_holds_its_student_until_no_part_is_blank(room):
    first, *_, last = room.answers("00251")
    assert held(room.grade({"a.txt": room.text("00251").replace("2e: ", "2f: ")})) == {"00251"}
    assert held(room.grade({"b.txt": f"student: 00251\n1a: {first}"})) == {"00251"}
    results = room.grade({"c.txt": f"student: 00251\n2e: {last}"})
    assert (room.posted(), results.review) == ({"00251": FULL}, ())


@pytest.mark.parametrize("name", ["a.txt", "b.txt"])
def test_an_earlier_stray_answer_is_settled_by_noting_it_or_by_a_corrected_copy(room, name):
    short = room.text("00251").partition("2e: ")[0]
    room.grade({"a.txt": short + "2f: 5"})
    (doubt,) = room.grade({name: f"student: 00251\n1a: {room.answers('00251')[0]}"}).review
    assert not room.settle(doubt).review
    assert room.decide("").held
    assert not room.grade({"c.txt": short}).review
