import json
import re
import signal
import subprocess
import sys
from math import pi, sqrt

import pytest
from typer.testing import CliRunner

from problems.catalogue import NAMES, slot_for
from problems.course import arrange
from problems.drawing import fresh_variants
from problems.errors import UserError
from riskdrill.cli import app
from riskdrill.practice.history import History
from riskdrill.practice.schedule import Schedule
from tests.simulated import right_answer
from tests.support import ROOT, make_exam
from tests.templates.practice.student import WRITTEN

FIXED = ROOT / "tests" / "grader" / "data" / "fixed.md"


def command(*args, lines=()):
    done = CliRunner().invoke(app, [*map(str, args)], "\n".join(lines), catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


@pytest.fixture
def practise(tmp_path, monkeypatch):
    monkeypatch.setenv("RISKDRILL_HOME", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "80")

    monkeypatch.setattr("webbrowser.open", lambda address: print("opened", address))

    def play(*lines, problem=FIXED, seed=1):
        chosen = ("--problem", problem) if problem else ()
        return command("practice", *chosen, "--seed", seed, lines=lines)

    return play


def test_a_student_who_works_from_the_question_is_right(practise, tmp_path):
    question = " ".join(practise(problem="two-equal-normal").split())
    risk, variance = map(float, re.search(r"of (\d+)\..*?N\(0, ([\d.]+)\)", question).groups())
    optimism = sqrt(variance / pi)
    session = practise(f"{risk - optimism:.3f}", f"{optimism:.4f}", problem="two-equal-normal")
    assert session.count("✓ Correct") == 2
    assert "2 of 2 parts right first time" in session
    assert "$" not in session
    assert "\x1b" not in session


def test_a_named_mistake_gets_its_feedback_and_another_try(practise):
    session = practise("100", "hint", "what?", "", "100-10/√π")
    shown = ["ignored selection", "The lower score is biased.", "Try again", "Halve the expected"]
    shown += ["Could not be read", "Correct", "Read as 100 − 10/√π", "(b)"]
    assert [session.index(text) for text in shown] == sorted(map(session.index, shown))
    progress = json.loads(command("progress", "--json"))
    assert progress["mistakes"] == [{"name": "ignored-selection", "times": 1, "mended": False}]
    assert (progress["topics"][0]["answered"], progress["topics"][0]["right"]) == (1, 0)


def test_the_answer_is_shown_after_three_tries_and_the_last_one_carries_forward(practise):
    assert "94.358" not in practise("91", "92")
    session = practise("91", "92", "93", "7")
    assert "The answer is 94.358" in session
    assert "Right from your earlier answer" in session


def test_every_kind_of_part_is_asked_and_marked(practise):
    session = practise(*["skip"] * 4, "b", "c and a", "sigma/sqrt(pi)", "quit", "ignored")
    assert session.count("✓ Correct") == 3
    assert "B. The true risk, R = 100" in session
    assert "Worked solution" in session
    assert "ignored" not in session


def test_the_solution_ends_a_problem_and_next_shows_nothing(practise):
    assert "94.358" in practise("solution")
    session = practise("next")
    assert "94.358" not in session
    assert "━━ 2." in session


def test_a_table_is_shown_whole_or_by_the_row(practise):
    row, whole = practise("table 0.707"), practise("table")
    assert ("0.7611" in row, "0.8413" in row, "0.8413" in whole) == (True, False, True)
    assert "1.5388" in practise("table 10", problem="many-normal")


def test_a_figure_is_sketched_and_can_be_opened(practise, tmp_path):
    session = practise("figure", "solution", problem="many-normal")
    assert re.search("[⠁-⣿]{5}", session)
    assert max(len(line) for line in session.splitlines() if "figure-1.svg" not in line) <= 80
    assert (tmp_path / "figure-1.svg").read_text("utf-8").startswith("<svg")


@pytest.mark.parametrize("name", NAMES)
def test_each_problem_and_its_solution_show_no_markup(practise, name):
    session = practise("hint", "solution", problem=name)
    assert "Worked solution" in session
    assert not re.search(r"\\[a-z]|\*\*|figure:", session)


def test_the_page_is_written_to_the_data_folder(practise, tmp_path):
    page = tmp_path / "practice.html"
    printed = command("practice", "--web", "--problem", "two-equal-normal")
    assert printed.startswith(f"{page}\nopened {page.as_uri()}\nNext")
    assert "Two equally good models" in page.read_text("utf-8")


def test_the_page_is_the_same_when_it_is_built_again(practise, tmp_path):
    pages = []
    for name in ("two-equal-normal", "many-normal", "two-equal-normal", "two-equal-normal"):
        command("practice", "--web", "--problem", name)
        pages.append((tmp_path / "practice.html").read_text("utf-8"))
    assert pages[1] != pages[0] == pages[2] == pages[3]


def test_a_newcomer_is_shown_the_path_and_a_lesson_and_moves_on_by_solving(practise):
    first = practise(problem=None)
    shown = ["What is a test score? (start here)", "Lesson 1", "Worked example", "(a)"]
    assert [first.index(text) for text in shown] == sorted(map(first.index, shown))
    variant = next(fresh_variants(slot_for("one-test-score"), "1"))
    assert "Lesson 2: Choosing" in practise(*map(right_answer, variant.parts), problem=None)
    again = practise(problem=None)
    assert "What is a test score? (mastered)" in again
    assert "Lesson 1" not in again
    lessons = json.loads(command("progress", "--json"))["lessons"]
    assert [each["name"] for each in lessons if each["mastered"]] == ["test-score"]


def test_an_unknown_topic_is_refused_with_the_nearest():
    with pytest.raises(UserError, match="Did you mean 'correlated'"):
        command("practice", "--topic", "corelated")


def test_a_written_part_is_ticked_by_the_student_and_is_outside_the_history(practise, tmp_path):
    (tmp_path / "why.md").write_text(WRITTEN, "utf-8")
    session = practise("skip", "It is", "twice", "", "n", "y", problem=tmp_path / "why.md")
    shown = ["> twice", "Two lots of it.", "Says two", "Your own mark: 2 of 3 points"]
    assert [session.index(text) for text in shown] == sorted(map(session.index, shown))
    assert [attempt.part for attempt in History(tmp_path).read()] == ["double"]


def test_a_seed_and_an_empty_history_fix_the_session(practise):
    first, again, other = (practise("next", "next", problem=None, seed=s) for s in (1, 1, 2))
    assert first == again != other


def test_practice_does_not_draw_the_exam_with_the_same_seed(tmp_path):
    key = make_exam(tmp_path, 10, ["two-unequal-normal"], seed="1")
    slot = slot_for("two-unequal-normal")
    schedule = Schedule(arrange([slot], []), "1")
    practised = {schedule.next_variant(slot, []).numbers for _ in range(10)}
    assert len(practised) == 10
    assert practised.isdisjoint(sheet.problems[0].numbers for sheet in key.sheets)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_cleanly_and_loses_nothing(practise, tmp_path):
    args = [sys.executable, "-m", "riskdrill", "practice", "--problem", FIXED]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(args, cwd=ROOT, encoding="utf-8", **pipes) as process:
        print("94.358", file=process.stdin, flush=True)
        next(line for line in process.stdout if "Correct" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (0, "")
    assert [attempt.verdict for attempt in History(tmp_path).read()] == ["correct"]
