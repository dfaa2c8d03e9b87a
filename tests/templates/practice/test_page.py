"""A student at work in real Chromium. `visit` fails on a console error or a network request."""

import pytest

from problems.catalogue import NAMES, slot_for
from problems.course import lessons
from templates import practice
from tests.browser import serious_faults
from tests.simulated import right_answer
from tests.support import job, make_exam
from tests.templates.practice.student import (
    EVERY_KIND,
    FEW,
    answer,
    choose,
    heading,
    in_viewport,
    page_variants,
    part_form,
    press,
    reveal,
    score,
    settled,
    solve,
    typed,
    with_modules,
)

TITLE = "</title></script><img src=x onerror=alert(1)> & {{ co }}"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
OPTIMISM, REPORTED, SINGLE, SEVERAL, FORMULA = range(5)  # a point each


def build(folder, **options):
    key = make_exam(folder, 1, [EVERY_KIND, "two-unequal-normal"], title=TITLE, **options)
    return practice.write(job(folder, key)).paths[0], page_variants(key)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("exam"))


@pytest.fixture
def page(visit, built):
    return choose(visit(built[0]), "Every kind")


@pytest.fixture
def pool(built):
    return built[1][0]


@pytest.fixture
def parts(pool):
    return pool[0].parts


def letters(part, *, right):
    return "".join(choice.letter for choice in part.choices if choice.right == right)


def announced(page, index):
    return part_form(page, index).get_by_role("status").text_content()


def test_right_answers_solve_a_problem_and_lead_on(page, pool):
    assert not page.get_by_role("button", name="Next").count()
    assert solve(page, pool[0]) == ["correct"] * 5
    assert page.get_by_text("Solved, with full marks").is_visible()
    assert score(page) == 50
    assert page.get_by_role("button", name="Next").is_visible()


def test_a_title_stays_text(page):
    assert page.inner_text("h1") == TITLE


def test_a_named_mistake_is_announced_and_followed_through(page, pool, parts):
    doubled = round(2 * parts[OPTIMISM].answer, 4)
    assert answer(page, OPTIMISM, str(doubled)) == "mistake"
    assert "Forgot half" in announced(page, OPTIMISM)
    assert "halve it" in announced(page, OPTIMISM)
    assert answer(page, REPORTED, f"{max(pool[0].given)} − {doubled}") == "follow-through"
    assert score(page) == 10


def test_mending_an_answer_marks_later_parts_again_and_loses_no_score(page, pool, parts):
    answer(page, OPTIMISM, "9.87")
    assert answer(page, REPORTED, f"{max(pool[0].given)} - 9.87") == "follow-through"
    assert answer(page, OPTIMISM, right_answer(parts[OPTIMISM])) == "correct"
    assert part_form(page, REPORTED).get_attribute("data-verdict") == "wrong"
    assert score(page) == 10


def test_wrong_blank_and_unreadable_answers_say_so_and_allow_another_try(page, parts):
    assert answer(page, OPTIMISM, "77") == "wrong"
    assert answer(page, OPTIMISM, "") == "blank"
    assert answer(page, OPTIMISM, "&lt;img src") == "unreadable"
    assert "“&” is not known" in announced(page, OPTIMISM)
    assert score(page) == 0
    assert answer(page, OPTIMISM, right_answer(parts[OPTIMISM])) == "correct"
    assert score(page) == 10


def test_only_the_first_try_at_a_choice_counts(page, parts):
    assert answer(page, SINGLE, letters(parts[SINGLE], right=False)[0]) in ("wrong", "mistake")
    page.reload()
    assert answer(page, SINGLE, parts[SINGLE].answer) == "correct"
    assert score(page) == 0
    assert answer(page, SEVERAL, parts[SEVERAL].answer[0]) == "partial"
    assert "Earns 50%" in announced(page, SEVERAL)
    assert answer(page, SEVERAL, parts[SEVERAL].answer[1]) == "partial"
    assert "Earns" not in announced(page, SEVERAL)
    assert "does not count" in announced(page, SEVERAL)
    assert answer(page, SEVERAL, "ABCD") == "wrong"
    assert score(page) == 5


@pytest.mark.parametrize("panel", ["Worked solution", "See the curse"])
def test_seeing_the_answers_ends_scoring_until_new_numbers(page, pool, panel):
    reveal(page, panel)
    page.get_by_text("You have seen these answers").wait_for()
    page.reload()
    assert solve(page, pool[0]) == ["correct"] * 5
    assert score(page) == 0
    press(page, "New numbers")
    solve(page, pool[1])
    assert score(page) == 50


def test_the_echo_follows_typing_and_the_symbol_keys(visit, built):
    form = part_form(choose(visit(built[0], **PHONE), "Every kind"), OPTIMISM)
    form.get_by_role("textbox").fill("94,358")
    assert "Read as 94.358 or 94358" in form.inner_text()
    form.get_by_role("textbox").fill("")
    for key in "−π/√π":
        form.get_by_role("button", name=key).tap()
    assert "a bracket is still open" in form.inner_text()
    form.get_by_role("button", name=")").tap()
    assert "Read as −1.772453851" in form.inner_text()


def reach(page, selector, key):
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {selector}")


def test_a_keyboard_is_enough(page, parts):
    part_form(page, 0)
    for index, part in enumerate(parts):
        reach(page, f"#part-{part.letter}-ask ~ * input", "Tab")
        if index in (OPTIMISM, REPORTED):
            page.keyboard.type(right_answer(part))
        else:
            for letter in letters(part, right=True):
                reach(page, f"[value={letter}]", "Tab" if index == SEVERAL else "ArrowDown")
                page.keyboard.press("Enter")  # ticks, and spends no try
            assert announced(page, index) == ""
            page.keyboard.press("Tab")
            reach(page, "[data-is=check]", "Tab")
        page.keyboard.press("Enter")
    assert score(page) == 50


def test_progress_and_answers_outlast_the_page(page, pool):
    press(page, "New numbers")
    right = right_answer(pool[1].parts[OPTIMISM])
    answer(page, OPTIMISM, right)
    page.reload()
    assert typed(page, OPTIMISM) == right
    assert part_form(page, OPTIMISM).get_attribute("data-verdict") == "correct"
    assert score(page) == 10


def test_unchecked_and_unreadable_work_is_kept_and_new_numbers_can_be_undone(page):
    assert answer(page, OPTIMISM, "3 +") == "unreadable"
    part_form(page, REPORTED).get_by_role("textbox").fill("sqrt(2")
    part_form(page, SEVERAL).locator("input").first.check()
    stem = page.inner_text("article > .prose")
    choose(page, "slightly better")
    choose(page, "Every kind")
    press(page, "New numbers")
    press(page, "New numbers")
    assert typed(page, OPTIMISM) == ""
    page.reload()
    press(page, "Back to the last numbers")
    assert (typed(page, OPTIMISM), typed(page, REPORTED)) == ("3 +", "sqrt(2")
    assert part_form(page, SEVERAL).locator("input").first.is_checked()
    assert (page.inner_text("article > .prose"), announced(page, SEVERAL)) == (stem, "")


def test_a_search_of_the_page_finds_no_closed_solution_and_ends_no_scoring(page, pool):
    assert "The optimism is" not in page.text_content("main")
    page.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
    solve(page, pool[0])
    assert score(page) == 50


def test_starting_over_clears_the_score_and_gives_numbers_whose_answers_are_unseen(page, pool):
    answer(page, OPTIMISM, right_answer(pool[0].parts[OPTIMISM]))
    reveal(page)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start over")
    assert score(page) == 0
    assert solve(choose(page, "Every kind"), pool[1]) == ["correct"] * 5


def test_numbers_that_come_round_again_after_their_solution_earn_nothing(visit, tmp_path):
    (tmp_path / "one.md").write_text(FEW.replace('"11..15"', "[21]"), "utf-8")
    page = visit({"page": practice.page([slot_for(tmp_path / "one.md")], "1")})
    reveal(page)
    press(page, "New numbers")
    assert (answer(page, 0, "42"), score(page)) == ("correct", 0)


def test_a_score_is_rounded_but_never_to_nothing_or_to_everything(visit, built):
    page = visit({"page": with_modules(built[0].read_text(encoding="utf-8"))})
    shown = page.evaluate("[9.52, 0.34, 99.6, 100].map(modules['wording.js'].percent)")
    assert shown == [10, 0.34, 99.6, 100]


def test_two_tabs_keep_each_others_work(page, built, pool):
    other = page.context.new_page()
    other.goto(page.url)
    choose(other, "slightly better")
    page.bring_to_front()
    solve(page, pool[0])
    other.bring_to_front()
    other.get_by_text("1 of 2 solved").wait_for()
    solve(other, built[1][1][0])
    other.reload()
    assert score(other) == 100


def test_another_exams_page_has_progress_of_its_own(visit, built, pool, tmp_path):
    paths = {"one": built[0], "two": build(tmp_path, seed="2")[0]}
    page = visit({name: path.read_text(encoding="utf-8") for name, path in paths.items()})
    solve(choose(page, "Every kind"), pool[0])
    page.goto(page.url.replace("one", "two"))
    assert score(page) == 0
    page.go_back()
    assert score(page) == 50


@pytest.mark.parametrize(
    "damage",
    ["'???'", "btoa('null')", "btoa(atob(text).replace('[2,', '[3,'))", "text.slice(0, 60)"],
)
def test_damaged_or_newer_progress_gives_a_fresh_start(page, pool, damage):
    solve(page, pool[0])
    page.evaluate(
        f"for (const [key, text] of Object.entries(localStorage)) localStorage[key] = {damage}"
    )
    page.reload()
    assert answer(choose(page, "Every kind"), OPTIMISM, "77") == "wrong"
    assert score(page) == 0


def test_it_works_in_a_sandboxed_frame_with_no_storage_or_forms(visit, built, pool):
    host = '<iframe sandbox="allow-scripts" src="page" width="900" height="700"></iframe>'
    frame = visit({"host": host, "page": built[0].read_text(encoding="utf-8")}).frames[1]
    solve(choose(frame, "Every kind"), pool[0])
    assert score(frame) == 50
    assert in_viewport(frame.get_by_text("blocks storage"))


def test_the_printed_tables_are_at_hand(page):
    choose(page, "slightly better")
    page.get_by_text("distribution function").first.click()
    assert (
        page.get_by_role("row", name="1.9 0.9713").get_by_role("cell").nth(6).inner_text()
        == "0.9750"
    )


def test_each_value_of_the_table_of_expected_maxima_stands_beside_its_own_m(visit):
    page = visit({"page": practice.page([slot_for("many-normal")], "1")}, **PHONE)
    page.get_by_text("Table: Expected maximum").click()
    assert page.get_by_role("row", name="1000 3.2414", exact=True).count() == 1
    assert page.locator(".printed").evaluate("e => e.scrollWidth <= e.clientWidth")


def open_everything(page):
    settled(page).evaluate("document.querySelectorAll('main summary').forEach(e => e.click())")
    page.get_by_text("You have seen these answers").wait_for()


@pytest.mark.parametrize("device", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}])
def test_axe_finds_no_serious_fault(visit, built, parts, device):
    page = settled(visit(built[0], reduced_motion="reduce", **device))
    assert serious_faults(page) == []
    choose(page, "Every kind")
    for index, text in enumerate(["77", "five", parts[SINGLE].answer, parts[SEVERAL].answer[0]]):
        answer(page, index, text)
    open_everything(page)
    assert serious_faults(page) == []
    open_everything(choose(page, "slightly better"))
    assert serious_faults(page) == []
    for screen in ("Explore", "When one model is better", "Spend a test set", "Mock exam"):
        assert serious_faults(choose(page, screen)) == [], screen
    press(page, "Start the mock exam")
    assert serious_faults(page) == []


def test_every_problem_and_lesson_fits_a_phone(visit, monkeypatch):
    monkeypatch.setattr("templates.practice.pools.POOL_SIZE", 1)
    page = visit({"page": practice.page([*map(slot_for, NAMES)], "1", lessons())}, **PHONE)
    links = settled(page).locator("nav .step").all()
    assert len(links) == len(NAMES) + len(lessons()) + 1
    for link in links:
        link.dispatch_event("click")
        settled(page).evaluate("document.querySelectorAll('main summary').forEach(e => e.click())")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, heading(page)
