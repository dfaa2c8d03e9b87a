"""Files that could be taken for something that their writer did not mean."""

import pytest

from grader.answers import read_answers
from tests.grader.classroom import table, workbook

MEANT = {"1a": "300.409", "1b": "-7.2", "1c": "0.5", "2a": "C"}
POSITIVE = {"1a": "300.409", "1b": "7.2", "1c": "0.5"}


def read(content):
    return read_answers("a", content.encode() if isinstance(content, str) else content)


def lines(gap, answers):
    return "".join(f"{label}{gap}{typed}\n" for label, typed in answers.items())


@pytest.mark.parametrize("gap", [":- ", ": - ", " - ", " -", ":-", ") - ", " – ", ". - ", " = - "])
def test_a_dash_on_every_line_is_punctuation_where_a_minus_sign_follows_one(gap):
    (submission,), _ = read(lines(gap, MEANT))
    assert (submission.given, submission.doubts) == (MEANT, {})


@pytest.mark.parametrize("gap", [":- ", ": - ", " - "])
def test_a_spaced_dash_on_every_line_is_punctuation(gap):
    (submission,), _ = read(lines(gap, POSITIVE) + "2a:\n")
    assert (submission.given, submission.doubts) == (POSITIVE, {})


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        (lines(" -", POSITIVE), ["1a", "1b", "1c"]),
        (lines(":-", POSITIVE), ["1a", "1b", "1c"]),
        (lines(": - ", POSITIVE) + "2a: 5", ["1a", "1b", "1c"]),
        (lines(" - ", POSITIVE) + "2a -5", ["2a"]),
        ("Problem 1\na) -5\nb) -6\nc) -7", ["1a", "1b", "1c"]),
        ("1a: - 300.409", ["1a"]),
        ("1a:- 300.409\n1b: 5", ["1a"]),
    ],
)
def test_a_dash_that_could_be_either_is_doubted(text, doubted):
    (submission,), _ = read(text)
    assert list(submission.doubts) == doubted


@pytest.mark.parametrize("gap", [": -", " = -", "=-", "\t-", ",-"])
def test_answers_that_are_all_negative_keep_their_signs(gap):
    (submission,), _ = read(lines(gap, POSITIVE))
    assert submission.given == {label: f"-{typed}" for label, typed in POSITIVE.items()}
    assert not submission.doubts


@pytest.mark.parametrize(
    "quoted",
    [
        "On Tue, 3 Mar 2026, Ann Lee wrote:\n> student: s1\n> 1a: 12.345\n> 1b: 6\n",
        "Am 03.03.26 um 10:00 schrieb Ann:\n\n>> student: s1\n>> 1a: 12.345\n>1b: 6\n",
        "-----Original Message-----\nFrom: Ann\nstudent: s1\n1a: 12.345\n1b: 6\n",
        "_" * 32 + "\nFrom: Ann\nSent: Tuesday\n\nstudent: s1\n1a: 12.345\n1b: 6\n",
    ],
)
def test_an_emails_quoted_lines_say_whose_it_is_and_are_not_answers(quoted):
    (submission,), (remark,) = read(f"1a: 300.409\n\n{quoted}")
    assert (submission.given, submission.doubts) == ({"1a": "300.409"}, {})
    assert ("student", "s1") in submission.clues
    assert remark.minor and "'1b: 6'" in remark.text


def test_a_reply_that_only_quotes_answers_is_no_submission_and_says_why():
    submissions, (remark,) = read("Thanks!\n\n> sheet: K7QF2M\n> 1a: 12.345\n")
    assert not submissions
    assert "quoted" in remark.text and not remark.minor


@pytest.mark.parametrize("word", ["EX", "absent", "N/A", "#N/A", "Excused", "(abs.)", "no show"])
def test_a_row_that_only_says_that_the_student_was_away_is_no_submission(word):
    wide = [["student", "1a", "1b"], ["s1", word, ""], ["s2", word, word], ["s3", word, "5"]]
    long = [["student", "part", "answer"], ["s1", "1a", word], ["s3", "1a", "AB"]]
    for content in (table(wide), workbook(wide), table(long)):
        (submission,), remarks = read(content)
        assert (submission.clues[0][1], remarks) == ("s3", [])


@pytest.mark.parametrize(
    "odd",
    [
        ["Student ID", "1c", "1b", "1a"],
        ["Student ID", "", "1a", "1b"],
        ["Student ID", "part", "answer", ""],
        ["s9", "sheet: K7QF2M\n1a: 5", 'x\nsheet: K7QF2M\n1a: "5"\n', ""],
    ],
)
def test_one_students_response_never_changes_how_a_form_is_read(odd):
    rows = [["s1", "1", "2", "3"], odd, ["s2", "4", "5", "6"]]
    heading = ["Timestamp", "Student ID", "1a", "1b", "1c"]
    submissions, _ = read(table([heading, *(["3/1/2026 9:00:00", *row] for row in rows)]))
    assert len(submissions) == 3
    assert (submissions[2].given, submissions[2].doubts) == ({"1a": "4", "1b": "5", "1c": "6"}, {})


def test_two_students_rows_are_never_joined_into_a_heading():
    submissions, _ = read("student,1a,1b\ns1,1,\nstudent,a,b\ns2,4,5\n")
    assert [each.given["1a"] for each in submissions] == ["1", "a", "4"]


def test_answers_under_a_row_that_may_be_a_heading_or_a_student_are_doubted():
    (first, second), _ = read("student,1a,1b,1c\ns1,1,2,3\nstudent,1c,1b,1a\ns2,4,5,6\n")
    assert (list(first.doubts), list(second.doubts)) == ([], ["1a", "1c"])


@pytest.mark.parametrize("typed", ["20.99223×10", "5·3", "½", "3²", "±0.5", "–7.2", "10÷4", "5 µ"])
@pytest.mark.parametrize("above", ["", "sheet: K7QF2M\n", "# For José Núñez\nsheet: K7QF2M\n"])
def test_a_file_saved_by_old_windows_programs_keeps_its_signs(typed, above):
    (submission,), _ = read(f"{above}1a: {typed}\n1b: 5\n".encode("cp1252"))
    assert submission.given["1a"] == typed


def test_a_part_that_a_long_table_repeats_keeps_both_answers():
    submissions, _ = read("student,part,answer\ns1,1a,5\ns1,1b,6\ns1,1a,7\n")
    assert [each.given for each in submissions] == [{"1a": "5", "1b": "6"}, {"1a": "7"}]


def test_choices_in_a_row_with_no_student_are_not_taken_for_the_letters_of_parts():
    submissions, _ = read("student,Q1,Q1,Q2,Q3\n,c,a,d,b\ns2,a,a,b,c\n")
    assert [each.given["2"] for each in submissions] == ["d", "b"]


@pytest.mark.parametrize("sign", "=≈")
def test_working_that_goes_on_in_the_next_line_keeps_its_result(sign):
    (submission,), remarks = read(f"1a: 100 - 10/3\n  {sign} 96.667\n1b: 5")
    assert (submission.given["1a"], remarks) == (f"100 - 10/3 {sign} 96.667", [])


def test_a_reply_that_names_its_writer_is_not_also_the_quoted_students():
    (submission,), _ = read("student: s1\n1a: 5\n\n> student: s2\n> sheet: K7QF2M\n")
    assert submission.clues == (("student", "s1"),)


@pytest.mark.parametrize(
    ("name", "sender"),
    [
        ("all.zip/Ann Lee_7_assignsubmission_file/raybob_72_900_a.txt", ("moodle", "7")),
        ("all.zip/leeann_71_900_a.zip/Bob Ray_8_assignsubmission_file/a.txt", ("canvas", "71")),
        ("answers_2026_10_01_final.csv", None),
        ("answers_20261001_2_final.csv", None),
    ],
)
def test_the_sender_is_the_one_that_the_lms_named_and_never_a_date(name, sender):
    (submission,), _ = read_answers(name, b"1a: 5")
    assert (submission.sender and (submission.sender.system, submission.sender.id)) == sender
