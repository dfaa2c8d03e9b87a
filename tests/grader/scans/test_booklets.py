"""Which scan of a page counts, and what is held, on records of pages."""

import pytest

from grader.scans.records import Flag, PageStatus
from tests.grader.classroom import ANN, FULL, kinds, reasons, scores
from tests.grader.scans.page_records import ScanRoom, box, ink, uncoded

EMPTY = box("1b")
OTHER_INK = ink(30, 40)


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Ann's second page is in, and is right."""
    room = ScanRoom(tmp_path, monkeypatch)
    room.scan("second.pdf", room.page(2))
    room.right = room.answers(ANN.id)[1]
    return room


def pending(results):
    return [doubt.label for doubt in results.review if doubt.kind == "pending"]


def test_an_empty_box_is_held_if_the_student_has_a_page_with_no_code(room):
    room.scan("a.pdf", room.page(1, EMPTY), uncoded())
    assert pending(room.decide(f"place a.pdf:2 {ANN.id}")) == ["1b"]
    assert room.posted() == {}


def test_faint_writing_is_not_lost_to_a_rescan_that_shows_an_empty_box(room):
    room.scan("a.pdf", room.page(1, box("1b", room.right, Flag.FAINT)))
    assert kinds(room.scan("b.pdf", room.page(1, EMPTY))) == ["page-twice"]


@pytest.mark.parametrize("order", [1, -1])
def test_writing_beside_a_box_is_not_lost_to_a_scan_that_lacks_it(room, order):
    first = room.answers(ANN.id)[0]
    with_writing = room.page(1, box("1a", first, crowded=True), box("1b", "", Flag.WRITING_NEARBY))
    pages = [with_writing, room.page(1, EMPTY)][::order]
    assert pending(room.scan("a.pdf", *pages)) == ["1a", "1b"]


@pytest.mark.parametrize(
    "poor",
    [
        box("1b", "", Flag.NOT_FOUND),
        box("1b", "", Flag.BLACK_AND_WHITE),
        box("1b", "7", Flag.FAINT, ink=OTHER_INK),
    ],
)
def test_a_clear_rescan_replaces_a_poor_scan_even_if_it_has_more_flags(room, poor):
    first = room.answers(ANN.id)[0]
    assert pending(room.scan("a.pdf", room.page(1, poor))) == ["1b"]
    results = room.scan("b.pdf", room.page(1, box("1a", first, Flag.OVERFLOWING, Flag.STACKED)))
    assert (kinds(results), pending(results)) == (["pending"], ["1a"])


def test_a_faint_scan_of_the_boxes_is_better_than_one_that_hides_a_box(room):
    faint = [box(label, "7", Flag.FAINT) for label in ("1a", "1b")]
    results = room.scan("a.pdf", room.page(1, box("1b", "", Flag.NOT_FOUND)), room.page(1, *faint))
    assert "not clear on the scan" not in reasons(results)


def test_a_reading_of_a_poor_scan_lapses_when_a_clear_one_comes(room):
    room.scan("a.pdf", room.page(1, box("1b", "", Flag.NOT_FOUND)))
    room.decide(f"read {ANN.id} 1b -")
    assert scores(room.scan("b.pdf", room.page(1))) == {ANN.id: FULL}


@pytest.mark.parametrize(
    ("other", "held"),
    [
        (box("1b", "7.7", confidence=0.8), ["1b"]),
        (box("1b", "7.7", confidence=0.79), []),
        (box("1b", "7.7", Flag.OVERFLOWING), []),
    ],
)
def test_another_scans_clear_reading_of_the_same_ink_holds_the_box(room, other, held):
    assert pending(room.scan("a.pdf", room.page(1), room.page(1, other))) == held


@pytest.mark.parametrize(
    ("other", "is_same"),
    [
        (ink(11, 19), True),
        (ink(12, 20), False),
        (ink(10), False),
        (ink(10, 20, 40), False),
        (b"", False),
    ],
)
def test_two_scans_are_one_page_only_if_their_strokes_are_within_a_bit(room, other, is_same):
    again = box("1b", room.right if other else "", ink=other)
    results = room.scan("a.pdf", room.page(1), room.page(1, again))
    assert kinds(results) == ([] if is_same else ["page-twice"])


def test_a_choice_between_two_copies_covers_neither_a_later_copy_nor_a_second_choice(room):
    room.scan("a.pdf", room.page(1))
    assert scores(room.scan("b.pdf", room.page(1, EMPTY))) == {ANN.id: FULL - 1}
    assert "page-twice" in kinds(room.decide("use a.pdf", "use b.pdf"))
    assert (kinds(room.decide("use a.pdf")), room.posted()) == ([], {ANN.id: FULL})
    later = room.page(1, box("1b", room.right, ink=OTHER_INK))
    assert "page-twice" in kinds(room.scan("c.pdf", later))


def test_an_unused_copy_of_a_page_gives_way_to_the_one_that_was_used(room):
    unused = room.page(1, box("1a"), EMPTY, written_on=False)
    room.scan("a.pdf", room.page(1), unused)
    assert room.posted() == {ANN.id: FULL}


@pytest.mark.parametrize(
    ("first", "second", "held"),
    [
        (None, EMPTY, []),
        (EMPTY, None, []),
        (box("1b", "7.7"), None, ["1b"]),
        (box("1b", "", Flag.WRITING_NEARBY), EMPTY, ["1b"]),
    ],
)
def test_a_part_on_pages_of_two_layouts_keeps_its_writing_and_its_doubt(room, first, second, held):
    one, other = (filter(None, [each]) for each in (first, second))
    results = room.scan("a.pdf", room.page(1, *one), room.page(1, *other, layout="M"))
    assert (pending(results), room.posted()) == (held, {} if held else {ANN.id: FULL})


def test_a_page_that_could_not_be_aligned_is_still_its_students_and_holds_them(room):
    lost = [box(label, "", Flag.NOT_FOUND) for label in ("1a", "1b")]
    results = room.scan("a.pdf", room.page(1, *lost, status=PageStatus.MISALIGNED))
    assert pending(results) == ["1a", "1b"]


def test_a_missing_page_is_no_doubt_once_its_answers_are_typed(room):
    assert kinds(room.grade()) == ["missing-page"]
    room.grade({"a.csv": [["student", "1a", "1b"], room.row(ANN.id)[:3]]})
    assert room.posted() == {ANN.id: FULL}


@pytest.mark.parametrize(
    ("line", "is_held"),
    [("mark {} 1b 1", False), ("read {} 1b 5", False), ("comment {} 1b Hm", True)],
)
def test_only_reading_or_marking_a_box_settles_it(room, line, is_held):
    room.scan("a.pdf", room.page(1, box("1b", "7", Flag.CROSSED_OUT)))
    assert bool(pending(room.decide(line.format(ANN.id)))) == is_held


@pytest.mark.parametrize("line", ["drop 1a", "mark all 1a 1"])
def test_a_box_that_no_longer_counts_is_asked_about_if_a_wrong_part_may_follow_it(room, line):
    unclear = box("1a", "7", Flag.CROSSED_OUT)
    room.scan("a.pdf", room.page(1, unclear, box("1b", "7777.777")))
    assert pending(room.decide(line)) == ["1a"]
    assert pending(room.decide(line, f"read {ANN.id} 1b {room.right}")) == []


def test_a_sheet_with_no_writing_is_named_in_a_note_and_an_unused_page_is_not(room):
    spare = room.page(1, box("1a"), EMPTY, sheet=1, written_on=False)
    results = room.scan("a.pdf", room.page(1), room.page(3, written_on=False), spare)
    assert [note.partition(",")[0] for note in results.notes] == [
        "No writing can be seen on a.pdf:3"
    ]


def test_a_decision_and_a_typed_answer_both_outlive_a_clearer_rescan(room):
    first, crossed_out = room.answers(ANN.id)[0], box("1b", "7", Flag.CROSSED_OUT)
    room.scan("a.pdf", room.page(1, box("1a", "7", Flag.FAINT), crossed_out))
    room.grade({"a.csv": [["student", "1a"], [ANN.id, first]]})
    room.decide(f"read {ANN.id} 1b {room.right}")
    room.scan("b.pdf", room.page(1, box("1a", "7"), crossed_out))
    assert room.posted() == {ANN.id: FULL}


def test_writing_with_no_reading_is_not_offered_as_an_empty_box(room):
    unread, empty = box("1a", "", Flag.UNCLEAR, ink=OTHER_INK), box("1b", "", Flag.WRITING_NEARBY)
    (script,) = room.scan("a.pdf", room.page(1, unread, empty)).scripts
    assert [mark.typed for mark in script.marks[:2]] == ["(handwriting)", "-"]


def test_a_correction_or_an_accepted_answer_can_make_a_settled_box_pending(room):
    unclear = box("1a", "7", Flag.CROSSED_OUT)
    assert pending(room.scan("a.pdf", room.page(1, unclear, box("1b", "7777.777")))) == ["1a"]
    assert pending(room.decide("accept all 1b 7777.771")) == ["1a", "1b"]
    risk = sum(part.answer for part in room.key.sheets[0].problems[0].parts)  # 1b is risk - 1a
    assert pending(room.decide(f"read {ANN.id} 1a {risk - 7777.771:.3f}")) == ["1b"]


def test_another_exams_page_holds_nobody_even_with_a_students_sheet_code(room):
    results = room.scan("a.pdf", room.page(1), room.page(1, status=PageStatus.OTHER_EXAM))
    assert (kinds(results), room.posted()) == (["other-exam"], {ANN.id: FULL})


def test_accepting_an_answer_gives_nothing_for_an_unsure_reading_of_it(room):
    room.scan("a.pdf", room.page(1, box("1b", "7777.771", Flag.FAINT)))
    results = room.decide("accept all 1b 7777.771")
    assert (pending(results), scores(results)) == (["1b"], {ANN.id: FULL - 1})
