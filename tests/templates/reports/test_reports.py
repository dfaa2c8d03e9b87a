import pytest
from lxml import html
from msgspec.structs import replace

from grader.results import Asked, Results
from grader.review.doubts.records import Doubt, Kind, Option
from grader.statistics.lookalikes import lookalikes
from grader.statistics.right_answers import right_answers as sheet_answers
from problems.runtime.workers import Workers
from problems.sheet import Student
from templates.reports import write_reports
from templates.summary import summary
from tests.browser import serious_faults
from tests.grader.classroom import Room
from tests.simulated import copied_script, honest_class, right_answers, script
from tests.support import make_exam

SEED = "a-secret-seed"
TAG = '<script>alert("$x$")</script>'
STUDENTS = [Student(f"id{n:02}", f"Name{n:02} {TAG}") for n in range(12)]


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return make_exam(tmp_path_factory.mktemp("exam"), STUDENTS, seed=SEED, title=TAG)


def write(key, folder, scripts, missing=(), review=(), workers=1):
    alike = lookalikes([sheet_answers(sheet.problems) for sheet in key.sheets], scripts)
    with Workers(workers) as pool:
        write_reports(key, Results(tuple(scripts), missing, review, lookalikes=alike), folder, pool)
    return html.parse(folder / "report.html").getroot()


def feedback(folder, marked):
    return html.parse(folder / "feedback" / f"{marked.file}.html").getroot()


def words(page, element_id):
    return " ".join(page.get_element_by_id(element_id).text_content().split())


def test_feedback_shows_the_answer_its_reading_the_mistake_and_the_solution(key, tmp_path):
    variant = key.sheets[0].problems[0]
    risk = variant.model["risks"][0]
    marked = script(key, 0, lambda v: {v.parts[0].name: f"2*{risk}/2"} if v.slot == 0 else {})
    write(key, tmp_path, [marked])
    page = feedback(tmp_path, marked)
    first = words(page, "part-1a")
    assert f"You wrote2*{risk}/2" in first
    assert f"= {risk} Right answer{variant.parts[0].answer:.{variant.parts[0].places}f}" in first
    assert "A known mistake 0 / 1" in first
    assert "Ignored selection" in first
    assert "No answer" in words(page, "part-1b")
    assert page.text_content().count("Worked solution") == 6
    assert page.xpath("//figure/svg")
    assert "$" not in page.text_content().replace(TAG, "")


def test_a_feedback_page_holds_no_seed_and_no_classmate(key, tmp_path):
    write(key, tmp_path, honest_class(key))
    page = (tmp_path / "feedback" / "id00.html").read_text(encoding="utf-8")
    assert "Name00" in page
    for secret in (SEED, "Name01", "id01.html", key.entries[1].code):
        assert secret not in page


def test_users_text_stays_text_and_no_page_needs_another_file(key, tmp_path):
    marked = script(key, 0, lambda variant: dict.fromkeys(right_answers(variant), TAG))
    marked = replace(marked, marks=tuple(replace(m, read_as=TAG, reason=TAG) for m in marked.marks))
    report = write(
        key,
        tmp_path,
        [marked],
        (STUDENTS[1],),
        (Doubt(Kind.UNREAD, TAG, TAG, TAG, TAG, TAG, (TAG,), (Option(TAG, TAG),)),),
    )
    page = feedback(tmp_path, marked)
    assert words(page, "part-1a").count(TAG) == 3
    assert words(report, "review").count(TAG) == 7
    assert f"Name01 {TAG} (id01)" in words(report, "missing")
    for each in (page, report):
        assert not each.xpath("//script")
        assert all(link.startswith(("#", "data:", "feedback/")) for *_, link, _ in each.iterlinks())


def test_the_report_charts_the_class_and_points_out_a_copied_sheet(key, tmp_path):
    scripts = [script(key, index, right_answers) for index in range(11)]
    report = write(key, tmp_path, [*scripts, copied_script(key, 11, source=2)])
    assert [text.text for text in report.xpath("//*[@id='scores']//text")][:2] == ["1", "11"]
    assert "1a Find" in words(report, "parts")
    assert "92%" in words(report, "parts")
    listed = words(report, "lookalikes")
    assert "(id11)" in listed
    assert key.entries[2].code in listed
    assert "changes no mark" in listed


def test_stale_pages_go_and_the_instructors_own_files_stay(key, tmp_path):
    scripts = honest_class(key)[:2]
    write(key, tmp_path, scripts)
    (tmp_path / "feedback" / "notes.html").write_text("mine")
    write(key, tmp_path, scripts[:1])
    assert {path.name for path in (tmp_path / "feedback").iterdir()} == {"id00.html", "notes.html"}


def test_a_class_with_no_scripts_still_gets_a_report(key, tmp_path):
    report = write(key, tmp_path, [], missing=tuple(STUDENTS))
    assert "No answers have been marked" in words(report, "students")


def test_an_lms_script_shows_the_variants_that_it_drew(key, tmp_path):
    other = script(key, 7, right_answers)
    marked = replace(other, sheet=None, asked=(Asked(7, 0, 1, "b"),), marks=other.marks[1:2])
    report = write(key, tmp_path, [replace(marked, score=1, max=1)])
    assert feedback(tmp_path, marked).xpath("//article/@id") == ["part-1b"]
    assert "Not checked" in words(report, "lookalikes")


def test_a_dropped_part_is_said_not_to_count(key, tmp_path):
    marked = script(key, 0, right_answers)
    marks = (replace(marked.marks[0], points=0), *marked.marks[1:])
    marked = replace(marked, marks=marks, dropped=("1a",), dropped_points=(1,))
    assert "Dropped. 100%" in words(write(key, tmp_path, [marked]), "parts")
    assert "not counted" in words(feedback(tmp_path, marked), "part-1a")


def test_the_bytes_do_not_depend_on_the_workers(key, tmp_path, monkeypatch):
    monkeypatch.setattr("templates.reports._PROBLEMS_PER_TASK", 2 * len(key.exam.slots))
    scripts, contents = honest_class(key), []
    for workers in (1, 2):
        write(key, tmp_path / str(workers), scripts, workers=workers)
        pages = sorted((tmp_path / str(workers)).rglob("*.html"))
        contents.append([path.read_bytes() for path in pages])
    assert len(contents[0]) == 13
    assert contents[0] == contents[1]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_pages_fit_a_phone_and_are_accessible(key, tmp_path, visit, scheme):
    write(
        key,
        tmp_path,
        honest_class(key),
        review=(Doubt(Kind.UNREADABLE, "Unreadable.", "a.csv", "2", "id00", "1a"),),
    )
    for path in ("report.html", "feedback/id00.html"):
        page = visit(tmp_path / path, viewport={"width": 360, "height": 700}, color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("document.fonts.ready.then(set => [...set][0].status)") == "loaded"
        assert serious_faults(page) == []


def test_a_held_student_is_named_and_linked_in_the_report_and_told_to_wait(tmp_path):
    room = Room(tmp_path, [Student("7", "نور علي"), Student("Al Wu", "Al Wu")])
    room.grade({"7.txt": "1a: dunno"})
    report = html.parse(room.results / "report.html").getroot()
    (link,) = report.xpath("//*[@id='review']//a")
    assert (link.get("href"), link.findtext("bdi")) == ("feedback/7.html#part-1a", "نور علي")
    assert "read 7 1a ANSWER" in report.xpath("//*[@id='review']//code/text()")
    assert "instructor/decisions.txt" in words(report, "review")
    assert "`" not in words(report, "review")
    assert words(report, "missing") == "Missing Al Wu"
    page = html.parse(room.results / "feedback/7.html").getroot()
    assert "awaits your instructor" in words(page, "part-1a")
    assert f"on sheet {room.sheets['7'].code} Not final." in " ".join(page.text_content().split())


@pytest.mark.parametrize("others", [[], [Student("2", "Bo Wu")]])
def test_the_next_step_says_whom_the_files_for_moodle_leave_out(tmp_path, others):
    room = Room(tmp_path, [Student("1", "Al Li", details={"participant": "7"}), *others])
    last_line = summary(room.grade({"a.csv": room.rows()}), tmp_path, tmp_path, "exam")
    last_line = last_line.splitlines()[-1]
    assert "moodle-worksheet.csv" in last_line
    assert ("1 of the 2" in last_line and "gradebook" in last_line) == bool(others)


def test_a_feedback_page_names_its_version(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    room.grade({"a.txt": "student: kim\n" + room.text("B")})
    assert "on version B" in (room.results / "feedback/kim.html").read_text("utf-8")


def test_the_summary_and_the_report_both_count_mistakes_by_student(key, tmp_path):
    def making(index, *names):
        marked = script(key, index, right_answers)
        marks = [replace(m, mistake=name) for m, name in zip(marked.marks, names, strict=False)]
        return replace(marked, marks=(*marks, *marked.marks[len(marks) :]))

    scripts = [making(0, "often", "often", "often"), making(1, "wide"), making(2, "wide")]
    said = summary(Results(tuple(scripts), (), ()), tmp_path, tmp_path, "exam")
    assert "wide (2 students), often (1 student)" in said
    report = write(key, tmp_path, scripts)
    assert report.xpath("//*[@id='mistakes']//code/text()") == ["wide", "often"]
