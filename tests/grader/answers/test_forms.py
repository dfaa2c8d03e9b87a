"""Every form of answer file gives the same answers."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.answers import read_answers
from problems.errors import UserError
from tests.grader.classroom import DATA, table, workbook

ANSWERS = {"1a": "94.358", "1b": "-7/27", "2a": "C"}
TYPED = list(ANSWERS.values())
WIDE = [["student", *ANSWERS], ["s1", *TYPED]]
LONG = [["s1", label, typed] for label, typed in ANSWERS.items()]
FORMS = {
    "text": "student: s1\n1a: 94.358\n1b: -7/27\n2a: C\n",
    "windows text": "Student: s1\r\n1a: 94.358\r\n1b: -7/27\r\n2a: C".encode("utf-16"),
    "other labels": "ID = s1\nQ1A = 94.358\n1(b) -7/27\nQuestion 2 (a): C",
    "bare labels": "id\ts1\n1a) 94.358\n1b -7/27\n2a. C",
    "full width": "student：s1\n１ａ：94.358\n1b：-7/27\n2a：C",
    "comments": "# The marketplace. Week 3\nstudent: s1\n1a: 94.358\n1b: -7/27\n2a: C\n",
    "markdown": "# Mine\n**student:** s1\n\n- 1a: 94.358  # sure\n- **1b:** -7/27\n* 2a: C\n---\n",
    "answers below": "student: s1\n1a:\n94.358\n1b:\n\n  -7/27\n2a:\nC\n",
    "by problem": "student: s1\nProblem 1\n(a) 94.358\nb) -7/27\n\nProblem 2:\na: C\n",
    "letters alone": "student: s1\n1a) 94.358\n b) -7/27\n2a:\nC\n",
    "dashes": "student: s1\n1a - 94.358\n1b – -7/27\n2a- C",
    "adorned": "- ID: s1\nAnswer 1a: __ 94.358 __\nQuestion 1b: **-7/27**\n2a: C\n2b: \\_\\_",
    "Canvas's page": "<html><title>Worksheet 2: Al</title><h1>Worksheet 2: Al</h1><p>id: s1</p>"
    '<p>1a: 94.358</p><p>1b: <img src="x" data-equation-content="-7/27"></p><p>2a: C</p>',
    "loose minus": "student: s1\n1a: 94.358\n1b: - 7/27\n2a: C",
    "one line": "student: s1\n1a: 94.358, 1b: -7/27 2a: C",
    "online text": "<p>student:&nbsp;s1<br>1a: <b>94</b>.358</p><div>1b: <s>3</s>-7/27</div>2a: C",
    "online table": "<table><tr><td><p>student</p></td><td>s1</td></tr>"
    + "".join(f"<tr><td>{k}</td><td><p>{v}</p></td></tr>" for k, v in ANSWERS.items()),
    "indented page": "<p>id: s1</p><table><tr>\n<th>Part</th>\n<th>Notes</th>\n<th>Answer</th>"
    + "".join(f"<tr>\n<td>{k}</td>\n<td>1</td>\n<td>{v}</td>\n</tr>\n" for k, v in ANSWERS.items()),
    "csv": table(WIDE),
    "semicolons": b"sep=;\n" + table(WIDE, ";"),
    "tabs": table(WIDE, "\t", "utf-16"),
    "padded": "Quiz 1, autumn,,\n,,,\n STUDENT , Q1a , 1(B), 2 a ,\n,,,\n s1 , 94.358, -7/27 ,C,\n",
    "reordered": "2a,1b,Student ID,1a\nC,-7/27,s1,94.358\n",
    "as R writes it": '"","student","X1a","X1b","X2a","X2b"\n"1","s1",94.358,"-7/27","C",NA',
    "unknown heading": "Kennung,1a,1b,2a\ns1,94.358,-7/27,C\n",
    "with working": "student,1a working,1a,1b,2a\ns1,100-5.642,94.358,-7/27,C\n",
    "across": table(zip(*WIDE, ["s2", "", "", ""], strict=True)),
    "long": table([["Student", "Question", "Response"], *LONG]),
    "long, unheaded": table(LONG),
    "long, merged": "student,problem,part,answer\ns1,1,a,94.358\n,1,b,-7/27\n,2,a,C\n",
    "own csv": table([["student", "s1"], *ANSWERS.items()]),
    "own workbook": workbook([["student:", "s1"], [], ["Part", "Answer"], *ANSWERS.items()]),
    "lines in a workbook": workbook(
        [["student: s1"], *([f"{k}: {v}"] for k, v in ANSWERS.items())]
    ),
    "workbook": workbook([["Read me"]], [["student", *ANSWERS], ["s1", 94.358, "-7/27", "C"]]),
    "Google Forms": table(
        [
            [
                *(
                    "Timestamp",
                    "Score",
                    "What is your student ID?",
                    "1a. Find\nE[min]",
                    "1a [Score]",
                ),
                *("1(b) The gap, with its sign", "2a: Which?"),
            ],
            ["1/2/2026 9:00:00", "0 / 3", "s1", "94.358", "0.00 / 1", "-7/27", "C"],
        ]
    ),
    "Microsoft Forms": workbook(
        [
            [
                *(
                    "ID",
                    "Start time",
                    "Completion time",
                    "Email",
                    "Name",
                    "Total points",
                    "Student ID",
                ),
                *("1a Find it", "Points - 1a Find it", "Feedback - 1a Find it", "1b\xa0Gap", "2a"),
            ],
            [1, "", "", "anonymous", "", 0, "s1", "94.358", 0, "Good", "-7/27", "C"],
        ]
    ),
}


def read(content, name="answers"):
    return read_answers(name, content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_answers(form):
    (submission,), remarks = read(FORMS[form])
    assert submission.given == ANSWERS
    assert [text for role, text in submission.clues if role != "file"] == ["s1"]
    assert all(remark.minor for remark in remarks)


@pytest.mark.parametrize("ids", [("P01", "P02", "P03"), ("x1", "x2", "x3"), ("101", "102", "103")])
@pytest.mark.parametrize("form", ["named", "across", "long"])
def test_ids_that_look_like_labels_do_not_turn_a_table_round(form, ids):
    rows = {
        "named": [["student", "name", *ANSWERS], *([each, "Al", *TYPED] for each in ids)],
        "across": zip(WIDE[0], *([each, *TYPED] for each in ids), strict=True),
        "long": [["id", "part", "answer"], *([each, *row[1:]] for each in ids for row in LONG)],
    }
    submissions, _ = read(table(rows[form]))
    assert {each.clues[0][1]: each.given for each in submissions} == dict.fromkeys(ids, ANSWERS)


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("student,Q1,Q2,Q3\n1A,5,6,7\n12b,5,6,7", ["1A", "12b"]),
        ("id: s1\nname,Ann,Lee\n1a,5\n1b,6", ["s1"]),
        ("student,Ann,22B-014,7b\n1a,5,6,7\n1b,5,6,7", ["Ann", "22B-014", "7b"]),
        ("student,1001,998,997,996\n2a,5,6,7,8\n2b,5,6,7,8", ["1001", "998", "997", "996"]),
        ("student,101,102,103\n2a,5,6,7\n2b,5,6,7", ["101", "102", "103"]),
        ("student,101,102,103A\n1a,5,6,7\n1b,5,6,7", ["101", "102", "103A"]),
        ("student,101İ,102\n1a,5,6\n1b,5,6".encode(), ["101İ", "102"]),
        ("Quiz 1\nid,s1,s2\nname,Al,Bo\nemail,a@b,b@b\nsheet,A,B\n1a,5,6\n1b,7,8", ["s1", "s2"]),
    ],
)
def test_students_are_found_on_whichever_edge_they_stand(content, ids):
    assert [each.clues[0][1] for each in read(content)[0]] == ids


@pytest.mark.parametrize(
    ("html", "typed"),
    [
        ("5×10<sup>-3</sup>", "5×10^(-3)"),
        ("log<sub>2</sub>8", "log_2 8"),
        ("1<sup>7</sup>&frasl;<sub>9</sub>", "1 7⁄9"),
        ("<math><mfrac><mn>16</mn><mn>9</mn></mfrac></math>", "[an equation]"),
        ('<img src="photo.png">', "[a picture]"),
    ],
)
def test_what_is_set_in_two_dimensions_online_is_neither_flattened_nor_lost(html, typed):
    (submission,), _ = read(f"<p>1a: {html}</p>")
    assert submission.given == {"1a": typed}


def test_answers_may_be_typed_into_the_markdown_worksheet():
    sheet = "> Answer 1a: \\_5\\_\\_\n\n**(b)** Find the optimism.\n\n> Answer 1b: 6\\_\n"
    (submission,), _ = read(sheet)
    assert (submission.given, submission.doubts) == ({"1a": "5", "1b": "6"}, {})


def test_a_choice_below_its_label_is_not_another_part():
    (submission,), _ = read("Problem 2\n2a:\nC) 5.642\n")
    assert submission.given == {"2a": "C) 5.642"}


def test_a_decimal_comma_survives_in_a_students_own_csv():
    (submission,), _ = read("sheet,K7QF2M,\n1a,94,358\n1b,5,\n")
    assert submission.given == {"1a": "94,358", "1b": "5"}


@pytest.mark.parametrize("start", ["1a) ", "1A = ", "- Q1a: ", "Problem 1\n(a) "])
@pytest.mark.parametrize("typed", ["5,5", "5, 6", "A; C", "max(1,2)"])
def test_a_separator_within_an_answer_survives_after_any_kind_of_label(start, typed):
    (submission,), _ = read(f"id: s1\n{start}{typed}\n")
    assert submission.given == {"1a": typed}


def test_files_and_tables_pasted_together_stay_apart():
    texts, _ = read("student: s1\n1a: 1\nstudent: s2\n1a: 2\n")
    tables, _ = read("student,1a,1b\ns1,1,\nstudent,1b,1a\ns2,,2\n")
    for submissions in (texts, tables):
        assert [(s.clues[0][1], s.given) for s in submissions] == [
            ("s1", {"1a": "1"}),
            ("s2", {"1a": "2"}),
        ]


def test_a_long_tables_row_with_no_student_is_not_given_to_the_one_above_on_a_guess():
    rows = "s1,1a,1\n,1b,2\n,1a,3\n,2a,4\ns2,1a,5\ns2,1b,6\n,2b,7\n"
    submissions, _ = read("student,part,answer\n" + rows)
    assert [(len(each.clues), "".join(each.given.values())) for each in submissions] == [
        (1, "12"),
        (0, "347"),
        (1, "56"),
    ]


def test_a_sheet_code_is_known_by_sight_under_any_heading(room):
    rows = [["Timestamp", "Top right?", "1a. Find it"], ["", room.sheets["00251"].code, "5"]]
    assert [script.student.id for script in room.grade({"a.csv": rows}).scripts] == ["00251"]


@pytest.mark.parametrize(
    "content",
    [
        "1a: 1\n1a: 2\n",
        "1a - 5\n",
        "student,1a,1A\ns1,1,2\n",
        "student,part,answer\ns1,1a,94,358\n",
        "student,part,answer,comment\ns1,1a,94,358\n",
        "1a: " + "9" * 200_000,
        "student,1a\ns1," + "9" * 200_000,
    ],
    ids=lambda content: content[:40],
)
def test_an_answer_that_could_be_two_things_is_doubted(content):
    (submission,), _ = read(content)
    assert list(submission.doubts) == ["1a"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("1a: 1\nthe second is 5\n", "line 2 ('the second is 5')"),
        ("1a: 1\n# 1b: 5\n", "line 2"),
        ("sheet: K7QF2M\n# Give 3 decimal places. 94.358\n1a: \n", "line 2"),
        ("student,1a,lb\ns1,1,2\n", "column 'lb'"),
        ("student,1a\ns1,1,see me\n", "'see me' in row 2"),
        ("s0,1,2\nstudent,1a,1b\ns1,1,2\n", "above the headings: row 1"),
        (workbook(WIDE, [["more", 1]]), "worksheet 'Sheet2'"),
    ],
    ids=lambda value: ascii(value[:25]),
)
def test_whatever_is_not_read_is_remarked_on(content, said):
    _, (remark,) = read(content)
    assert said in remark.text


@pytest.mark.parametrize("content", ["", "Dear teacher,\nsorry", "{}", "{\\rtf1 1a: 5}", b"\0\1\2"])
def test_a_file_without_answers_is_refused(content):
    with pytest.raises(UserError):
        read(content)


@pytest.mark.parametrize("name", ["default", "full"])
def test_responses_without_variant_codes_name_the_option_to_turn_on(name):
    submissions, (remark,) = read((DATA / "moodle" / f"4.5-responses-{name}.csv").read_bytes())
    assert not submissions
    assert "tick 'question text'" in remark.text


WORDS = ["student", "sheet", "part", "answer", "Timestamp", "Question 1", "Response 1", "1a", "2"]
MARKS = [*',,,;\t\n\n\n:"# -\0', "K7QF2M-1", "part 1:", "<p>", "<td>", "<![", "²", "٣", "s1"]


@given(st.lists(st.sampled_from(WORDS + MARKS)).map("".join) | st.binary())
def test_any_file_is_read_or_refused_with_a_message(content):
    with suppress(UserError):
        submissions, _ = read(content)
        assert all(submission.given for submission in submissions)
