import csv
import shutil
from zipfile import ZipFile

import pytest

import riskdrill
from tests.support import run
from tests.templates.homework.moodle import EMAILS, delivered, homework, renumbered

# As Moodle's download spells them, by participant number.
NAMES = {5: "Ann Lee", 3: "Ann Lee", 4: "José Núñez-Øster", 2: "Bo b ONeil", 1: "伟 王"}
SCORES = {5: "2", 3: "1", 4: "2", 2: "0", 1: "1"}


@pytest.fixture
def exam(tmp_path):
    homework(tmp_path / "hw")
    return tmp_path / "hw"


def answers(exam, email, right):
    """That student's answer file, with so many parts right and the rest wrong."""
    (sheet,) = (
        s for s in riskdrill.generate(exam, formats="md").key.sheets if email in s.student.id
    )
    values = [f"{p.answer:.3f}" if n < right else "-7777" for n, p in enumerate(sheet.parts())]
    return f"sheet: {sheet.code}\n1a: {values[0]}\n1b: {values[1]}\n"


def zipped(exam, files):
    path = exam.parent / "download.zip"
    with ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def moodle_download(exam, renumber=lambda number: number, sheets=()):
    """`sheets` gives whose sheet a participant handed in, where it is not their own."""
    files = {
        f"{name}_{renumber(number)}_assignsubmission_file/answers.txt": answers(
            exam, EMAILS[dict(sheets).get(number, number)], int(SCORES[number])
        )
        for number, name in NAMES.items()
    }
    return zipped(exam, files)


def returned(exam):
    """Each participant's grade, and their feedback page."""
    results = exam / "instructor/results"
    with (results / "moodle-worksheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert all("Last modified (grade)" in row and "Feedback comments" not in row for row in rows)
    grades = {int(row["Identifier"].removeprefix("Participant ")): row["Grade"] for row in rows}
    files = delivered(results / "moodle-feedback.zip")
    return grades, {number: own["feedback.html"].decode() for number, own in files.items()}


def assert_each_has_their_own(exam, offset=0):
    grades, pages = returned(exam)
    assert grades == {number + offset: score for number, score in SCORES.items()}
    for number in EMAILS:
        assert [e for e in EMAILS.values() if e in pages[number + offset]] == [EMAILS[number]]


def test_each_participant_gets_their_own_page_and_grade_though_two_share_a_name(exam):
    printed = run("grade", exam, moodle_download(exam)).stdout
    assert_each_has_their_own(exam)
    assert "moodle-worksheet.csv" in printed
    assert "was 21 in its worksheet" in printed


def test_a_held_student_gets_nothing_until_released(exam):
    download = moodle_download(exam)
    with ZipFile(download, "a") as archive:
        other = answers(exam, EMAILS[4], 0)
        archive.writestr("José Núñez-Øster_4_assignsubmission_file/other.txt", other)
    assert [script.student.id for script in riskdrill.grade(exam, download).held] == [EMAILS[4]]
    assert [set(each) for each in returned(exam)] == [{1, 2, 3, 5}] * 2
    (exam / "instructor/decisions.txt").write_text("release all\n")
    riskdrill.grade(exam)
    assert [set(each) for each in returned(exam)] == [{1, 2, 3, 4, 5}] * 2


@pytest.mark.parametrize("renumber", [lambda n: n + 10, lambda n: n % 5 + 1], ids=["new", "reused"])
def test_another_assignments_numbers_are_noticed_and_nothing_is_addressed_by_them(exam, renumber):
    results = riskdrill.grade(exam, moodle_download(exam, renumber))
    assert "other-assignment" in [doubt.kind for doubt in results.review]
    assert returned(exam) == ({}, {})


def test_the_right_worksheet_settles_which_assignment_it_is(exam):
    riskdrill.grade(exam, moodle_download(exam, lambda number: number + 10))
    riskdrill.generate(exam, roster=renumbered(exam.parent, 10), formats="md")
    assert riskdrill.grade(exam).review == ()
    assert_each_has_their_own(exam, 10)


def test_one_student_who_used_another_assignment_is_graded_in_the_rosters(exam):
    results = riskdrill.grade(exam, moodle_download(exam, lambda n: 44 if n == 4 else n))
    assert_each_has_their_own(exam)
    assert any(EMAILS[4] in note and "another Moodle" in note for note in results.notes)


def test_grading_the_whole_folder_reads_none_of_the_zips_or_tables_back(exam):
    riskdrill.grade(exam, moodle_download(exam), upload_limit=0.0001)
    results = riskdrill.grade(exam, exam)
    assert (results.review, results.changes) == ((), ())
    assert_each_has_their_own(exam)
    assert not list(exam.rglob("moodle-feedback-*"))


@pytest.fixture
def plain_class(tmp_path):
    roster = tmp_path / "class.csv"
    people = ("Ann Lee", "Bo Lee", "Cy Young")
    roster.write_text("name,email\n" + "".join(f"{n},{n[:2].lower()}@x.org\n" for n in people))
    homework(tmp_path / "hw", roster=roster)
    return tmp_path / "hw"


def members(exam, name):
    with ZipFile(exam / "instructor/results" / name) as archive:
        return {member: archive.read(member).decode("utf-8-sig") for member in archive.namelist()}


def test_canvas_gets_text_under_the_ids_of_each_upload_and_none_for_typed_text(plain_class):
    files = {
        "leeann_71_9001_answers.txt": answers(plain_class, "an@", 2),
        "leebo_LATE_72_9002_my_1_answers.txt": answers(plain_class, "bo@", 1),
        "youngcy_73_text.html": f"<html><pre>{answers(plain_class, 'cy@', 1)}</pre></html>",
    }
    results = riskdrill.grade(plain_class, zipped(plain_class, files))
    ann, bo = members(plain_class, "canvas-feedback.zip").items()
    assert (ann[0], bo[0]) == ("leeann_71_9001_feedback.txt", "leebo_LATE_72_9002_feedback.txt")
    assert "Feedback for Ann Lee: 2 of 2 points" in ann[1]
    assert "You wrote: -7777" in bo[1]
    assert any("no file of their own in Canvas: cy@x.org" in note for note in results.notes)


def test_brightspace_gets_each_page_in_the_folder_of_its_download(plain_class):
    folder = "501-77 - Ann Lee - Oct 1, 2026 1005 AM"
    riskdrill.grade(
        plain_class, zipped(plain_class, {f"{folder}/a.txt": answers(plain_class, "an@", 2)})
    )
    ((name, page),) = members(plain_class, "brightspace-feedback.zip").items()
    assert name == f"{folder}/feedback.html"
    assert "an@x.org" in page
    table = (plain_class / "instructor/results/mail-merge.csv").read_text().splitlines()
    assert table[1:] == ["an@x.org,Ann Lee,an@x.org,feedback/an@x.org.html"]


def test_a_held_student_is_left_out_of_the_mail_merge(plain_class):
    unreadable = answers(plain_class, "bo@", 1).replace("-7777", "dunno")
    files = {"a.txt": answers(plain_class, "an@", 2), "b.txt": unreadable}
    results = riskdrill.grade(plain_class, zipped(plain_class, files))
    assert [script.student.id for script in results.held] == ["bo@x.org"]
    table = (plain_class / "instructor/results/mail-merge.csv").read_text().splitlines()
    assert [row.split(",")[0] for row in table[1:]] == ["an@x.org"]


def test_an_earlier_mail_merge_goes_once_its_only_student_is_held(plain_class):
    table = plain_class / "instructor/results/mail-merge.csv"
    riskdrill.grade(plain_class, zipped(plain_class, {"a.txt": answers(plain_class, "an@", 2)}))
    assert table.exists()
    unreadable = answers(plain_class, "an@", 1).replace("-7777", "dunno")
    assert riskdrill.grade(plain_class, zipped(plain_class, {"a.txt": unreadable})).held
    assert not table.exists()


def test_without_a_worksheet_the_downloads_numbers_serve_but_never_a_classmates(plain_class):
    files = {
        "Bo Lee_8_assignsubmission_file/for-ann.txt": answers(plain_class, "an@", 2),
        "Cy Young_9_assignsubmission_file/a.txt": answers(plain_class, "cy@", 1),
    }
    riskdrill.grade(plain_class, zipped(plain_class, files))
    line = 'place "download.zip/Bo Lee_8_assignsubmission_file" an@x.org\n'
    (plain_class / "instructor/decisions.txt").write_text(line)
    ready = riskdrill.grade(plain_class).ready
    assert {script.student.id for script in ready} == {"an@x.org", "cy@x.org"}
    assert returned(plain_class)[0] == {9: "1"}


def test_namesakes_on_shared_versions_get_their_own_grades(tmp_path):
    exam = tmp_path / "hw"
    first, second = homework(exam, versions=2).key.sheets
    files = {
        f"Ann Lee_{number}_assignsubmission_file/a.txt": f"sheet: {sheet.code}\n1a: {typed}\n"
        for number, sheet, typed in ((5, first, next(first.parts()).answer), (3, second, -7777))
    }
    riskdrill.grade(exam, zipped(exam, files))
    grades, pages = returned(exam)
    assert grades == {5: "1", 3: "0"}
    assert EMAILS[5] in pages[5]


def test_an_answer_page_that_is_handed_in_replaces_no_answer(exam):
    riskdrill.export(exam, "html")
    riskdrill.grade(exam, moodle_download(exam))
    page = (exam / f"students/{EMAILS[3]}.html").read_bytes()
    results = riskdrill.grade(exam, zipped(exam, {"Ann Lee_3_assignsubmission_file/a.html": page}))
    assert [(each.student.id, each.score) for each in results.held] == [(EMAILS[3], 1)]
    assert ["not an answer file" in each.reason for each in results.review] == [True]


def test_feedback_that_is_handed_in_under_the_answer_files_name_replaces_no_answer(plain_class):
    name = "leeann_71_9001_answers.txt"
    riskdrill.grade(plain_class, zipped(plain_class, {name: answers(plain_class, "an@", 2)}))
    (feedback,) = members(plain_class, "canvas-feedback.zip").values()
    results = riskdrill.grade(
        plain_class, zipped(plain_class, {name.replace("1_a", "2_a"): feedback})
    )
    assert [(each.score, each.held) for each in results.scripts] == [(2, False)]


def test_zips_for_an_lms_and_a_terms_files_are_no_hand_ins_wherever_they_lie(exam):
    riskdrill.grade(exam, moodle_download(exam))
    desk = exam.parent / "desk"
    riskdrill.gradebook(exam, desk / "term")
    for name in ("moodle-sheets.zip", "results/moodle-feedback.zip"):
        shutil.copy(exam / "instructor" / name, desk)
    results = riskdrill.grade(exam, desk)
    assert (len(results.ready), results.review) == (5, ())


def test_a_term_never_gives_an_lms_a_participant_number_for_an_id(exam):
    roster, hidden = exam.parent / "anonymous.csv", exam.parent / "anonymous"
    roster.write_text("Identifier,Status\n" + "".join(f"Participant {n},-\n" for n in EMAILS))
    homework(hidden, roster)
    homework(hidden)
    riskdrill.grade(hidden, zipped(hidden, {"a.txt": answers(hidden, "Participant 5", 2)}))
    riskdrill.grade(exam, moodle_download(exam))
    riskdrill.gradebook([hidden, exam], exam.parent / "term")
    tables = "".join(path.read_text("utf-8") for path in exam.parent.glob("term/*.csv"))
    assert f"{EMAILS[5]},100" in tables
    assert "Participant" not in tables
