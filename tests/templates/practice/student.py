"""Building the page, and using it as a student does."""

from pathlib import Path

from templates.practice.decks import draw_decks, own_seed, used_numbers
from tests.simulated import right_answer

DATA = Path(__file__).parent / "data"
EVERY_KIND = DATA / "every-kind.md"


def page_variants(key):
    """For each problem on an exam's page, its variants in the order that they are dealt."""
    decks = draw_decks(key.exam, own_seed(key.seed), used_numbers(key.sheets))
    return [deck.variants for deck in decks]


def with_modules(html):
    """The page, with its modules within a test's reach."""
    return html.replace("const modules =", "const modules = window.modules =")


def part_form(page, index):
    page.wait_for_selector("[data-is=problem]:not([inert]) .part")
    return page.locator(".part").nth(index)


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
    page.get_by_role("button", name=name).last.click()


def choose(page, title):
    """Open a problem, or the explorer, from the menu."""
    if page.get_attribute("nav details", "open") is None:
        page.click("nav summary")
    page.locator("nav").get_by_role("button", name=title).click()
    page.wait_for_selector("[data-is=problem]:not([inert])", state="attached")


def score(page):
    return int(page.inner_text("[data-is=score]"))
