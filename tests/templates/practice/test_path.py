"""The path, written parts and the mock exam, in real Chromium."""

import pytest
from msgspec.structs import replace

from problems.catalogue import slot_for
from problems.course import lessons
from problems.drawing import fresh_variants
from templates import practice
from tests.simulated import right_answer
from tests.support import job, make_exam
from tests.templates.practice.student import (
    FEW,
    WRITTEN,
    answer,
    choose,
    heading,
    part_form,
    press,
    reveal,
    score,
    settled,
    solve,
    typed,
)

NAMES = ["derive-bound", "many-discrete", "three-levels", "two-discrete", "one-test-score"]


def first(name):
    return next(fresh_variants(slot_for(name), "1"))


@pytest.fixture(scope="module")
def html():
    return practice.page([*map(slot_for, NAMES)], "1", lessons()[:3])


@pytest.fixture
def page(visit, html):
    return settled(visit({"page": html}))


def test_the_path_leads_from_lessons_to_problems_and_brings_an_earlier_one_back(page):
    assert "Start here" in page.text_content(".start")
    page.click(".start button")
    assert heading(page) == "Spend a test set"
    press(page, "Go on to")
    for lesson, names in [
        ("What is a test score?", ["one-test-score"]),
        ("Choosing the lower score", ["two-discrete", "three-levels"]),
        ("More candidates, more luck", ["many-discrete"]),
    ]:
        page.get_by_role("heading", name=lesson).wait_for()
        press(page, "Next")
        for variant in map(first, names):
            page.get_by_role("heading", name=variant.title).wait_for()
            solve(page, variant)
            press(page, "Next")
    page.get_by_role("heading", name=first("one-test-score").title).wait_for()
    assert typed(page, 0) == ""
    press(page, "Home")
    assert "3 of 3 lessons mastered" in page.inner_text("main")
    assert heading(page) == first("derive-bound").title


def test_giving_up_leads_only_to_new_numbers_an_easier_step_or_the_lesson(page):
    reveal(choose(page, first("three-levels").title))
    ways = page.locator("[data-is=ways] button:visible").all_inner_texts()
    easier = f"An easier step: {first('two-discrete').title}"
    assert ways == ["New numbers", easier, "Read the lesson"]


def test_a_topic_narrows_the_list_and_what_comes_next(page):
    page.get_by_role("combobox", name="Show").select_option(label="Topic: discrete")
    assert page.locator("nav [data-view=problem]:visible").count() == 2
    solve(choose(page, first("two-discrete").title), first("two-discrete"))
    assert page.get_by_role("button", name=f"Next: {first('many-discrete').title}").is_visible()


def test_a_mistake_made_twice_is_listed_with_a_way_to_practise(page):
    choose(page, first("one-test-score").title)
    variants = fresh_variants(slot_for("one-test-score"), "1")
    for _ in range(2):
        assert answer(page, 0, str(4 * next(variants).parts[0].answer)) == "mistake"
        press(page, "New numbers")
    press(page, "Home")
    assert "Sum not mean 2 times" in page.inner_text(".habits")
    press(page, "Practise Sum not mean")
    page.get_by_role("heading", name=first("one-test-score").title).wait_for()


def test_a_page_of_the_same_problems_in_another_order_keeps_the_work(visit):
    slots = [*map(slot_for, ["two-discrete", "many-normal"])]
    page = visit({"one": practice.page(slots, "1"), "two": practice.page(slots[::-1], "1")})
    right = right_answer(first("two-discrete").parts[0])
    answer(page, 0, right)
    before = score(page)
    page.goto(page.url.replace("one", "two"))
    assert (typed(page, 0), score(page)) == (right, before)
    assert before > 0


def test_a_written_part_is_kept_ticked_by_the_student_and_outside_the_score(visit, tmp_path):
    (tmp_path / "why.md").write_text(WRITTEN.replace('"11..15"', "[21]"), "utf-8")
    page = visit({"page": practice.page([slot_for(tmp_path / "why.md")], "1")})
    answer(page, 0, "42")
    part_form(page, 1).get_by_role("textbox").fill("It is\ntwice")
    assert (score(page), "Says two" in page.text_content("main")) == (100, False)
    reveal(page, "Model answer")
    page.get_by_role("checkbox", name="Says lots").check()
    page.reload()
    reveal(settled(page), "Model answer")
    assert (typed(page, 1), score(page)) == ("It is\ntwice", 100)
    assert "Your own mark: 2 of 3 points" in page.inner_text("main")


@pytest.fixture
def mock(visit, tmp_path):
    """The mock exam of an exam that asks one problem twice, for 2 points and then for 6."""
    aids = """hint = "Add it."\nmistakes.tripled = { answer = "3*n", say = "Only twice." }\n"""
    (tmp_path / "few.md").write_text(FEW.replace("integer =", f"{aids}integer ="), "utf-8")
    slot = slot_for(tmp_path / "few.md")
    key = make_exam(tmp_path, 1, slots=(replace(slot, points=2), replace(slot, points=6)))
    page = choose(visit(practice.write(job(tmp_path, key)).paths[0]), "Mock exam")
    return page, [part.answer / 2 for part in key.sheets[0].parts()]


def number_asked(page):
    return int(page.inner_text("article:visible > .prose").rstrip(".").split()[-1])


def test_a_mock_exam_has_the_exams_shape_and_no_help_until_it_is_handed_in(mock):
    page, graded = mock
    press(page, "Start the mock exam")
    asked = [number_asked(page)]
    page.get_by_role("textbox").fill(str(3 * asked[0]))
    page.keyboard.press("Enter")
    for help_ in ("Hint", "Add it", "solution", "Tripled", "Check"):
        assert help_ not in page.inner_text("main")
    press(page, "Next problem")
    asked.append(number_asked(page))
    page.get_by_role("textbox").fill(str(2 * asked[1]))
    page.reload()
    assert (typed(page, 0), score(page)) == (str(2 * asked[1]), 0)
    assert len({*asked, *graded}) == 4
    press(page, "Hand in")
    press(page, "Yes, hand in")
    for text in ("6 / 8 points", "Tripled", "Only twice.", f"Right answer: {2 * asked[0]}"):
        assert text in page.inner_text("main")
    assert page.get_by_role("textbox").is_disabled()


def test_a_mock_exam_is_stored_with_the_field_names_that_earlier_releases_wrote(mock):
    page, _ = mock
    press(page, "Start the mock exam")
    [(_, _, fields)] = page.evaluate("Object.values(localStorage).map(x => JSON.parse(atob(x)))")
    names = {"key", "edition", "card", "points", "counts", "typed", "written"}
    assert fields["mock"]["items"][0].keys() == names


def test_a_mock_exam_is_handed_in_when_its_time_is_up(mock):
    page, _ = mock
    page.get_by_role("combobox", name="Clock").select_option("10")
    press(page, "Start the mock exam")
    page.get_by_role("textbox").fill(str(2 * number_asked(page)))
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
    page.get_by_text("2 / 8").wait_for()
