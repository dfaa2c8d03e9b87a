"""A written answer arrives whole from every kind of file, and disturbs no other answer."""

import csv
import html
import io
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

import riskdrill
from grader.answers import read_answers
from grader.answers.written_parts import WrittenParts
from tests.support import make_exam

PROBLEMS = ["two-equal-normal", "many-correlated"]  # each has two numbers, and then a written part
ESSAY = """Reason 1: each score is R + e, say "100 - 5"; the lower # of the two wins.

1. First, the errors differ.
2: Second, we pick the low one.
a) one case
b) 0.5
> a quotation
# a heading
1a shows this, and 1b: confirms the size.
Student, teacher and tool agree.
= 94.358"""
SHORT = {"1a": "94.358", "1b": "-5.642", "2a": "7", "2b": "8"}


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    options = {"problems": PROBLEMS, "written": True, "students": 2, "formats": "md"}
    return riskdrill.generate(tmp_path_factory.mktemp("exam"), **options).key


def read(key, content):
    data = content.encode() if isinstance(content, str) else content
    submissions, remarks = read_answers("file", data, WrittenParts(key))
    assert not remarks
    assert not any(each.doubts for each in submissions)
    return [each.given for each in submissions]


def answers(essay):
    return dict(sorted((SHORT | {"1c": essay, "2c": "The last words.\nAnd more."}).items()))


def lines(code, given, form="{}: {}"):
    return f"sheet: {code}\n" + "".join(form.format(*each) + "\n" for each in given.items())


def as_csv(rows, **options):
    csv.writer(out := io.StringIO(), **options).writerows(rows)
    return out.getvalue()


def as_xlsx(rows):
    with Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def paragraphs(text):
    return f"<p>{html.escape(text).replace(chr(10), '<br>')}</p>"


TABLES = {
    "class": lambda code, given: [["sheet", *given], [code, *given.values()]],
    "long": lambda code, given: [["sheet", "part", "answer"], *([code, *e] for e in given.items())],
    "own": lambda code, given: [["sheet", code], *given.items()],
    "own with headings": lambda code, given: [["sheet", code], ["part", "answer"], *given.items()],
}
FORMS = {
    "text": lines,
    "windows": lambda *both: lines(*both).replace("\n", "\r\n"),
    "under the label": lambda *both: lines(*both, "{}:\n{}\n"),
    "brackets": lambda *both: lines(*both, "{}) {}"),
    "online text": lambda *both: paragraphs(lines(*both)),
    "reply": lambda *both: lines(*both) + "\nOn 3 March, Ann Lee wrote:\n> 1c: \n> Thanks\n",
    **{f"{n} csv": lambda *both, rows=rows: as_csv(rows(*both)) for n, rows in TABLES.items()},
    **{f"{n} xlsx": lambda *both, rows=rows: as_xlsx(rows(*both)) for n, rows in TABLES.items()},
}


@pytest.mark.parametrize("essay", [ESSAY, "(A) is right. " * 900 + "End."], ids=["awkward", "long"])
@pytest.mark.parametrize("form", FORMS)
def test_a_written_answer_arrives_whole(key, form, essay):
    assert read(key, FORMS[form](key.entries[0].code, answers(essay))) == [answers(essay)]


@pytest.mark.parametrize("after", ["", "\nSo it is low."], ids=["last", "within"])
@pytest.mark.parametrize(
    "line",
    [
        "1b: this is the bias",
        "2a: here too the lowest wins",
        "2c: the same reason holds",
        "student: picks the lowest",
        "Question 1",
        "# of models is two",
        ">5 is rare",
    ],
)
def test_a_line_that_only_looks_like_something_else_stays_in_the_answer(key, line, after):
    given = answers(f"Luck matters.\n{line}{after}")
    (submission,), remarks = read_answers(
        "a.txt", lines(key.entries[0].code, given).encode(), WrittenParts(key)
    )
    assert (submission.given, len(submission.clues), remarks) == (given, 1, [])


def test_a_name_or_a_correction_within_a_written_answer_does_not_cut_it(key):
    essay = "It is luck.\n1a: 6\nName: Ann Lee\nAnd selection."
    (submission,), _ = read_answers("a.txt", f"1a: 5\n1c: {essay}".encode(), WrittenParts(key))
    assert (submission.given["1c"], [*submission.doubts]) == (essay, ["1a"])
    assert [text for _, text in submission.clues] == ["Ann Lee"]


def test_a_student_who_signs_each_written_answer_is_one_student(key):
    text = "1c: Luck.\nName: Ann Lee\n2c: Selection.\nName: Ann Lee\n2a: 7"
    assert [sorted(each) for each in read(key, text)] == [["1c", "2a", "2c"]]


def test_paragraphs_of_online_text_are_one_blank_line_apart(key):
    page = "<p>id: s001</p>\n<p>1c: Luck.</p>\n<p><br></p>\n<p>And selection.</p>"
    assert read(key, page) == [{"1c": "Luck.\n\nAnd selection."}]


@given(st.lists(st.sampled_from([*ESSAY.split("\n"), "2a: 5", "Problem 2", "id: 7"]), max_size=6))
def test_any_indented_lines_belong_to_the_written_answer(key, middle):
    essay = "\n".join(["Luck.", *middle, "# Done"])
    text = f"sheet: {key.entries[0].code}\n1c:\n{indent(essay, '    ')}\n2a: 7\n"
    assert read(key, text) == [{"1c": essay, "2a": "7"}]


@pytest.mark.parametrize("essay", [ESSAY, ""], ids=["answered", "blank"])
def test_the_blank_answer_file_gives_the_answer_without_its_comments(key, essay):
    blank = (key.sheets.path.parents[1] / "students/s001.txt").read_text("utf-8")
    filled = blank.replace("\n1c: ", f"\n1c: {essay}").replace("\n2a: ", "\n2a: 7")
    assert read(key, filled) == [({"1c": essay} if essay else {}) | {"2a": "7"}]


def test_a_markdown_worksheet_gives_the_answer_without_the_next_question(key):
    sheet = (key.sheets.path.parents[1] / "students/s001.md").read_text("utf-8")
    filled = sheet.replace("Answer 1c:\n>\n", "Answer 1c:\n>\n> Luck,\n> and selection.\n")
    (submission,), _ = read_answers("s001.md", filled.encode(), WrittenParts(key))
    assert submission.given == {"1c": "Luck,\nand selection."}


def test_other_ways_of_labelling_still_end_a_written_answer(key):
    text = "Problem 1\nc) It is luck,\nmostly.\nProblem 2\na) 7\n2b: 8, 2c: So it is, 1a: 5\nid: s1"
    expected = {"1c": "It is luck,\nmostly.", "2a": "7", "2b": "8", "2c": "So it is", "1a": "5"}
    assert read(key, text) == [expected]


def test_a_number_that_is_corrected_after_a_written_answer_is_not_lost_in_it(key):
    text = "id: s001\n1a: 5\n1c: It is luck.\n1a: 6\n"
    (submission,), _ = read_answers("a.txt", text.encode(), WrittenParts(key))
    assert (submission.given, [*submission.doubts]) == ({"1a": "6", "1c": "It is luck."}, ["1a"])


def test_files_pasted_together_keep_each_students_words(key):
    first, second = (lines(e.code, {"1c": f"By {e.student.id},\nin full."}) for e in key.entries)
    assert read(key, first + second) == [{"1c": f"By s00{n},\nin full."} for n in (1, 2)]


@pytest.mark.parametrize("essay", [ESSAY, "(A) wins; (B) loses", "part 1: luck; part 2: choice"])
def test_an_essay_in_moodles_download_is_not_split_like_gaps_or_choices(key, essay):
    code = key.entries[0].code
    rows = [["Email address", "Question 1", "Response 1"], ["a@b.org", f"Variant {code}-1c", essay]]
    (attempt,), _ = read_answers("file", as_csv(rows).encode(), WrittenParts(key))
    assert attempt.given == {f"{code}-1c": essay}


def test_a_download_in_which_moodle_cuts_essays_is_told_of(key):
    def remarks(text):
        return read_answers("file", text.encode(), WrittenParts(key))[1]

    question = f"Variant {key.entries[0].code}-1c"
    rows = [["Email address", "Question 1", "Response 1"], ["a@b.org", question, "Since T"]]
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    assert ["HTML table" in each.text for each in remarks(as_csv(rows))] == [True]
    assert not remarks(f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>")
    assert not remarks(as_csv([rows[0], ["a@b.org", question, "-"]]))


def test_on_shuffled_sheets_each_student_has_their_own_written_labels(tmp_path):
    options = {"problems": ["two-equal-normal", "derive-bound"], "students": 6, "seed": "1"}
    made = riskdrill.generate(tmp_path / "exam", written=True, shuffle=True, formats="", **options)
    for sheet in made.key.sheets:
        (label,) = (part.label for part in sheet.parts() if part.kind == "rubric")
        (tmp_path / f"{sheet.file}.txt").write_text(lines(sheet.code, {label: "Luck.\nSurely."}))
    results = riskdrill.grade(tmp_path / "exam", list(tmp_path.glob("*.txt")))
    marks = [mark for script in results.held for mark in script.marks if mark.typed]
    assert [(mark.verdict, mark.typed) for mark in marks] == [("pending", "Luck.\nSurely.")] * 6
    assert {mark.label for mark in marks} == {"1c", "2c"}


def test_an_exam_with_no_written_part_is_read_as_before(tmp_path):
    written = WrittenParts(make_exam(tmp_path, 1, PROBLEMS))
    (submission,), (remark,) = read_answers("a", b"id: s001\n1c: 5\nThanks\n", written)
    assert (submission.given, remark.minor) == ({"1c": "5"}, True)
