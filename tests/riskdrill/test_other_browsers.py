"""Each page's main path in Firefox and WebKit. The other tests of pages use Chromium."""

import pytest

from problems.sheet import Student
from riskdrill.grading import grade
from templates import practice
from tests.grader.classroom import verdicts
from tests.other_browsers import ENTER, firefox, webkit
from tests.riskdrill.marking_screen.essays import ANN, essay_room
from tests.riskdrill.marking_screen.tabs import running
from tests.simulated import right_answer
from tests.support import ROOT, job, make_exam
from tests.templates.paper.reading import write
from tests.templates.practice.student import page_variants

# The browsers ask where to save a file, each in its own way, so it is read from its link.
KEEP_DOWNLOAD = """
const script = document.createElement("script");
script.text = `HTMLAnchorElement.prototype.click = async function () {
  const kept = Object.assign(document.createElement("pre"), { id: "downloaded" });
  kept.textContent = await (await fetch(this.href)).text();
  document.body.append(kept);
}`;
document.body.append(script);
"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as opened:
        yield opened


def test_practice_marks_simulates_and_remembers(window, tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"])
    variant = page_variants(key)[0][0]
    address = practice.write(job(tmp_path, key)).paths[0].as_uri()
    window.open(address)
    window.find("[data-is=begin]").click()
    window.find("nav [data-view=problem]", variant.title).click()
    box = window.find(".part input")
    box.send_keys(variant.model["risks"][0] + ENTER)
    assert "Ignored selection" in window.find(".part[data-verdict=mistake]").text
    box.clear()
    box.send_keys(right_answer(variant.parts[0]) + ENTER)
    window.find(".part[data-verdict=correct]")
    window.find("summary", "See the curse").click()
    window.find("button", "Draw a test set").click()
    window.find("th [data-is=count]", "1")
    window.open("about:blank")
    window.open(address)
    assert window.find("[data-is=score]", "50").text == "50"


def test_an_answer_page_saves_a_file_that_is_graded(window, tmp_path):
    problem = str(ROOT / "tests/templates/paper/data/every-kind.md")
    key = make_exam(tmp_path / "exam", [Student("s1")], [problem])
    write("html", tmp_path / "exam", key)
    n = int(key.sheets[0].problems[0].given[0])
    window.open((tmp_path / "exam/students/s1.html").as_uri())
    for label, typed in [("1a", f"{n}/3"), ("1b", f"a_M sigma/sqrt({n})"), ("1e", "Luck.")]:
        window.find(f"#answer-{label}").send_keys(typed)
    for label, letter in [("1c", "B"), ("1d", "A"), ("1d", "C")]:
        window.find(f"input[name='{label}'][value={letter}]").click()
    window.find("#echo-1b math mfrac")
    window.run(KEEP_DOWNLOAD)
    window.find("[data-is=save]").click()
    (tmp_path / "s1.txt").write_text(window.find("#downloaded").text, encoding="utf-8")
    assert verdicts(grade(tmp_path / "exam", [tmp_path / "s1.txt"])) == ["correct"] * 4 + [
        "pending"
    ]


def test_an_answer_is_marked_on_the_screen_and_its_feedback_shows_stacked_fractions(
    window, tmp_path
):
    room = essay_room(tmp_path, [ANN])
    with running(room.folder, "--marker", "ann") as (_, address):
        window.open(address)
        window.find("main").send_keys(ENTER)
        window.find("main:has(#answer)").send_keys("1")
        window.find(".rubric .item", "3").click()
        window.find(".rubric .item[aria-pressed=true]", "3")
    room.grade()
    assert room.posted() == {ANN: 2 + 2}

    window.open((room.results / "feedback" / f"{ANN}.html").as_uri())
    assert "lower error" in window.find("#part-1c").text
    window.run("for (const each of document.querySelectorAll('details')) each.open = true")
    above, below = (window.find(f"mfrac > :nth-child({n})").rect for n in (1, 2))
    assert 0 < above["height"] <= below["y"] - above["y"]
