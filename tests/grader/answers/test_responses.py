"""Moodle's Responses download, laid out as Moodle 4.5 writes it."""

import pytest

from grader.answers import read_answers
from tests.grader.classroom import FULL, Room, reasons, right, scores, table, verdicts

WHO = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Grade/7.00"]


def cloze(room, student, number, typed=None):
    sheet = room.sheets[student]
    typed = typed or [right(part) for part in sheet.problems[number - 1].parts]
    gaps = "; ".join(f"part {index}: {text}".strip() for index, text in enumerate(typed, 1))
    return [f"Variant {sheet.code}-{number}      TWO MODELS   _____", gaps]


def download(*attempts, words=("Question", "Response"), who=WHO, grade="0.00"):
    slots = range(1, len(attempts[0]))
    heading = [*who, *(f"{word} {slot}" for slot in slots for word in words)]
    rows = [
        ["Doe", "Jo", email, "Finished", "-", f"30 December 2026  5:{minute:02} AM", grade]
        + [cell for question in questions for cell in question]
        for minute, (email, *questions) in enumerate(attempts)
    ]
    return {"responses.csv": [heading, *rows]}


def test_each_question_is_marked_by_its_own_variant_with_follow_through(room):
    first, second = room.sheets["00252"].problems[0].parts
    carried = [f"{first.answer - 0.321:.3f}", f"{second.answer + 0.321:.3f}"]
    results = room.grade(
        download(["ann@example.edu", cloze(room, "00252", 1, carried), cloze(room, "10253", 2)])
    )
    assert (scores(results), results.review) == ({"00251": FULL - 1}, ())
    assert verdicts(results)[:2] == ["wrong", "follow-through"]


def test_translated_headings_make_no_difference(room):
    question, gaps = cloze(room, "00252", 1)
    who = ["Nachname", "Vorname", "Adresse", "Status", "Begonnen", "Beendet", "Bewertung"]
    attempt = ["ann@example.edu", [question, gaps.replace("part", "Teil").replace(".", ",")]]
    assert scores(room.grade(download(attempt, words=("Frage", "Antwort"), who=who))) == {
        "00251": 2
    }


def test_gift_questions_are_single_parts_and_choices_come_back_as_text(tmp_path):
    room = Room(tmp_path, style="choice")
    asked = [(sheet, sheet.problems[0].parts[i]) for i, sheet in enumerate(room.key.sheets[:2])]
    questions = [[f"Variant {s.code}-{p.label} …", f"({p.answer}) 5; or so"] for s, p in asked]
    results = room.grade(download(["bo@example.edu", *questions]))
    assert [(script.score, script.max) for script in results.scripts] == [(2, 2)]


def test_a_pool_of_variants_needs_no_roster(tmp_path):
    room = Room(tmp_path, 2)
    unanswered = [cloze(room, "s001", 1)[0], "-"]
    results = room.grade(
        download(["jo@example.edu", cloze(room, "s002", 1)], ["x@y.z", unanswered])
    )
    assert (scores(results), results.missing, results.review) == ({"jo@example.edu": 2}, (), ())
    assert "jo@example.edu,2" in (room.results / "gradebook-moodle.csv").read_text()


def test_a_stranger_is_marked_and_pointed_out(room):
    attempts = [["jo@example.edu", cloze(room, "00251", 1, ["1", "2"])]]
    results = room.grade(download(*attempts, ["jo@example.edu", cloze(room, "00252", 1)]))
    assert scores(results) == {"jo@example.edu": 2}
    assert not results.held
    assert "Not on the roster" in reasons(results)


def test_parts_that_moodle_cut_off_are_not_taken_for_blank(room):
    results = room.grade(download(["ann@example.edu", cloze(room, "00251", 1, ["5"])]))
    assert verdicts(results) == ["wrong", "unreadable"]


def test_an_attempt_that_moodle_cut_to_nothing_holds_its_student(room):
    attempt = ["ann@example.edu", cloze(room, "00251", 1, [""])]
    results = room.grade(download(attempt, grade="3.50"))
    assert (verdicts(results), room.posted()) == (["blank", "unreadable"], {})


@pytest.mark.parametrize("also_ours", [False, True])
def test_another_exams_variants_are_reported(room, tmp_path, also_ours):
    foreign = cloze(Room(tmp_path / "other", seed="2"), "00251", 2)
    questions = [foreign, *[cloze(room, "00251", 1)] * also_ours]
    results = room.grade(download(["ann@example.edu", *questions]))
    assert scores(results) == ({"00251": 2} if also_ours else {})
    assert "not in this exam's key" in reasons(results)


@pytest.mark.parametrize(("rule", "score"), [("", 2), ("attempts first", 1), ("attempts last", 0)])
def test_the_best_whole_attempt_counts_unless_a_decision_says_otherwise(room, rule, score):
    first, second = room.answers("00251")[:2]
    tries = [[first, "9999"], [first, second], ["9999", "8888"]]
    heading, *rows = download(
        *(["ann@example.edu", cloze(room, "00251", 1, typed)] for typed in tries)
    )["responses.csv"]
    room.grade({"responses.csv": [heading, *reversed(rows)]})
    results = room.decide(rule)
    assert (scores(results), results.review) == ({"00251": score}, ())


def test_an_unreadable_attempt_holds_its_student_only_if_it_could_be_the_best(room):
    first = room.answers("00251")[0]
    odd = ["ann@example.edu", cloze(room, "00251", 1, [first, "dunno"])]
    assert room.grade(
        download(["ann@example.edu", cloze(room, "00251", 1, [first, "9"])], odd)
    ).held
    assert not room.grade(download(["ann@example.edu", cloze(room, "00252", 1)], odd)).review


@pytest.mark.parametrize(
    ("grade", "posted"), [("7.00", {}), ("3,50", {"00251": 1}), ("-", {"00251": 1})]
)
def test_a_regrade_below_moodles_own_grade_is_held(room, grade, posted):
    typed = [room.answers("00251")[0], "9999"]
    results = room.grade(download(["ann@example.edu", cloze(room, "00251", 1, typed)], grade=grade))
    assert (scores(results), room.posted()) == ({"00251": 1}, posted)


def test_a_variant_code_typed_as_a_response_changes_nobody_elses_attempt(room):
    question, _ = cloze(room, "00252", 1)
    second = cloze(room, "00251", 2)
    joker = ["zoe@example.edu", [question, question], second]
    room.grade(download(["ann@example.edu", cloze(room, "00251", 1), second], joker))
    assert room.posted()["00251"] == FULL


def test_a_mark_for_everyone_does_not_hide_a_higher_grade_in_moodle(room):
    attempt = ["ann@example.edu", cloze(room, "00252", 1, ["901", "902"])]
    room.grade(download(attempt, grade="7.00"))
    assert room.decide("mark all 1a 1").held
    assert not room.decide("mark all 1a 1", "mark 00251 1b 0.5").held


def test_a_grade_raised_on_an_attempt_that_is_not_the_best_is_held(room):
    first = right(room.sheets["00252"].problems[0].parts[0])
    attempts = [["ann@example.edu", cloze(room, "00252", 1, [a, "902"])] for a in ("901", first)]
    files = download(*attempts)
    files["responses.csv"][1][6] = "7.00"
    assert [doubt.kind for doubt in room.grade(files).review] == ["below-lms"]


def test_a_variant_code_typed_as_a_response_is_no_question(room):
    question, _ = cloze(room, "00252", 1)
    rows = download(["zoe@example.edu", [question, question], cloze(room, "00251", 2)])
    (attempt,), remarks = read_answers("a.csv", table(rows["responses.csv"]))
    codes = (f"{room.sheets['00252'].code}-1", f"{room.sheets['00251'].code}-2")
    assert (attempt.quiz, remarks) == (codes, [])


def test_a_response_to_a_question_with_no_variant_code_goes_to_review(room):
    ann = ["ann@example.edu", cloze(room, "00251", 1)]
    results = room.grade(download(ann, ["zoe@example.edu", ["A question of our own", "5"]]))
    assert "no variant code in row 3" in reasons(results)
