"""Real Chromium, from PATH."""

import shutil
from importlib.util import find_spec

import pytest

from tests.support import ROOT, require

SITE = "https://course.invalid/"  # answered by the test itself


def npm_file(name):
    path = ROOT / "node_modules" / name
    require(path.is_file(), f"needs `npm install`, for {name}")
    return path


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    require(program and find_spec("playwright"), "needs Playwright, and chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Opens a file, or the first of `{name: text}` served at SITE. Options go to the context.

    The test fails on any console error, and on a request for anything else.
    """
    contexts, faults = [], []

    def open_page(source, script="", **options):
        files = source if isinstance(source, dict) else {}

        def serve(route):
            url = route.request.url
            if url.startswith("file:"):
                route.continue_()
            elif (name := url.removeprefix(SITE)) in files:
                route.fulfill(body=files[name], content_type="text/html; charset=utf-8")
            else:
                faults.append(f"requested {url}")
                route.abort()

        context = chromium.new_context(**options)
        contexts.append(context)
        context.route("**/*", serve)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.goto(SITE + next(iter(files)) if files else source.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def serious_faults(page):
    """What axe-core finds serious or critical, as (rule, element)."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=npm_file("axe-core/axe.min.js"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"][:200]) for each in serious for node in each["nodes"]]
