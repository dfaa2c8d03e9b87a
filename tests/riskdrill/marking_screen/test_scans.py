from urllib.parse import urlencode

import pytest

from tests.grader.scans.pile import Pile, scores
from tests.riskdrill.marking_screen.tabs import Tab, running


@pytest.fixture
def pile(tmp_path):
    """Both students have 1a right. Their 1b has an extra digit in front, so it is pending."""
    pile = Pile(tmp_path, ["two-equal-normal"])
    pages = [pile.pages(n, pile.right(n) | {"1b": "8" + pile.right(n)["1b"]})[0] for n in (0, 1)]
    pile.grade(pile.scan("scan.pdf", pages))
    return pile


def test_enter_agrees_typing_corrects_and_a_key_shows_the_page(pile, chromium):
    with running(pile.exam, "--marker", "ann") as (_, address), chromium.new_page() as page:

        def press(*keys):
            for key in keys:
                page.keyboard.press(key)
            page.wait_for_selector("body:not(.busy)")
            page.wait_for_function("() => document.querySelector('main img')?.complete ?? true")
            return page.evaluate("document.querySelector('main img')?.naturalHeight")

        page.goto(address)
        assert press("Enter") < 200
        assert press("ArrowDown") > 1000
        press("Enter")
        reading = page.input_value("[name=text]")
        press(*reading[1:], "Enter")
        assert "None is pending" in page.inner_text("main")
    corrected = "s001" if reading[1:] == pile.right(0)["1b"] else "s002"
    assert scores(pile.grade()) == {"s001": 1, "s002": 1, corrected: 2}


def test_the_contact_sheet_shows_settled_boxes_and_takes_a_correction(pile):
    tab = Tab.on(pile.exam).click("contact sheet")
    shown = [field.value for field in tab.page.iterfind(".//input[@name='text']")]
    assert sorted(shown) == sorted(pile.right(n)["1a"] for n in (0, 1))
    assert "0 settled" in tab.press("ArrowRight").text()
    form = tab.press("ArrowLeft").page.forms[0]
    tab.open(form.action, urlencode(dict(form.form_values()) | {"text": "-"}).encode())
    assert sorted(script.marks[0].verdict for script in pile.grade().scripts) == [
        "blank",
        "correct",
    ]


def test_a_sheet_with_no_name_is_named_once_and_can_be_corrected(pile):
    tab = Tab.on(pile.exam).click("Name")
    tab.click("Save", name="Ann Lee", identifier="20418")
    assert "1 left" in tab.text()
    assert "already has sheet s001" in tab.click("Save", identifier="20418").text()
    tab.open("/names").click("Save", 1, identifier="20481")
    people = [(each.person.id, each.person.name) for each in pile.grade().scripts]
    assert people == [("20481", "Ann Lee"), ("s002", "")]


def test_holding_enter_down_agrees_with_one_box_and_backspace_clears_the_next(pile, chromium):
    with running(pile.exam, "--marker", "ann") as (_, address), chromium.new_page() as page:
        page.goto(f"{address}scans")
        for _ in range(3):
            page.keyboard.down("Enter")
            page.wait_for_selector("body:not(.busy)")
        page.keyboard.up("Enter")
        assert page.inner_text("#left") == "1 to check"

        loading = []  # the next page is kept waiting, so that the keys are queued
        page.route("**/*whole=1", lambda route: loading.append(route))
        for key in ("ArrowDown", "Backspace", "7"):
            page.keyboard.press(key)
        while not loading:
            page.wait_for_timeout(10)
        loading[0].continue_()
        page.wait_for_selector("body:not(.busy)")
        assert page.input_value("[name=text]") == "7"
