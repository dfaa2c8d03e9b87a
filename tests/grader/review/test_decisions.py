import msgspec
import pytest

from problems.catalogue import slot_for
from problems.errors import UserError
from tests.grader.classroom import DATA, FULL, LABELS, Room, held, kinds, scores, verdicts


@pytest.fixture
def graded(room):
    rows = [["student", "1a", "1b"], ["00251", "dunno", "77.7"], ["00252", "1", "77.7"], ["x", "1"]]
    assert len(room.grade({"my class.csv": rows}).review) == 2
    return room


def test_the_file_is_made_once_and_never_rewritten(graded):
    path = graded.folder / "instructor" / "decisions.txt"
    edited = path.read_bytes() + b"MARK 00251 Q1(a) 0,5 Right method # why\r\n"
    path.write_bytes(edited)
    results = graded.grade()
    mark = results.scripts[0].marks[0]
    assert (mark.points, mark.verdict) == (0.5, "partial")
    assert mark.reason.endswith("Right method")
    assert [review.student for review in results.review] == [None]
    assert path.read_bytes() == edited


def test_a_new_reading_is_marked_like_any_answer(graded):
    results = graded.decide(f"read 00251 1a {graded.answers('00251')[0]} + 0")
    assert verdicts(results)[0] == "correct"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("accept 00251 1b 777/10", [1, 0]),
        ("accept all 1b 77.700", [1, 1]),
        ("accept all 1b 7", [0, 0]),
    ],
)
def test_another_answer_can_be_accepted(graded, line, expected):
    assert list(scores(graded.decide(line)).values()) == expected


def test_an_acceptance_that_fits_no_answer_is_listed(graded):
    results = graded.decide("accept all 1b 77.7", "accept all 1b varaince-as-sd")
    (reason,) = [each.reason for each in results.review if each.file == "decisions.txt"]
    assert "'varaince-as-sd'" in reason


@pytest.mark.parametrize("line", ["mark 00251 1a 0.5", "accept all 1a 80"])
def test_a_derived_part_follows_from_an_answer_that_the_instructor_credited(tmp_path, line):
    room = Room(tmp_path, problems=[str(DATA / "fixed.md")])
    before = room.grade({"a.csv": [["student", "1a", "1b", "1c"], ["00251", "80", "8", "0.1"]]})
    assert (verdicts(before)[2], verdicts(room.decide(line))[2]) == ("wrong", "follow-through")


def test_a_named_mistake_can_be_accepted_for_everyone(room):
    firsts = {student: next(sheet.parts()).mistakes[0] for student, sheet in room.sheets.items()}
    room.grade({"a.csv": [["student", "1a"], *([s, m.value] for s, m in firsts.items())]})
    results = room.decide(f"accept all 1a {firsts['00251'].mistake}")
    assert scores(results) == dict.fromkeys(room.sheets, 1)


def test_a_dropped_part_counts_for_nobody_and_needs_no_review(graded):
    graded.grade({"b.txt": graded.text("10253")})
    results = graded.decide("drop 1a", 'noted "my class.csv:4"')
    assert [(script.score, script.max) for script in results.scripts][-1] == (FULL - 1, FULL - 1)
    assert not results.review


def test_a_drop_follows_the_part_through_shuffled_sheets(tmp_path):
    room = Room(tmp_path, 8, shuffle=True)
    room.grade({f"{student}.txt": room.text(student) for student in room.sheets})
    results = room.decide("drop 1b")
    assert {script.dropped for script in results.scripts} == {("1b",), ("2b",)}
    heading, *rows = (room.results / "scores.csv").read_text().splitlines()
    assert heading.endswith("1a,points 1b,points 2a,points 2b,points 2c,points 2d,points 2e,status")
    assert {row.split(",", 3)[3] for row in rows} == {"6,6,1,,1,1,1,1,1,ready"}


def test_an_unplaced_row_can_be_placed_and_paper_work_entered(graded):
    assert "10253" in scores(graded.decide('place "my class.csv:4" 10253'))
    assert scores(graded.decide("mark 10253 2a 1"))["10253"] == 1


def test_withdrawing_removes_the_feedback_too(graded):
    assert not graded.decide('withdraw "my class.csv"').scripts
    assert not list((graded.results / "feedback").iterdir())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mrak 00251 1a 1", "Did you mean 'mark'"),
        ("mark 00251 1a", "mark STUDENT PART POINTS"),
        ("mark 0251 1a 1", "no student '0251'"),
        ("mark 00251 9a 1", "no part 9a"),
        ("mark 00251 1a 2", "from 0 to 1"),
        ("mark 00251 1a full", "from 0 to 1"),
        ("accept 1a 94.4 x", "not a part's label"),
        ("drop 9z", "no part '9z'"),
        ("withdraw class.csv", "Did you mean 'my class.csv'"),
        ('place "my class.csv:4" nobody', "Nobody in this exam"),
        ('place "my class.csv:4" 10253 K7QF2M', "no sheet of this exam has the code"),
        ('withdraw "my class.csv" 10253', "has no work of 10253"),
        ("mark 00251 1a 1 1/2", "from 0 to 1"),
        ("read all 1a 5", "about one student"),
        ("release 0251", "no student '0251'"),
        ("attempts mean", "best, first, last"),
    ],
)
def test_a_slip_names_its_line(graded, line, message):
    with pytest.raises(UserError, match=rf"decisions\.txt, line 2: .*{message}"):
        graded.decide("# mine", line)


def test_a_decision_lapses_when_its_answer_is_replaced_and_says_so(graded):
    graded.decide("read 00251 1a 5", "mark 00251 1b 0")
    results = graded.grade({"again.txt": graded.text("00251")})
    lapsed = [doubt.evidence for doubt in results.review if doubt.kind == "lapsed"]
    assert graded.posted()["00251"] == FULL
    assert ["read 00251 1a 5" in lapsed[0], "line 2" in lapsed[1]] == [True, True]
    renewed = graded.decide("mark 00251 1b 0", "mark 00251 1b 0")
    assert (scores(renewed)["00251"], "lapsed" in kinds(renewed)) == (FULL - 1, False)


def test_points_given_for_one_answer_do_not_pass_to_a_different_one(graded):
    assert scores(graded.decide("mark 00252 1b 1"))["00252"] == 1
    results = graded.grade({"again.txt": "student: 00252\n1b: -7777\n"})
    assert (graded.posted()["00252"], "lapsed" in kinds(results)) == (0, True)


def test_a_decision_written_before_a_resubmission_is_graded_does_not_reach_it(graded):
    graded.put("exam/instructor/decisions.txt", "mark 00251 1b 0")
    assert scores(graded.grade({"again.txt": graded.text("00251")}))["00251"] == FULL


def test_a_mark_outlives_a_correction_to_another_cell(graded):
    graded.decide("mark 00251 1b 0.5")
    rows = [["student", "1a", "1b"], ["00251", graded.answers("00251")[0], "77.7"]]
    assert scores(graded.grade({"my class.csv": rows}))["00251"] == 1.5


def test_a_placement_does_not_reach_new_work_under_the_same_name(room):
    room.grade({"answers.txt": room.lines("00251")})
    room.decide("place answers.txt 00251")
    results = room.grade({"answers.txt": room.lines("00252")})
    assert (room.posted(), kinds(results)) == ({"00251": FULL}, ["unplaced"])
    room.decide("place answers.txt 00251", "place answers.txt 00252")
    assert room.posted() == {"00251": FULL, "00252": FULL}


@pytest.mark.parametrize("graded_first", [True, False])
def test_decisions_follow_their_rows_through_a_re_sorted_table(room, graded_first):
    rows = [room.row("00251"), ["", *room.answers("00252")], room.row("10253")]
    room.grade({"t.csv": [["student", *LABELS], *rows]})
    room.put("exam/instructor/decisions.txt", "place t.csv:3 00252\nwithdraw t.csv:4")
    if graded_first:
        room.grade()
    results = room.grade({"t.csv": [["student", *LABELS], rows[1], rows[2], rows[0]]})
    assert (room.posted(), results.review) == ({"00251": FULL, "00252": FULL}, ())


def test_withdrawing_a_corrected_table_does_not_bring_back_its_drafts(room):
    room.grade({"t.csv": [["student", *LABELS], ["00251", "9", *room.answers("00251")[1:]]]})
    room.grade({"t.csv": room.rows("00251")})
    assert not room.decide("withdraw t.csv").scripts


def test_a_withdrawal_does_not_reach_a_new_file_of_that_name_and_says_so(room):
    room.grade({"00251.txt": "1a: 9"})
    room.decide("withdraw 00251.txt")
    results = room.grade({"00251.txt": room.lines("00251")})
    assert (room.posted(), kinds(results)) == ({"00251": FULL}, ["lapsed"])


@pytest.mark.parametrize(
    "lines",
    [
        ("mark 00252 1a 1", "mark 00252 1a 0"),
        ("read 00252 1a 1", "read 00252 1a 2"),
        ("mark all 1a 1", "mark all 1a 0"),
        ('place "my class.csv:4" 10253', 'place "my class.csv:4" 00252'),
    ],
)
def test_decisions_that_disagree_hold_the_student_and_name_both_lines(graded, lines):
    results = graded.decide(lines[0], "", lines[1])
    doubt = next(d for d in results.review if d.kind == "conflict" and d.student == "00252")
    assert ["line 1" in doubt.reason, "line 3" in doubt.reason] == [True, True]
    assert "00252" not in graded.posted()


def test_a_mark_for_all_goes_to_those_who_sat_and_yields_to_a_students_own(graded):
    results = graded.decide("mark 00252 2a 0.5", "mark all 2a 1")
    assert (scores(results), "conflict" in kinds(results)) == ({"00251": 1, "00252": 0.5}, False)


@pytest.mark.parametrize(
    ("words", "points", "note"),
    [
        ("1 1/2", 1.5, ""),
        ("1 ½ Nearly", 1.5, "Nearly"),
        ("50%", 1, ""),
        ("25 % So so", 0.5, "So so"),
        ("1 2 slips", 1, "2 slips"),
        ("1 See rule #3 and # 4 # private", 1, "See rule #3 and # 4"),
        ('1 "Look # here"', 1, "Look # here"),
    ],
)
def test_points_and_notes_are_read_as_written(tmp_path, words, points, note):
    slot = msgspec.structs.replace(slot_for("two-equal-normal"), points=4)
    room = Room(tmp_path, slots=(slot,))
    room.grade({"00251.txt": "1a: 7"})
    mark = room.decide(f"mark 00251 1a {words}").scripts[0].marks[0]
    assert (mark.points, mark.reason) == (points, f"Marked by your instructor. {note}".strip())


def test_a_marked_mistake_keeps_its_explanation_and_a_reading_the_students_text(room):
    mistake = next(room.sheets["00251"].parts()).mistakes[0]
    room.grade({"00251.txt": f"1a: {mistake.value}\n1b: about seven"})
    first, second, *_ = room.decide("mark 00251 1a 0.5", "read 00251 1b 7").scripts[0].marks
    assert (first.points, first.mistake, first.feedback) == (0.5, mistake.mistake, mistake.feedback)
    assert (second.typed, second.written) == ("7", "about seven")
    assert "about seven</code>" in (room.results / "feedback/00251.html").read_text("utf-8")


def test_a_choice_is_accepted_by_its_text_and_a_letter_that_varies_is_refused(tmp_path):
    room = Room(tmp_path, 6, problems=["unbiased-fallacy"])
    parts = {student: next(sheet.parts()) for student, sheet in room.sheets.items()}
    wrong = [{c.text for c in part.choices if not c.right} for part in parts.values()]
    text = min(set.intersection(*wrong))
    letters = {s: next(c.letter for c in p.choices if c.text == text) for s, p in parts.items()}
    assert len(set(letters.values())) > 1
    room.grade({"a.csv": [["student", "1a"], *letters.items()]})
    assert all(scores(room.decide(f"accept all 1a {text}")).values())
    with pytest.raises(UserError, match=r"line 1: C is .* `accept all 1a \w+ "):
        room.decide("accept all 1a C")


def test_a_reviewed_label_of_a_shuffled_sheet_is_refused_with_the_lines_that_work(tmp_path):
    room = Room(tmp_path, 8, shuffle=True)
    student = next(name for name, sheet in room.sheets.items() if sheet.problems[0].slot)
    room.grade({f"{student}.txt": "1a: dunno"})
    with pytest.raises(UserError, match=r"`drop exam:2a`.*`drop exam:1a`"):
        room.decide("drop 1a")
    results = room.decide("drop exam:2a")
    assert (results.scripts[0].dropped, results.review) == (("1a",), ())


@pytest.mark.parametrize("who", ["00251", "all"])
def test_a_release_posts_the_score_as_it_stands_and_covers_no_later_doubt(graded, who):
    assert "00251" not in graded.posted()
    graded.decide(f"release {who}")
    assert graded.posted()["00251"] == 0
    assert held(graded.grade({"00251.txt": "2a: no idea"})) == {"00251"}
    assert not graded.decide(f"release {who}", f"release {who}").held


def test_a_student_who_has_left_is_not_missing(graded):
    results = graded.decide("left 10253")
    assert (results.missing, [student.id for student in results.left]) == ((), ["10253"])
