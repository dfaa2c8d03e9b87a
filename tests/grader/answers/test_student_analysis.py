"""Canvas's Student Analysis, laid out as its source does, from the questions that we export."""

import csv
from pathlib import Path

import pytest

import riskdrill
from grader.answers import read_answers
from problems.sheet import Student
from tests.templates.lms import trials
from tests.templates.lms.readers import read

ANN = Student("00417", "Ann Lee", details={"canvas id": "71", "id number": "00417"})
BO = Student("00418", "Bo Ray", details={"canvas id": "72", "id number": "00418"})


@pytest.fixture
def quiz(tmp_path):
    return trials.Trial(tmp_path, [ANN, BO], problems=[trials.EVERY_KIND, trials.WRITTEN])


def right_answer(part, question):
    if part.kind == "number":
        return f"{part.answer:.{part.places}f}"
    if part.kind == "rubric":
        return "(A) is half, (B) is too"
    gap = question.gaps[0]
    if gap.kind == "letters":
        return part.answer
    texts = (trials.visible(text) for text, share, _ in gap.rows if share > 0)
    return ",".join(text.replace(",", "\\,") for text in texts)


def download(quiz, layout, changes=()):
    """Ann drew each part from the two sheets in turn, and answered rightly but for `changes`."""
    questions, heading, cells = read(quiz, "canvas"), [], []
    for index, sheet in enumerate(quiz.key.sheets):
        for turn, part in enumerate(sheet.parts()):
            question = questions[f"{sheet.code}-{part.label}"]
            text, number = trials.visible(question.text), len(heading) + 100
            answer = dict(changes).get(part.label, str)(right_answer(part, question))
            own = [answer, "0.0"] if turn % 2 == index else ["", ""]
            if layout == "new":
                heading += ["ItemID", "ItemType", text, "EarnedPoints", "Status"]
                cells += [number, "item", *own, ""]
            else:
                heading += [f"{number}: {text}", part.points]
                cells += own
    first = {
        "classic": "name,id,sis_id,section,section_id,section_sis_id,submitted",
        "german": "Name,ID,SIS-ID,Abschnitt,Abschnitts-ID,Abschnitts-SIS-ID,abgegeben",
        "new": "Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted",
    }[layout].split(",")
    who = ["Ann Lee", 71, "00417", "Stats", 5, "", "2026-10-01 10:00:00 UTC"]
    path = Path(quiz.folder, "Quiz Student Analysis Report.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*first, *heading, "score"], [*who, *cells, 0]])
    return path


@pytest.mark.parametrize("layout", ["classic", "german", "new"])
def test_every_kind_of_part_is_marked_against_the_variant_that_was_drawn(quiz, layout):
    results = riskdrill.grade(quiz.folder, download(quiz, layout))
    (script,) = results.scripts
    assert (script.student.id, script.score, script.max) == ("00417", 9.75, 12.75)
    (essay,) = (mark for mark in script.marks if mark.verdict != "correct")
    assert (essay.label, essay.verdict, essay.typed) == ("2b", "pending", "(A) is half, (B) is too")
    assert [doubt.kind for doubt in results.review] == ["pending"]


def test_a_blank_counts_in_the_maximum_and_a_decimal_comma_is_read(quiz):
    changes = {"1a": lambda text: text.replace(".", ","), "1b": lambda _: "", "2b": lambda _: ""}
    (script,) = riskdrill.grade(quiz.folder, download(quiz, "classic", changes)).ready
    assert (script.score, script.max) == (8.75, 12.75)


def test_a_quiz_of_other_questions_is_named_for_what_it_is():
    table = b"name,id,section,submitted,101: What is 2+2?,1.0,score\nAl,7,A,,4,1.0,1.0\n"
    submissions, (remark,) = read_answers("analysis.csv", table)
    assert submissions == []
    assert "no question in it has a variant code" in remark.text
