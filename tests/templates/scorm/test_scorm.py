"""The SCORM package, played by scorm-again in real Chromium."""

import re
from zipfile import ZipFile

import pytest
from lxml import etree

from templates import scorm
from tests.browser import npm_file
from tests.simulated import right_answer
from tests.support import SHARED, job, make_exam, require
from tests.templates.practice.student import (
    EVERY_KIND,
    answer,
    choose,
    page_variants,
    part_form,
    press,
    score,
    solve,
    with_modules,
)

TITLE = 'Risk <&> "reward" ' * 15
# Like an LMS, it keeps only what is committed. The page is two frames down.
LAUNCH = """saved => {
    window.API = new Scorm12API({logLevel: 5});
    API.loadFromJSON({cmi: saved});
    window.errors = [];
    API.on("LMSCommit", () => { window.committed = JSON.parse(JSON.stringify(API.cmi)); });
    const set = API.LMSSetValue.bind(API);
    API.LMSSetValue = (...args) => set(...args) === "true" ? "true" : errors.push(args);
    document.body.innerHTML = '<iframe src="middle" width="1200" height="700"></iframe>';
}"""
MIDDLE = '<iframe src="index.html" width="1150" height="650"></iframe>'


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    key = make_exam(folder, 1, [EVERY_KIND, "two-unequal-normal"], title=TITLE)
    with ZipFile(scorm.write(job(folder, key)).paths[0]) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    return files, page_variants(key)


@pytest.fixture
def decks(package):
    return package[1]


@pytest.fixture
def launch(visit, package):
    """Starts a session in a new browser, from what the LMS has saved."""

    def start(suspend_data="", **core):
        lms = visit({"lms": "<body>", "middle": MIDDLE, **package[0]})
        lms.add_script_tag(path=npm_file("scorm-again/dist/scorm12.js"))
        with lms.expect_event("framenavigated", lambda frame: frame.url.endswith("index.html")):
            lms.evaluate(LAUNCH, {"suspend_data": suspend_data, "core": core})
        part_form(lms.frames[2], 0)
        return lms, lms.frames[2]

    return start


def committed(lms):
    assert lms.evaluate("errors") == []
    return lms.evaluate("committed")


def raw(lms):
    return committed(lms)["core"]["score"]["raw"]


def test_the_manifest_validates_and_names_the_page(package):
    schemas = SHARED / "lms/schemas/scorm12"
    require(schemas.is_dir(), "needs the SCORM schemas")
    manifest = etree.fromstring(package[0]["imsmanifest.xml"].encode())
    # ADL's schema imports the one for content packages.
    etree.XMLSchema(file=str(schemas / "adlcp_rootv1p2.xsd")).assertValid(manifest)
    assert manifest.find(".//{*}resource").get("href") in package[0]
    assert manifest.findtext(".//{*}title") == TITLE[:200]


def test_the_score_is_committed_after_every_answer(launch, decks):
    lms, page = launch()
    assert (raw(lms), committed(lms)["core"]["lesson_status"]) == ("", "incomplete")
    answer(page, 0, "77")
    assert raw(lms) == "0"
    answer(page, 0, right_answer(decks[0][0].parts[0]))
    assert raw(lms) == "10"
    solve(page, decks[0][0])
    choose(page, "slightly better")
    solve(page, decks[1][0])
    assert (raw(lms), committed(lms)["core"]["lesson_status"]) == ("100", "completed")
    assert lms.evaluate("localStorage.length") == 0


def test_leaving_suspends_and_coming_back_resumes(launch, decks):
    lms, page = launch()
    press(page, "New numbers")
    typed = right_answer(decks[0][1].parts[0]) + "×(π/π)"
    answer(page, 0, typed)
    page.goto("about:blank")
    saved = committed(lms)
    assert lms.evaluate("API.isTerminated()")
    assert saved["core"]["exit"] == "suspend"
    assert re.fullmatch(r"\d\d:\d\d:\d\d", saved["core"]["session_time"])
    lms, page = launch(saved["suspend_data"], entry="resume", score={"raw": "10"})
    assert part_form(page, 0).get_by_role("textbox").input_value() == typed
    assert answer(page, 1, right_answer(decks[0][1].parts[1])) == "correct"
    assert raw(lms) == "20"


def test_save_and_finish_ends_the_session_once(launch):
    lms, page = launch()
    answer(page, 0, "77")
    press(page, "Save and finish")
    assert page.get_by_text("You can close this page").is_visible()
    assert lms.evaluate("API.isTerminated()")
    page.goto("about:blank")
    assert raw(lms) == "0"


def test_score_and_status_never_drop_even_if_the_progress_was_lost(launch):
    lms, page = launch("lost", lesson_status="completed", score={"raw": "64.5"})
    answer(page, 0, "77")
    assert (raw(lms), committed(lms)["core"]["lesson_status"]) == ("64.5", "completed")


def test_learners_start_with_different_numbers(launch):
    pages = [launch(student_id=learner)[1] for learner in ("s1", "s2")]
    assert len({page.inner_text("article > .prose") for page in pages}) == 2


def test_a_failed_commit_is_shown(launch):
    lms, page = launch()
    lms.evaluate("() => { API.LMSCommit = () => 'false'; }")
    answer(page, 0, "77")
    assert page.get_by_text("did not confirm the last save").is_visible()


def test_with_no_lms_it_works_and_says_so(visit, package, decks):
    page = visit({"index.html": package[0]["index.html"]})
    solve(page, decks[0][0])
    page.reload()
    assert score(page) == 50
    assert page.get_by_text("No course was found").is_visible()


ROUND_TRIP = """count => {
    const page = {id: "0123456789ab", edition: "0123456789ab", points: Array(count).fill(1)};
    const typed = Array(6).fill("100−10/√π");
    const work = {typed, counted: typed, revealed: true};
    const standings = Array(count).fill({dealt: 25, best: 0.66667, solved: 11, work});
    const text = modules.saved.toText({current: 3, standings, mistakes: {a: 1}}, page, 4096);
    return [text, modules.saved.fromText(text, page).standings];
}"""


def test_progress_fits_the_suspend_limit_by_giving_up_answers_before_scores(visit, package):
    page = visit({"index.html": with_modules(package[0]["index.html"])})
    text, standings = page.evaluate(ROUND_TRIP, 150)
    assert len(text) <= 4096
    assert {each["best"] for each in standings} == {0.66667}
    assert (standings[3]["dealt"], standings[3]["work"]["typed"][0]) == (25, "100−10/√π")
    assert (standings[4]["dealt"], standings[4]["work"]["typed"]) == (26, [])
    text, standings = page.evaluate(ROUND_TRIP, 250)
    assert len(text) <= 4096
    assert standings[0]["best"] == 0.66667
