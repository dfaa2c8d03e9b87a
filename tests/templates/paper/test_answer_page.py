"""The HTML worksheet, answered in a browser and handed in to `grade`."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from problems.sheet import Student
from tests.browser import serious_faults
from tests.support import make_exam, run
from tests.templates.paper.reading import text_of, write

DATA = Path(__file__).parent / "data"
EVERY_KIND = str(DATA / "every-kind.md")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
ESSAY = "Luck.\n\n# Not a comment\n1a: not an answer"


def exam(folder, students=("s1", "s2"), layout=(), **settings):
    key = make_exam(folder, [Student(each) for each in students], [EVERY_KIND], **settings)
    write("html", folder, key, **dict(layout))
    return key


def terms(key):
    (n,) = key.sheets[0].problems[0].given
    return int(n)


def box(page, label):
    return page.get_by_role("textbox", name=f"Answer {label}")


def saved(page, folder, press=lambda page: page.click("text=Save answer file")):
    with page.expect_download() as download:
        press(page)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def graded(folder, path):
    results = json.loads(run("grade", folder, path, "--json").stdout)
    (student,) = results["students"]
    return student["student"], {part["label"]: part for part in student["parts"]}


def test_every_kind_of_part_is_answered_by_keyboard_and_graded(tmp_path, visit):
    n = terms(exam(tmp_path / "exam"))
    page = visit(tmp_path / "exam/students/s1.html")
    box(page, "1a").focus()
    page.keyboard.type(f"{n}/3\na_M σ/sqrt({n})\n")
    for key in ("ArrowDown", "Tab", "Space", "Tab", "Tab", "Space", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type(ESSAY)
    page.keyboard.press("Tab")
    path = saved(page, tmp_path, lambda page: page.keyboard.press("Enter"))
    assert "hand that file in" in page.get_by_role("status").inner_text()
    student, parts = graded(tmp_path / "exam", path)
    assert student == "s1"
    assert [part["verdict"] for part in parts.values()] == ["correct"] * 4 + ["pending"]
    assert parts["1e"]["typed"] == ESSAY


def test_a_lettered_choice_exam_needs_an_id_and_is_graded(tmp_path, visit):
    key = exam(tmp_path / "exam", ["A"], versions=True, style="choice")
    page = visit(tmp_path / "exam/students/A.html", **PHONE)
    page.get_by_role("radiogroup").first.get_by_text(f"{terms(key) / 3:.2f}").tap()
    page.click("text=Save answer file")
    assert "type your student ID" in page.get_by_role("status").inner_text()
    page.keyboard.type("007")
    student, parts = graded(tmp_path / "exam", saved(page, tmp_path))
    assert (student, parts["1a"]["verdict"]) == ("007", "correct")


def test_each_entry_shows_how_it_is_read(tmp_path, visit):
    exam(tmp_path)
    page = visit(tmp_path / "students/s1.html")
    for label, typed, shown in [
        ("1a", "1 1/2", "Read as 1.5"),
        ("1a", "1,250", "Read as 1.25 or 1250"),
        ("1a", "3 - 4", "Read as −1, but it may be a range"),
        ("1a", "<b>(", "It is saved as typed."),
        ("1b", "", "a_M, sigma"),
        ("1b", "tau", "“tau” is not known here"),
    ]:
        box(page, label).fill(typed)
        assert shown in page.inner_text(f"#echo-{label}")
    box(page, "1b").fill("1 - (sigma + 2)/sqrt(7)")
    assert page.locator("#echo-1b mfrac > *").all_text_contents() == ["σ+2", "7"]
    box(page, "1b").fill("1 - (sigma - 2)*(-3)^2")
    assert page.text_content("#echo-1b math") == "1−(σ−2)·(−3)2"


def test_blanks_are_named_but_do_not_stop_the_file(tmp_path, visit):
    exam(tmp_path / "exam")
    page = visit(tmp_path / "exam/students/s1.html")
    box(page, "1a").fill("-2.5")
    box(page, "1b").fill("  ")
    _, parts = graded(tmp_path / "exam", saved(page, tmp_path))
    assert (parts["1a"]["value"], parts["1b"]["verdict"]) == (-2.5, "blank")
    assert "It has blanks: 1b, 1c, 1d, 1e." in page.get_by_role("status").inner_text()
    page.get_by_role("link", name="1b").click()
    page.keyboard.type("sigma")
    assert box(page, "1b").input_value().strip() == "sigma"
    assert "Save again" in page.get_by_role("status").inner_text()


def test_a_draft_belongs_to_one_sheet_in_any_layout_until_it_is_cleared(tmp_path, visit):
    key = exam(tmp_path / "exam")
    exam(tmp_path / "other", title="Another quiz")
    write("html", tmp_path / "exam", key, out=tmp_path / "large", large_print=True)
    page = visit(tmp_path / "exam/students/s1.html")
    box(page, "1a").fill("12.5")
    page.get_by_role("checkbox", name="Three").check()

    def entries(path):
        page.goto((tmp_path / path).as_uri())
        ticked = page.get_by_role("checkbox", name="Three").is_checked()
        return box(page, "1a").input_value(), ticked

    assert entries("exam/students/s2.html") == entries("other/students/s1.html") == ("", False)
    assert entries("large/students/s1.html") == entries("exam/students/s1.html") == ("12.5", True)
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("text=Clear all answers")
    assert entries("exam/students/s1.html") == ("", False)
    assert page.evaluate("localStorage.length") == 0


def test_two_tabs_of_one_sheet_do_not_overwrite_each_other(tmp_path, visit):
    exam(tmp_path)
    first = visit({"s1.html": (tmp_path / "students/s1.html").read_text(encoding="utf-8")})
    second = first.context.new_page()
    second.goto(first.url)
    box(first, "1a").fill("1")
    second.wait_for_function("document.getElementById('answer-1a').value === '1'")
    box(second, "1b").fill("sigma")
    second.reload()
    assert [box(second, label).input_value() for label in ("1a", "1b")] == ["1", "sigma"]


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(tmp_path, visit):
    exam(tmp_path)
    refusing = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
    page = visit(tmp_path / "students/s1.html", refusing)
    assert "cannot keep your draft" in page.inner_text("main")
    box(page, "1a").fill("7")
    assert "1a: 7\n" in saved(page, tmp_path).read_text(encoding="utf-8")


def test_a_preview_that_runs_no_script_offers_no_box_to_lose_work_in(tmp_path, visit):
    exam(tmp_path)
    page = visit(tmp_path / "students/s1.html", java_script_enabled=False)
    assert page.get_by_role("textbox").count() == 0
    assert "open it in a web browser" in page.inner_text("main")


def test_the_page_is_the_same_whatever_the_answers_and_hidden_draws(tmp_path):
    source = Path(EVERY_KIND).read_text(encoding="utf-8")
    (tmp_path / "p.md").write_text(source.replace('"11..99"', "[50]"), encoding="utf-8")
    key = make_exam(tmp_path / "one", [Student("s1")], [str(tmp_path / "p.md")])
    for old, new in [
        ("1000..9999", "1..9"),
        ("n/3", "n/7 + hidden"),
        ("a_M*sigma/sqrt(n)", "a_M + sigma"),
        ('"One" }, { text = "Two", right = true }', '"One", right = true }, { text = "Two" }'),
        ("secret", "other"),
        ('"11..99"', "[50]"),
    ]:
        source = source.replace(old, new)
    (tmp_path / "p.md").write_text(source, encoding="utf-8")
    other = make_exam(tmp_path / "two", [Student("s1")], [str(tmp_path / "p.md")])
    same_code = structs.replace(other.sheets[0], code=key.sheets[0].code)
    write("html", tmp_path / "one", key)
    write("html", tmp_path / "two", replace(other, sheets=[same_code]))
    one, two = ((tmp_path / name / "students/s1.html").read_bytes() for name in ("one", "two"))
    assert one == two


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_fits_a_phone_and_passes_axe(scheme, tmp_path, visit):
    key = make_exam(tmp_path, 1, [EVERY_KIND, str(DATA / "wide.md")], versions=True)
    write("html", tmp_path, key)
    page = visit(tmp_path / "students/A.html", color_scheme=scheme, **PHONE)
    box(page, "1b").fill("sigma" + " + sigma" * 20)
    page.click("text=Save answer file")
    page.click("summary")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []


@pytest.mark.parametrize("answer_grid", [False, True])
def test_it_prints_as_a_worksheet_with_what_was_typed(answer_grid, tmp_path, visit):
    exam(tmp_path, layout={"answer_grid": answer_grid})
    page = visit(tmp_path / "students/s1.html")
    box(page, "1a").fill("12.345")
    box(page, "1e").fill("My reason")
    page.emulate_media(media="print")
    assert page.locator(":is(input, textarea, button):visible").count() == 0
    assert page.locator(":is(.box, .ruled):visible").all_inner_texts() == [
        "12.345",
        "",
        "My reason",
    ]
    assert "answer file" not in page.inner_text("main")


@pytest.mark.parametrize(
    ("templates", "boxes"),
    [
        (["style.css", "page.html"], 3),
        (["problem.html"], 0),
        (["worksheet.html"], 0),
        (["worksheet.html", "problem.html", "style.css", "page.html"], 0),
    ],
)
def test_an_instructors_html_templates_of_version_1_still_work(templates, boxes, tmp_path, visit):
    (tmp_path / "instructor/templates/html").mkdir(parents=True)
    for name in templates:
        shutil.copy(DATA / "templates-1/html" / name, tmp_path / "instructor/templates/html")
    exam(tmp_path)
    page = visit(tmp_path / "students/s1.html")
    assert "Find a third" in page.inner_text("main")
    assert page.get_by_role("textbox").count() == boxes
    assert ("answer file" in page.inner_text("main")) == bool(boxes)


@pytest.mark.parametrize("name", ["style.typ", "worksheet.typ", "solutions.typ"])
def test_an_instructors_pdf_templates_of_version_1_still_work(name, tmp_path):
    key = make_exam(tmp_path, [Student("s1")], [EVERY_KIND, str(DATA / "wide.md")])
    (tmp_path / "instructor/templates/pdf").mkdir(parents=True)
    shutil.copy(DATA / "templates-1/pdf" / name, tmp_path / "instructor/templates/pdf")
    write("pdf", tmp_path, key)
    assert "Explain why" in text_of(tmp_path / "students/s1.pdf")
    assert "secret reason" in text_of(tmp_path / "instructor/solutions/s1.pdf")
