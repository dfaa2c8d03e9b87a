"""The marking screen in Chromium, against the real command."""

import pytest

from tests.browser import npm_file, serious_faults
from tests.grader.classroom import kinds
from tests.riskdrill.marking_screen.essays import ANN, BO, ESSAYS, ZOE
from tests.riskdrill.marking_screen.tabs import running


@pytest.fixture
def screen(room):
    with running(room.folder, "--marker", "ann") as (process, address):
        yield process, address


@pytest.fixture
def tab(chromium, screen):
    """Opens a tab. The test fails on a script's error, a broken policy or an outside request."""
    context, faults = chromium.new_context(), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: faults.append(dialog.message))
    context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    context.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))

    def open_tab(address=screen[1]):
        page = context.new_page()
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert faults == []


def press(page, *keys):
    """Without waiting between the keys. A list stands for text to type."""
    for key in keys:
        page.keyboard.type(*key) if isinstance(key, list) else page.keyboard.press(key)
    page.wait_for_selector("body:not(.busy)")
    return page


def press_at_once(page, *keys):
    """All the keys come before the first one's request can be answered."""
    script = """keys => keys.forEach(key => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true})))"""
    page.evaluate(script, keys)
    return press(page)


def ticked(page):
    return page.locator(".rubric .item[aria-pressed=true] kbd").all_inner_texts()


def student(page):
    return next(who for who, essay in ESSAYS.items() if essay == page.inner_text("#answer").strip())


def test_a_class_is_marked_by_keyboard_alone(room, tab):
    room.grade({"late.txt": f"student: {BO}\n1a: 3..4"})
    page = tab()
    assert page.inner_text(".counts").split() == ["0", "ready", "3", "held", "0", "missing"]
    press(page, "Enter", "2", ["0.5"], "Tab", ["Give one value"], "Enter")
    press(page, "Enter")
    order = [student(page), student(press(page, "ArrowRight")), student(press(page, "ArrowRight"))]
    assert not any(name in page.content() for name in (ANN, ZOE, BO, "Marie", "Neil", "Müller"))
    press(page, "ArrowLeft", "ArrowLeft", "1", "2", "3", "2", "c", ["Say why: 1 or 2?"], "Enter")
    press(page, "Enter", "a", "q", "Enter", "0", "Enter", "Enter")
    assert page.inner_text("h1") == "Graded"
    expected = dict(zip(order, (2 + 2, 2 + 3, 2 + 0), strict=True))
    assert room.posted() == expected | {BO: expected[BO] - 0.5}
    with page.context.expect_page() as opened:
        press(page, "Enter")
    assert "What written answers missed" in opened.value.inner_text("main")
    feedback = [(room.results / "feedback" / f"{each}.html").read_text("utf-8") for each in order]
    assert ["Say why: 1 or 2?" in each for each in feedback] == [True, True, False]


def test_undo_goes_back_to_each_answer_and_a_reload_changes_nothing(room, tab):
    page = press(tab(), "Enter", "1", "3")
    first = student(page)
    press(page, "Enter", "2").reload()
    assert (ticked(page), student(page) != first) == (["2"], True)
    assert ticked(press(page, "u")) == []
    assert (ticked(press(page, "u")), student(page)) == (["1"], first)
    room.grade()
    assert room.posted() == {first: 3}


def test_a_kill_loses_nothing_that_was_shown_and_the_next_key_says_so(room, screen, tab):
    page = press(tab(), "Enter", "1", "2")
    first = student(page)
    screen[0].kill()
    screen[0].wait()
    press_at_once(page, "3", "Enter", "1")
    assert page.inner_text("#failure").startswith("Not saved. riskdrill is not running")
    assert (ticked(page), student(page)) == (["1", "2"], first)
    with running(room.folder, "--marker", "ann") as (_, address):
        page = press(tab(address), "Enter", "ArrowLeft")
        assert (ticked(page), student(page)) == (["1", "2"], first)


def test_a_stale_tab_makes_a_doubt_that_one_key_settles(room, tab):
    one, other = press(tab(), "Enter"), press(tab(), "Enter")
    press(one, "1")
    press(other, "2", "3")
    assert "disagree" in other.inner_text("#conflict")
    assert "conflict" in kinds(room.grade()) and room.posted() == {}
    assert ticked(press(other, "x")) == ["1"]
    room.grade()
    assert room.posted() == {student(one): 3}


def test_a_failed_save_is_seen_at_once_and_keeps_what_was_typed(room, tab):
    page = press(tab(), "Enter", "1")
    first = student(page)
    (obstacle := room.folder / "instructor" / "markers" / ".ann.txt.part").mkdir()
    press_at_once(page, "2", "Enter")
    assert (ticked(page), student(page)) == (["1"], first)
    press(page, "ArrowRight", "ArrowLeft")
    assert page.is_visible("#failure") and page.inner_text("#failure").startswith("Not saved.")
    press(page, "c", ["A long comment"], "Enter")
    assert page.is_visible("#failure")
    obstacle.rmdir()
    press(page, "Enter", "2")
    assert (page.is_visible("#failure"), ticked(page)) == (False, ["1", "2"])
    assert page.inner_text(".comments [aria-pressed=true] span") == "A long comment"


def test_a_comment_that_was_typed_is_saved_when_the_mouse_moves_on(room, tab):
    page = press(tab(), "Enter", "c", ["Unsent"])
    page.click("text=Next to mark")
    press(page)
    assert page.inner_text(".comments [aria-pressed=false] span") == "Unsent"


def test_every_page_is_accessible(room, chromium, screen):
    npm_file("axe-core/axe.min.js")
    room.grade({"late.txt": f"student: {BO}\n1a: 3..4\n1b: 7"})
    page = chromium.new_page(bypass_csp=True)
    page.goto(screen[1])
    for keys in (["O"], ["D"], ["W", "1"], ["A"], ["S"], [["Zo"], "Enter"], ["L"], ["O", "F"]):
        press(page, *(f"Shift+{k}" if k in list("ODWASLF") else k for k in keys))
        assert serious_faults(page) == [], page.title()
    page.close()


def test_caps_lock_changes_no_shortcut(tab):
    page = press(tab(), "Enter")
    page.dispatch_event("main", "keydown", {"key": "A", "shiftKey": False})
    assert ticked(press(page)) == ["1", "2", "3"]
    page.dispatch_event("main", "keydown", {"key": "a", "shiftKey": True})
    assert press(page).title().startswith("Wrong answers")
