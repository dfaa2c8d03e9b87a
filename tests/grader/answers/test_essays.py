"""A written answer arrives whole from every kind of file, and disturbs no other answer."""

import csv
import html
import io
import re
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

import riskdrill
from grader.answers import read_answers
from grader.answers.written_parts import WrittenParts
from tests.support import make_exam, run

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


@pytest.mark.parametrize("label", ["1c", "2c"])
@pytest.mark.parametrize("form", ["typed", "titled", "blank"])
@pytest.mark.parametrize(
    "rest",
    [
        "Problem 2\nshows the same effect.",
        "Problem 1\nshows the same effect.",
        "Problem 2. It is alike:\na) one case\nb) 0.5",
        "-----Original Message-----\nFrom: Tutor\nThe lowest wins.\n\nI agree.",
        "_" * 32 + "\nFrom: the notes\nThe lowest wins.",
        "# of models is two",
        "# Conclusion: it is biased.",
        "\n> The lowest wins.",
        "As the notes say:\n> The lowest wins.",
        "2a is 7\nfor the same reason.",
    ],
)
def test_a_written_answer_is_not_cut_at_a_heading_a_rule_or_a_comment(key, rest, form, label):
    given = answers("Luck.") | {label: f"Luck matters.\n{rest}"}
    text = "# My answers\n" * (form == "titled") + lines(key.entries[0].code, given)
    if form == "blank":
        text = (key.sheets.path.parents[1] / "students/s001.txt").read_text("utf-8")
        for name, typed in given.items():
            text = text.replace(f"\n{name}: ", f"\n{name}: {typed}")
    assert read(key, text) == [given | {label: given[label].replace("_" * 32, "")}]


def test_a_reply_leaves_out_the_earlier_copy_that_outlook_quotes(key):
    earlier = lines(key.entries[0].code, {"1c": "Old words."})
    reply = f"1c: New words.\n\n-----Original Message-----\nFrom: Ann\n{earlier}"
    assert read(key, reply) == [{"1c": "New words."}]


def test_a_written_answer_that_may_go_on_below_outlooks_rule_is_not_cut_unseen(key):
    text = b"1c: Luck.\n-----Original Message-----\n1c: is also about selection."
    _, (remark,) = read_answers("a", text, WrittenParts(key))
    assert "ended at line 2" in remark.text and not remark.minor


def test_a_correction_under_its_label_after_a_written_answer_is_not_lost_unseen(key):
    (submission,), (remark,) = read_answers("a", b"1a: 5\n1c: Luck.\n1a:\n6.5", WrittenParts(key))
    assert (submission.given["1c"], remark.minor) == ("Luck.", False)


def test_the_question_may_be_copied_under_a_heading_that_follows_a_written_answer(key):
    (given,) = read(key, "1c: Luck.\nProblem 2\nTen models are compared.\na) 7\nb) 8")
    assert (given["1c"][:5], given["2a"], given["2b"]) == ("Luck.", "7", "8")


def test_answers_with_no_label_are_not_lost_unseen_in_a_written_answer(key):
    _, (remark,) = read_answers("a", b"1c: Luck.\nProblem 2\n7.25\n8.5", WrittenParts(key))
    assert "problem 2" in remark.text and not remark.minor


def test_filled_blanks_pasted_together_leave_an_unanswered_written_part_blank(key):
    folder = key.sheets.path.parents[1] / "students"
    both = "".join((folder / f"s00{n}.txt").read_text("utf-8") for n in (1, 2))
    assert read(key, both.replace("\n1a: ", "\n1a: 5")) == [{"1a": "5"}] * 2


@pytest.mark.parametrize("style", ["number", "choice"])
def test_a_copy_of_our_solutions_or_key_is_nobodys_work(tmp_path, style):
    exam, options = tmp_path / "exam", {"problems": PROBLEMS, "layout": {"marking_key": True}}
    riskdrill.generate(exam, students=1, formats="md,tex", style=style, **options)
    names = ("solutions/s001.*", "marking-key-01.*", "key.jsonl")
    texts = [path.read_text("utf-8") for name in names for path in exam.glob(f"instructor/{name}")]
    assert len(texts) == 5
    for text in (*texts, run("key", exam).stdout, run("key", exam, "--json").stdout):
        (tmp_path / "s001.txt").write_text(text, "utf-8", newline="\r\n")
        results = riskdrill.grade(exam, tmp_path / "s001.txt")
        assert not any(script.is_answered for script in results.scripts)
        assert "own solutions" in results.review[0].evidence


@pytest.mark.parametrize("essay", ["", "Luck."])
@pytest.mark.parametrize("deleted", [r"2a: .*", r"2[a-c]: .*", r"# (Your answer|Answer in).*"])
def test_the_blanks_comments_are_no_answer_when_some_of_its_lines_are_deleted(key, deleted, essay):
    blank = (key.sheets.path.parents[1] / "students/s001.txt").read_text("utf-8")
    text = re.sub(f"\n{deleted}", "", blank.replace("\n1a: ", "\n1a: 5"))
    (given,) = read(key, text.replace("\n1c: ", f"\n1c: {essay}"))
    assert given == {"1a": "5"} | ({"1c": essay} if essay else {})


def test_a_skipped_problems_bare_heading_after_a_written_answer_is_no_doubt(tmp_path):
    options = {"problems": [*PROBLEMS, "two-discrete"], "students": 1, "formats": ""}
    key = riskdrill.generate(tmp_path, written=True, **options).key
    given = read(key, "1c: Luck.\n\nProblem 2\n\nProblem 3\n3a: 5")
    assert given == [{"1c": "Luck.", "3a": "5"}]


@pytest.mark.parametrize("heading", ["student: s00{}", "Name: Ann Lee{0}\nID: s00{0}"])
def test_a_written_answer_ends_where_the_next_student_of_a_pasted_list_starts(key, heading):
    text = f"{heading.format(1)}\n1a: 5\n1c: Luck.\n\n{heading.format(2)}\n1b: 6\n1c: Chance."
    assert read(key, text) == [{"1a": "5", "1c": "Luck."}, {"1b": "6", "1c": "Chance."}]


def test_a_student_may_call_their_own_file_solutions(key):
    assert read(key, "# Homework 1 (solutions)\n1a: 5") == [{"1a": "5"}]


def test_a_name_or_a_correction_within_a_written_answer_does_not_cut_it(key):
    essay = "It is luck.\n1a: 6\nName: Ann Lee\nAnd selection."
    (submission,), _ = read_answers("a.txt", f"1a: 5\n1c: {essay}".encode(), WrittenParts(key))
    assert (submission.given["1c"], [*submission.doubts]) == (essay, ["1a"])
    assert [text for _, text in submission.clues] == ["Ann Lee"]


@pytest.mark.parametrize("line", ["2a: 5", "2a: it is like this", "2b)"])
def test_an_earlier_label_within_the_last_written_answer_does_not_cut_it(key, line):
    given = answers("Luck.") | {"2c": f"Luck matters.\n{line}\nSo it is low."}
    text = lines(key.entries[0].code, given)
    (submission,), _ = read_answers("a.txt", text.encode(), WrittenParts(key))
    assert (submission.given["1c"], submission.given["2c"]) == ("Luck.", given["2c"])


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


def moodle_downloads(tmp_path, in_csv="Since a", in_html="Since a&lt;b, it wins"):
    """An exam, and one attempt as Moodle's CSV and HTML downloads give it."""
    options = {"problems": PROBLEMS, "written": True, "students": 1, "formats": ""}
    code = riskdrill.generate(tmp_path / "exam", **options).key.entries[0].code
    heading = ["Email address", "Completed", "Question 1", "Response 1"]
    attempt = ["a@b.org", "3 March 2026  9:05 AM", f"Variant {code}-1c"]
    (tmp_path / "cut.csv").write_text(as_csv([heading, [*attempt, in_csv]]))
    rows = (heading, [*attempt, in_html])
    cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    (tmp_path / "whole.html").write_text(f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>")
    return tmp_path / "exam"


@pytest.mark.parametrize(
    ("decisions", "is_held"),
    [
        ("tick a@b.org 1c 1", True),
        ("tick a@b.org 1c 1 2 3", False),
        ("tick a@b.org 1c 1\nnoted cut.csv", False),
    ],
)
def test_an_essay_that_moodle_may_have_cut_is_held_even_once_marked(tmp_path, decisions, is_held):
    exam = moodle_downloads(tmp_path)
    assert riskdrill.grade(exam, tmp_path / "cut.csv").held[0].marks[0].verdict == "pending"
    (exam / "instructor/decisions.txt").write_text(decisions)
    results = riskdrill.grade(exam, [])
    assert bool(results.held) == is_held
    assert ["HTML table" in doubt.evidence for doubt in results.review] == [True] * is_held


@pytest.mark.parametrize("runs", ["cut.csv;whole.html", "whole.html;cut.csv", "cut.csv whole.html"])
def test_moodles_whole_download_of_an_essay_replaces_the_cut_one(tmp_path, runs):
    exam = moodle_downloads(tmp_path)
    for names in runs.split(";"):
        results = riskdrill.grade(exam, [tmp_path / name for name in names.split()])
    assert results.held[0].marks[0].typed == "Since a<b, it wins"
    assert [doubt.kind for doubt in results.review] == ["pending"]


@pytest.mark.parametrize("files", [("cut.csv", "whole.html"), ("whole.html", "cut.csv")])
def test_ticks_stand_when_the_other_download_only_spaces_an_essay_differently(tmp_path, files):
    exam = moodle_downloads(
        tmp_path, "It is luck.      So it is low.", "It is luck.\n\nSo it is low."
    )
    riskdrill.grade(exam, tmp_path / files[0])
    (exam / "instructor/decisions.txt").write_text("tick a@b.org 1c 1")
    results = riskdrill.grade(exam, tmp_path / files[1])
    assert ([script.score for script in results.ready], results.review) == ([1], ())


def test_moodles_html_download_keeps_an_essays_lines(tmp_path):
    exam = moodle_downloads(tmp_path, in_html="x = 1\n2x = 2\n\nSo it is low.")
    (script,) = riskdrill.grade(exam, tmp_path / "whole.html").held
    assert script.marks[0].typed == "x = 1\n2x = 2\n\nSo it is low."


def test_an_essay_that_moodle_cut_to_nothing_is_not_taken_for_blank(tmp_path):
    exam = moodle_downloads(tmp_path, "", "&lt;5% of them")
    assert riskdrill.grade(exam, tmp_path / "cut.csv").held[0].marks[0].verdict == "pending"
    assert riskdrill.grade(exam, tmp_path / "whole.html").held[0].marks[0].typed == "<5% of them"


def test_ticks_stand_when_a_second_html_download_only_spaces_an_essay_differently(tmp_path):
    exam = moodle_downloads(tmp_path, in_html="It is luck. So it is low.")
    page = tmp_path / "whole.html"
    riskdrill.grade(exam, page)
    (exam / "instructor/decisions.txt").write_text("tick a@b.org 1c 1")
    page.write_text(page.read_text().replace("luck. ", "luck.\n"))
    results = riskdrill.grade(exam, page)
    assert ([script.score for script in results.ready], results.review) == ([1], ())


def test_ticks_on_an_essay_that_was_cut_lapse_with_the_whole_download(tmp_path):
    exam = moodle_downloads(tmp_path)
    riskdrill.grade(exam, tmp_path / "cut.csv")
    (exam / "instructor/decisions.txt").write_text("tick a@b.org 1c 1")
    results = riskdrill.grade(exam, tmp_path / "whole.html")
    assert [doubt.kind for doubt in results.review] == ["pending", "lapsed"]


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


def test_quotation_marks_in_an_html_download_never_join_two_students_rows(key):
    essays = ['"Luck, they say', 'It is "luck', 'or chance"', '"Luck"']
    question = f"Variant {key.entries[0].code}-1c"
    rows = [["Email address", "Question 1", "Response 1"]]
    for order in (essays, essays[::2]):
        attempts = [[f"s{n}@b.org", question, essay] for n, essay in enumerate(order)]
        cells = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows + attempts)
        found = read(key, f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>")
        assert [text for each in found for text in each.values()] == order
