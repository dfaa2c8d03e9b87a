"""Progress and templates from format version 1. saved.json was made by that version's own pages."""

import json
import shutil
from base64 import b64decode, b64encode
from zipfile import ZipFile

import pytest

import riskdrill
from problems.catalogue import slot_for
from riskdrill.practice.web import write_page
from tests.browser import SITE
from tests.support import ROOT
from tests.templates.practice.student import (
    DATA,
    answer,
    choose,
    heading,
    press,
    reveal,
    score,
    settled,
    typed,
)
from tests.templates.scorm.player import MIDDLE, play

SAVED = json.loads((DATA / "version-1" / "saved.json").read_text("utf-8"))


def with_storage(visit, html, saved):
    script = f"location.host && Object.assign(localStorage, {saved['storage']})"
    return settled(visit({"page": html}, script))


def best(page, saved):
    return page.locator("nav .step", has_text=saved["title"]).locator(".best").inner_text()


@pytest.fixture
def exam(tmp_path):
    return shutil.copytree(ROOT / "tests/riskdrill/data/format-1/exam", tmp_path / "exam")


def exported(exam, to, **options):
    return riskdrill.export(exam, to, **options)[to].paths[0]


def test_an_exams_page_keeps_its_score_numbers_and_answers(visit, exam):
    page = with_storage(visit, exported(exam, "practice").read_text("utf-8"), SAVED["exam"])
    assert (heading(page), typed(page, 0)) == (SAVED["exam"]["title"], SAVED["exam"]["typed"])
    assert page.get_attribute(".part", "data-verdict") == "correct"
    assert score(page) == 13


def test_answers_return_unchecked_when_some_problem_now_draws_other_numbers(visit, exam):
    [(key, text)] = SAVED["exam"]["storage"].items()
    stored = json.loads(b64decode(text))
    stored[2] = "another edition"
    saved = {"storage": {key: b64encode(json.dumps(stored).encode()).decode()}}
    page = with_storage(visit, exported(exam, "practice").read_text("utf-8"), saved)
    assert (typed(page, 0), score(page)) == (SAVED["exam"]["typed"], 13)
    assert page.get_attribute(".part", "data-verdict") is None


def test_suspend_data_keeps_its_score_numbers_and_answers(visit, exam):
    saved = SAVED["scorm"]
    with ZipFile(exported(exam, "scorm")) as package:
        files = {"lms": "<body>", "middle": MIDDLE, "index.html": package.read("index.html")}
    core = {"student_id": saved["student_id"], "entry": "resume"}
    page = play(visit(files), {"suspend_data": saved["suspend_data"], "core": core})
    assert (typed(page, 0), score(page)) == (saved["typed"], 13)
    assert page.get_attribute(".part", "data-verdict") == "correct"


@pytest.mark.parametrize("problems", ["bank", "chosen"])
def test_a_students_own_page_keeps_its_scores(visit, tmp_path, problems):
    saved = SAVED[problems]
    (tmp_path / "practice.html").write_text(saved.get("page", ""), "utf-8")
    for names in (["two-discrete"], ["two-equal-normal", "many-normal"]):
        path = write_page(tmp_path, [*map(slot_for, names)], [], None)
    page = with_storage(visit, path.read_text("utf-8"), saved)
    assert f"{saved['best']}%" in best(page, saved).replace("\n", "")


def test_a_students_own_page_is_kept_and_linked_with_the_answers_typed_on_it(visit, tmp_path):
    saved = SAVED["chosen"]
    (tmp_path / "practice.html").write_text(saved["page"], "utf-8")
    for name in ("two-discrete", "many-normal"):
        path = write_page(tmp_path, [slot_for(name)], [], None)
    page = with_storage(visit, path.read_text("utf-8"), saved)
    link = page.get_by_role("link", name="Your answers from before").get_attribute("href")
    name, fragment = link.split("#")
    copy = (tmp_path / name.rpartition("/")[2]).read_text("utf-8")
    assert copy.startswith(saved["page"])
    # A new browser stands for Firefox, where the copy does not share the new page's storage.
    old = visit({"blank": "<body>", "copy": copy})
    old.goto(f"{SITE}copy#{fragment}")
    assert old.evaluate("({...localStorage})") == saved["storage"]


def test_an_instructors_copies_of_the_templates_still_make_a_working_page(visit, exam):
    page = visit(exported(exam, "practice", templates=DATA / "version-1" / "templates"))
    assert answer(choose(page, SAVED["exam"]["title"]), 0, "1") == "wrong"
    reveal(page)
    page.get_by_text("You have seen these answers").wait_for()
    press(page, "New numbers")
    assert typed(page, 0) == ""
