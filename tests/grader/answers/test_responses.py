"""Moodle's Responses download, laid out as Moodle 4.5 writes it."""

import pytest

from tests.grader.classroom import FULL, Room, reasons, right, scores, verdicts

WHO = ["Last name", "First name", "Email address", "Status", "Started", "Completed", "Grade/7.00"]


def cloze(room, student, number, typed=None):
    sheet = room.sheets[student]
    typed = typed or [right(part) for part in sheet.problems[number - 1].parts]
    gaps = "; ".join(f"part {index}: {text}".strip() for index, text in enumerate(typed, 1))
    return [f"Variant {sheet.code}-{number}      TWO MODELS   _____", gaps]


def download(*attempts, words=("Question", "Response"), who=WHO):
    slots = range(1, len(attempts[0]))
    heading = [*who, *(f"{word} {slot}" for slot in slots for word in words)]
    rows = [
        ["Doe", "Jo", email, "Finished", "-", "30 December 2026  5:08 AM", "0.00"]
        + [cell for question in questions for cell in question]
        for email, *questions in attempts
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


def test_the_last_attempt_counts_and_a_stranger_is_pointed_out(room):
    attempts = [["jo@example.edu", cloze(room, "00251", 1, ["1", "2"])]]
    results = room.grade(download(*attempts, ["jo@example.edu", cloze(room, "00252", 1)]))
    assert scores(results) == {"jo@example.edu": 2}
    assert "2 submissions" in reasons(results)
    assert "Not on the roster" in reasons(results)


def test_parts_that_moodle_cut_off_are_not_taken_for_blank(room):
    results = room.grade(download(["ann@example.edu", cloze(room, "00251", 1, ["5"])]))
    assert verdicts(results) == ["wrong", "unreadable"]


@pytest.mark.parametrize("also_ours", [False, True])
def test_another_exams_variants_are_reported(room, tmp_path, also_ours):
    foreign = cloze(Room(tmp_path / "other", seed="2"), "00251", 2)
    questions = [foreign, *[cloze(room, "00251", 1)] * also_ours]
    results = room.grade(download(["ann@example.edu", *questions]))
    assert scores(results) == ({"00251": 2} if also_ours else {})
    assert "not in this exam's key" in reasons(results)
