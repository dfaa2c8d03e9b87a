"""Building the page, and using it as a student does."""

from pathlib import Path

from templates.practice.pools import exam_pools
from tests.simulated import right_answer

DATA = Path(__file__).parent / "data"
EVERY_KIND = DATA / "every-kind.md"
FEW = """+++
title = "Few variants"
topic = "arithmetic"
[draw]
n = "11..15"
[parts.double]
ask = "Double it."
answer = "2*n"
integer = true
+++
The number is << n >>.

## Solution
<< double >>
"""
WRITTEN = FEW.replace(
    "integer = true\n",
    """integer = true
[parts.why]
ask = "Explain why."
answer = "Two lots of it."
rubric = [{ points = 1, for = "Says two" }, { points = 2, for = "Says lots" }]
""",
)


def page_variants(key):
    """For each problem on an exam's page, its variants in the order that they are asked."""
    return [pool.variants for pool in exam_pools(key)]


def with_modules(html):
    """The page, with its modules within a test's reach."""
    return html.replace("const modules =", "const modules = window.modules =")


def settled(page):
    page.wait_for_selector("main:not([inert]) [data-is=view]:not([hidden])")
    return page


def part_form(page, index):
    return settled(page).locator(".part").nth(index)


def typed(page, index):
    return part_form(page, index).get_by_role("textbox").input_value()


def heading(page):
    return settled(page).locator("main h2:visible").last.inner_text()


def answer(page, index, text):
    """Type a number or tick letters, check, and return the verdict."""
    form = part_form(page, index)
    if form.get_by_role("textbox").count():
        form.get_by_role("textbox").fill(text)
    else:
        for box in form.locator("input").all():
            ticked = box.get_attribute("value") in text
            if ticked or box.get_attribute("type") == "checkbox":
                box.set_checked(ticked)
    form.get_by_role("button", name="Check").click()
    return form.get_attribute("data-verdict")


def solve(page, variant):
    return [answer(page, index, right_answer(part)) for index, part in enumerate(variant.asked)]


def press(page, name):
    """Press a button, and wait for the screen that it leads to."""
    page.get_by_role("button", name=name).last.click()
    settled(page)


def choose(page, title):
    """Open a lesson, a problem, the mock exam or the explorer, from the menu."""
    if page.get_attribute("nav details", "open") is None:
        page.click("nav summary")
    page.locator("nav").get_by_role("button", name=title).click()
    return settled(page)


def reveal(page, panel="Worked solution"):
    page.locator("summary", has_text=panel).click()


def score(page):
    return float(settled(page).inner_text("[data-is=score]"))


def in_viewport(locator):
    """Playwright's `is_visible` is also true of what is scrolled out of sight."""
    seen = "e => new Promise(done => new IntersectionObserver(([x]) => done(x)).observe(e))"
    return locator.evaluate(f"async e => (await ({seen})(e)).intersectionRatio") > 0.99


def asks_before_leaving(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
