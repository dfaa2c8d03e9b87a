"""The SCORM package, played by scorm-again in real Chromium."""

import re
from zipfile import ZipFile

import pytest
from lxml import etree

from templates import scorm
from tests.simulated import right_answer
from tests.support import SHARED, job, make_exam, require
from tests.templates.practice.student import (
    EVERY_KIND,
    answer,
    asks_before_leaving,
    choose,
    in_viewport,
    page_variants,
    part_form,
    press,
    score,
    solve,
    typed,
    with_modules,
)
from tests.templates.scorm.player import MIDDLE, THROWS, play

TITLE = 'Risk <&> "reward" ' * 15


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    key = make_exam(folder, 1, [EVERY_KIND, "two-unequal-normal"], title=TITLE)
    with ZipFile(scorm.write(job(folder, key)).paths[0]) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    return files, page_variants(key)


@pytest.fixture
def pools(package):
    return package[1]


@pytest.fixture
def launch(visit, package):
    """Starts a session from what the LMS has saved, in a new browser or `beside` another tab."""

    def start(suspend_data="", faults="", beside=None, objectives=(), **core):
        lms = beside.context.new_page() if beside else visit({"lms": "<body>", **files})
        if beside:
            lms.goto(beside.url)
        saved = {"suspend_data": suspend_data, "core": core, "objectives": list(objectives)}
        return lms, play(lms, saved, faults)

    files = {"middle": MIDDLE, **package[0]}
    return start


def opened(launch, *args, **options):
    lms, page = launch(*args, **options)
    return lms, choose(page, "Every kind")


def held(lms, name):
    assert lms.evaluate("errors") == []
    return lms.evaluate("server").get(f"cmi.{name}")


def raw(lms):
    return held(lms, "core.score.raw")


def comes_into_view(page, text):
    page.get_by_text(text).wait_for()
    return in_viewport(page.get_by_text(text))


def answer_rightly(page, pool):
    return answer(page, 0, right_answer(pool[0].parts[0]))


def test_the_manifest_validates_and_names_the_page(package):
    schemas = SHARED / "lms/schemas/scorm12"
    require(schemas.is_dir(), "needs the SCORM schemas")
    manifest = etree.fromstring(package[0]["imsmanifest.xml"].encode())
    # ADL's schema imports the one for content packages.
    etree.XMLSchema(file=str(schemas / "adlcp_rootv1p2.xsd")).assertValid(manifest)
    assert manifest.find(".//{*}resource").get("href") in package[0]
    assert manifest.findtext(".//{*}title") == TITLE[:200]


def test_the_score_is_committed_after_every_answer_and_only_full_marks_complete(launch, pools):
    lms, page = opened(launch)
    assert (raw(lms), held(lms, "core.lesson_status")) == (None, "incomplete")
    answer(page, 0, "77")
    assert raw(lms) is None
    solve(page, pools[0][0])
    answer(choose(page, "slightly better"), 0, "77")
    assert (raw(lms), held(lms, "core.lesson_status")) == ("50", "incomplete")
    solve(page, pools[1][0])
    assert (raw(lms), held(lms, "core.lesson_status")) == ("100", "completed")
    assert not asks_before_leaving(page)


def test_leaving_suspends_and_coming_back_resumes_with_unchecked_text(launch, pools):
    lms, page = opened(launch)
    press(page, "New numbers")
    right = right_answer(pools[0][1].parts[0]) + "×(π/π)"
    answer(page, 0, right)
    part_form(page, 1).get_by_role("textbox").fill("sqrt(")
    page.goto("about:blank")
    assert lms.evaluate("player.isTerminated()")
    assert held(lms, "core.exit") == "suspend"
    assert re.fullmatch(r"\d\d:\d\d:\d\d", held(lms, "core.session_time"))
    lms, page = launch(held(lms, "suspend_data"), entry="resume", score={"raw": "10"})
    assert (typed(page, 0), typed(page, 1)) == (right, "sqrt(")
    assert answer(page, 1, right_answer(pools[0][1].parts[1])) == "correct"
    assert raw(lms) == "20"


@pytest.mark.parametrize("fault", ["LMSFinish: () => 'false'", f"LMSFinish{THROWS}"])
def test_the_page_says_goodbye_only_once_the_lms_has_finished(launch, fault):
    lms, page = opened(launch, faults=fault)
    page.get_by_role("button", name="Save and finish").click()
    assert comes_into_view(page, "did not confirm that you have finished")
    lms.evaluate("faults = {}")
    page.get_by_role("button", name="Save and finish").click()
    assert comes_into_view(page, "You can close this page")
    assert lms.evaluate("player.isTerminated()")


def test_score_and_status_never_drop_even_if_the_progress_was_lost(launch):
    lms, page = opened(launch, "lost", lesson_status="completed", score={"raw": "64.4"})
    answer(page, 0, "77")
    assert (raw(lms), held(lms, "core.lesson_status"), score(page)) == (None, None, 64)


def test_learners_start_with_different_numbers(launch):
    pages = [opened(launch, student_id=learner)[1] for learner in ("s1", "s2")]
    assert len({page.inner_text("article > .prose") for page in pages}) == 2


@pytest.mark.parametrize(
    "fault",
    ["online = false", f"faults = {{LMSCommit{THROWS}}}", "faults = {LMSSetValue: () => 'false'}"],
)
def test_a_failed_save_is_in_view_questions_leaving_and_can_be_retried(launch, pools, fault):
    lms, page = opened(launch)
    lms.evaluate(f"() => {{ {fault}; }}")
    solve(page, pools[0][0])
    assert in_viewport(page.get_by_text("not saved to your course"))
    assert (raw(lms), asks_before_leaving(page)) == (None, True)
    lms.evaluate("() => { online = true; faults = {}; }")
    press(page, "Try again")
    assert (raw(lms), asks_before_leaving(page)) == ("50", False)
    assert not page.get_by_role("alert").is_visible()
    assert score(launch(held(lms, "suspend_data"))[1]) == 50


# Moodle, with no network: the values are dropped, and the commit is confirmed.
DISCONNECT = """() => {
    const {fetch} = window;
    top.faults = {LMSCommit() { top.pending = {}; return "true"; }};
    window.reconnect = () => { top.faults = {}; window.fetch = fetch; };
    window.fetch = () => Promise.reject(new TypeError());
}"""


def test_a_save_that_is_confirmed_with_no_network_is_reported_and_sent_later(launch, pools):
    lms, page = opened(launch)
    page.evaluate(DISCONNECT)
    solve(page, pools[0][0])
    assert comes_into_view(page, "not saved to your course")
    assert (raw(lms), asks_before_leaving(page)) == (None, True)
    page.evaluate("() => { reconnect(); dispatchEvent(new Event('online')); }")
    page.get_by_role("alert").wait_for(state="hidden")
    assert (raw(lms), asks_before_leaving(page)) == ("50", False)


def test_with_no_network_the_page_does_not_say_goodbye(launch):
    lms, page = opened(launch)
    page.evaluate(DISCONNECT)
    page.get_by_role("button", name="Save and finish").click()
    assert comes_into_view(page, "not saved to your course")
    assert not lms.evaluate("player.isTerminated()")


def test_a_player_that_forbids_requests_causes_no_false_alarm(visit, package):
    forbid = "window.fetch = () => Promise.reject(new TypeError())"
    page = play(visit({"lms": "<body>", "middle": MIDDLE, **package[0]}, forbid), {})
    page.get_by_role("button", name="Save and finish").click()
    assert comes_into_view(page, "You can close this page")


def test_work_that_never_reached_the_lms_is_sent_at_that_learners_next_launch(launch, pools):
    lms, page = opened(launch, student_id="x")  # which starts at the first variant
    lms.evaluate("online = false")
    answer_rightly(page, pools[0])
    page.goto("about:blank")
    assert score(launch(beside=lms, student_id="other")[1]) == 0
    assert raw(launch(beside=lms, student_id="x")[0]) == "10"


@pytest.mark.parametrize("core", [{"credit": "no-credit"}, {"lesson_mode": "review"}])
def test_a_launch_that_earns_nothing_says_so_and_writes_nothing(launch, pools, core):
    lms, page = opened(launch, lesson_status="incomplete", **core)
    answer_rightly(page, pools[0])
    assert in_viewport(page.get_by_text("earns no credit"))
    assert "are saved" not in page.inner_text("main")
    assert lms.evaluate("server") == {}


def test_a_preview_does_not_complete_the_attempt(launch):
    lms, page = launch(credit="no-credit", lesson_mode="browse")
    page.goto("about:blank")
    assert held(lms, "core.lesson_status") == "browsed"


@pytest.mark.parametrize(
    "fault",
    [
        f"LMSGetValue{THROWS}",
        "LMSGetValue: () => ''",
        "LMSGetValue: n => /raw|suspend/.test(n) ? '' : 'x', LMSGetLastError: () => '101'",
        "LMSInitialize: () => 'false'",
    ],
)
def test_a_record_that_cannot_be_read_is_not_overwritten(launch, pools, fault):
    lms, page = opened(launch, faults=fault, entry="resume", score={"raw": "100"})
    answer_rightly(page, pools[0])
    assert in_viewport(page.get_by_text("could not be read from your course"))
    assert lms.evaluate("server") == {}
    lms.evaluate("faults = {}")
    press(page, "Try again")
    assert (raw(lms), score(page)) in [(None, 100), ("100", 100)]
    assert held(lms, "suspend_data")


def test_an_older_tab_never_lowers_the_score_or_drops_the_newer_tabs_work(launch, pools):
    old_lms, old = opened(launch)
    _, new = launch(beside=old_lms)
    solve(choose(new, "slightly better"), pools[1][0])
    old_lms.bring_to_front()
    old.get_by_text("1 of 2 solved").wait_for()
    choose(old, "slightly better")
    assert raw(old_lms) is None
    answer_rightly(choose(old, "Every kind"), pools[0])
    assert raw(old_lms) == "60"
    assert score(launch(held(old_lms, "suspend_data"))[1]) == 60


@pytest.fixture
def overwritten(launch, pools):
    """Two devices launch at once. The first earns 10 and leaves, and then the second earns 50.

    Gives the first device's tab, and the arguments of a launch from the record that results.
    """
    (first, page), (second, other) = (launch(student_id="x") for _ in range(2))
    answer_rightly(choose(page, "Every kind"), pools[0])
    part_form(page, 1).get_by_role("textbox").fill("sqrt(")
    page.goto("about:blank")
    solve(choose(other, "slightly better"), pools[1][0])
    server = first.evaluate("server") | second.evaluate("server")
    assert server["cmi.core.score.raw"] == "50"
    objectives = [
        {"id": server[f"{name}.id"], "score": {"raw": server[f"{name}.score.raw"]}}
        for name in ("cmi.objectives.0", "cmi.objectives.1")
    ]
    record = {"suspend_data": server["cmi.suspend_data"], "score": {"raw": "50"}}
    return first, record | {"student_id": "x", "objectives": objectives}


def test_a_device_restores_its_overwritten_work_at_its_next_launch(launch, overwritten):
    first, record = overwritten
    lms, page = opened(launch, beside=first, **record | {"objectives": ()})
    assert (raw(lms), typed(page, 1)) == ("60", "sqrt(")
    assert typed(opened(launch, held(lms, "suspend_data"), student_id="x")[1], 1) == "sqrt("


def test_any_device_restores_overwritten_scores_from_the_objectives(launch, overwritten):
    lms, page = launch(**overwritten[1])
    assert (raw(lms), score(page)) == ("60", 60)


def test_an_attempt_that_was_reset_starts_afresh_in_the_same_browser(launch, overwritten):
    lms, page = launch(beside=overwritten[0], student_id="x")
    assert (raw(lms), score(page)) == (None, 0)


def test_a_mock_exam_on_another_device_displaces_no_answers(launch):
    (first, page), (second, other) = (launch(student_id="x") for _ in range(2))
    answer(choose(page, "Every kind"), 0, "77")
    page.goto("about:blank")
    other.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000; }")
    press(choose(other, "Mock exam"), "Start the mock exam")
    _, page = opened(launch, held(second, "suspend_data"), beside=first, student_id="x")
    assert typed(page, 0) == "77"


def test_an_lms_without_objectives_still_gets_the_score(launch, pools):
    refuses = "LMSGetValue(n) { return /objectives/.test(n) ? '' : this.LMSGetValue(n); }"
    lms, page = opened(launch, faults=refuses)
    answer_rightly(page, pools[0])
    assert (raw(lms), held(lms, "objectives.0.id")) == ("10", None)


def test_looking_round_on_another_device_writes_neither_score_nor_progress(launch, pools):
    lms, page = opened(launch)
    answer_rightly(page, pools[0])
    lms, page = launch(held(lms, "suspend_data"), score={"raw": "10"})
    choose(page, "slightly better").goto("about:blank")
    assert (raw(lms), held(lms, "suspend_data")) == (None, None)


def test_with_no_lms_it_works_says_so_and_leaves_nothing_for_the_next_learner(visit, package):
    page = choose(visit({"index.html": package[0]["index.html"]}), "Every kind")
    solve(page, package[1][0][0])
    assert (score(page), asks_before_leaving(page)) == (50, True)
    assert in_viewport(page.get_by_text("No course was found"))
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


ROUND_TRIP = """() => {
    const problems = Array.from({length: 60}, (_, n) =>
        ({key: `abc${100 + n}`, edition: "e", size: 30}));
    const typed = Array(6).fill("100−10/√π");
    const work = {typed, counted: typed, drafts: [], written: []};
    const standings = Object.fromEntries(problems.map(({key}, n) => [key, {
        edition: "e", variantIndex: 25, work, before: null, revealed: 9,
        best: 0.66667, solved: 11, stamp: 9e7 + n,
    }]));
    const progress = {...modules["progress/progress.js"].freshProgress(), standings};
    const encoding = modules["storage/encoding.js"];
    const {text} = encoding.toLimitedText(progress, problems, 4096);
    return [text, Object.values(encoding.fromText(text).standings)];
}"""


def test_60_problems_fit_the_suspend_limit_by_giving_up_the_oldest_answers(visit, package):
    page = visit({"index.html": with_modules(package[0]["index.html"])})
    text, standings = page.evaluate(ROUND_TRIP)
    assert len(text) <= 4096
    assert [each["best"] for each in standings] == [0.66667] * 60
    assert (standings[-1]["variantIndex"], standings[-1]["work"]["typed"][0]) == (25, "100−10/√π")
    assert (standings[0]["variantIndex"], standings[0]["work"]["typed"]) == (26, [])
