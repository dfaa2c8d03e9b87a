from fractions import Fraction

import pytest

from tests.grader.classroom import DATA, FULL, LABELS, Room, reasons, scores, verdicts

HEADING = ",".join(["student", *LABELS])


@pytest.mark.parametrize(
    "shown",
    [
        *("27-Jul", "Jul-27", "27. Jul", "27-juil.", "03. Mai", "7月27日", "27-Jul-26"),
        *("7/27/2026", "27/07/2026", "07/27/26", "27.07.2026", "2026-07-27", "2026-07-27 00:00:00"),
    ],
)
def test_a_date_is_never_read_as_a_number(room, shown):
    results = room.grade({"a.csv": f"student,2a\n00251,{shown}"})
    assert verdicts(results)[2] == "unreadable"
    assert [review.label for review in results.review] == ["2a"]
    assert "into a date" in reasons(results)


def test_the_review_says_which_fraction_a_date_would_be_right_as(room):
    assert room.answers("00252")[2] == f"{float(Fraction(2, 3)):.4f}"
    for shown in ("3-Feb", "2026-03-02", "46056"):  # the last is 3 February 2026
        assert "right as 2/3" in reasons(room.grade({"a.csv": f"student,2a\n00252,{shown}"}))


def test_a_decimal_mark_taken_for_a_thousands_mark_is_noticed(room):
    typed = room.answers("00251")[0]
    results = room.grade({"a.csv": f"student,1a,1b\n00251,{typed.replace('.', '')},12345"})
    assert verdicts(results)[:2] == ["unreadable", "wrong"]
    assert f"right as {typed}" in reasons(results)


@pytest.mark.parametrize("answered", [2, 4, FULL])
@pytest.mark.parametrize("ending", ["bare", "padded", "all commas"])
def test_a_row_shifted_by_an_unquoted_comma_is_not_marked_from_there_on(room, answered, ending):
    cells = room.answers("00251")[:answered]
    cells[1:] = [
        c.replace(".", ",") if i == 0 or ending == "all commas" else c
        for i, c in enumerate(cells[1:])
    ]
    row = ",".join(["00251", *cells])
    row += "," * (FULL - row.count(",")) * (ending != "bare")
    results = room.grade({"a.csv": f"{HEADING}\n{row}\n"})
    assert verdicts(results)[:2] == ["correct", "unreadable"]
    assert set(verdicts(results)[2:]) <= {"unreadable", "blank"}
    assert [r.label for r in results.review if "shifted" in r.reason] == ["1b"]


def test_a_row_that_is_too_long_is_doubted_even_where_its_answers_are_wrong(room):
    assert verdicts(room.grade({"a.csv": "student,1a,1b\n00251,12,5,\n"}))[:2] == ["unreadable"] * 2


def test_an_unquoted_comma_in_a_name_shifts_every_answer(room):
    row = ",".join(["00251", "Lee", "Ann", *room.answers("00251")])
    results = room.grade({"a.csv": ",".join(["student", "name", *LABELS]) + f"\n{row}"})
    assert set(verdicts(results)) == {"unreadable"}


def test_quoted_commas_whole_numbers_and_a_remark_shift_nothing(room):
    commas = [answer.replace(".", ",") for answer in room.answers("00251")]
    rows = [["00251", *commas], ["00252", *["999"] * FULL], [*room.row("10253"), "late"]]
    results = room.grade({"a.csv": [["student", *LABELS], *rows]})
    assert scores(results) == {"00251": FULL, "00252": 0, "10253": FULL}
    assert [review.student for review in results.review] == [None]


@pytest.mark.parametrize(("cut", "side"), [((2, 3), "after"), ((3, 2), "before")])
def test_answers_out_of_step_after_a_skipped_or_repeated_cell_are_pointed_out(room, cut, side):
    answers = room.answers("00251")
    row = ["00251", *answers[: cut[0]], *answers[cut[1] :]][: FULL + 1]
    results = room.grade({"a.csv": [*room.rows("00252"), row]})
    assert [review.student for review in results.review] == ["00251"]
    assert f"right for the part {side} it" in reasons(results)


def test_nothing_follows_from_an_answer_that_was_given_twice_until_it_is_read(tmp_path):
    room = Room(tmp_path, problems=[str(DATA / "fixed.md")])  # 1b is 100 minus 1a
    results = room.grade({"00251.txt": "1a: 92\n1a: 93\n1b: 7"})
    assert verdicts(results)[:2] == ["unreadable", "wrong"]
    assert verdicts(room.decide("read 00251 1a 93"))[:2] == ["wrong", "follow-through"]
