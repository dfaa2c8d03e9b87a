import re
import subprocess
import sys
import time
from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from problems.errors import UserError
from riskdrill.cli import app
from riskdrill.practice.history import History
from tests.support import ROOT

FIXED = str(ROOT / "tests/grader/data/fixed.md")  # its first answers are 94.358 and 5.642


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RISKDRILL_HOME", str(tmp_path))


def practice(*args, lines=()):
    return CliRunner().invoke(app, ["practice", *args], "\n".join(lines), catch_exceptions=False)


@contextmanager
def killed_after_one_answer(*args):
    command = [sys.executable, "-m", "riskdrill", "practice", "--problem", FIXED, *args]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes) as process:
        print("94.358", file=process.stdin, flush=True)
        next(line for line in process.stdout if line.startswith("(b)"))
        yield
        process.kill()


def test_there_is_no_hint_or_mark_until_it_is_handed_in(tmp_path):
    lines = ["hint", "91", "next", "1", "100", "quit"]
    session = practice("--mock", "--problem", FIXED, lines=lines).stdout
    sitting, _, feedback = session.partition("feedback")
    assert not re.search("✗|✓|Hint|94.358", sitting)
    for text in ("You wrote: 100", "ignored selection", "94.358", "Worked solution", "mark: 0 of"):
        assert text in feedback
    assert History(tmp_path).read()[0].mistake == "ignored-selection"


def test_only_answers_given_in_time_count(monkeypatch):
    times = iter([0, 1, 2, 3, 4, 61])
    monkeypatch.setattr("riskdrill.practice.mock_exam.time", Mock(time=lambda: next(times)))
    session = practice("--minutes", "1", "--problem", FIXED, lines=["94.358", "5.642"]).stdout
    assert "Time is up" in session
    assert "Your mark: 1 of" in session


def test_a_killed_exam_is_resumed_with_its_answers_and_recorded_once(tmp_path):
    with killed_after_one_answer("--mock"), pytest.raises(UserError, match="another terminal"):
        practice("--mock")
    assert "mock exam is unfinished" in practice("--problem", FIXED).stdout
    session = practice("--mock", lines=["", "5.642", "quit"]).stdout
    assert "keeps your answer: 94.358" in session
    assert "Your mark: 2 of" in session
    assert "Your mark: 0 of" in practice("--mock", "--problem", FIXED).stdout
    assert [each.verdict for each in History(tmp_path).read()].count("correct") == 2


def test_an_exam_whose_time_ran_out_while_it_was_closed_is_marked_as_it_stood(monkeypatch):
    with killed_after_one_answer("--minutes", "5"):
        later = time.time() + 301
    monkeypatch.setattr("riskdrill.practice.mock_exam.time", Mock(time=lambda: later))
    session = practice("--mock", lines=["", "5.642"]).stdout
    assert "time is up" in session
    assert "Your mark: 1 of" in session


@pytest.mark.parametrize("stored", [b'{"version": 2}', b'{"version": 1, "vari', b"\xff"])
def test_an_unfinished_exam_that_cannot_be_read_is_named_and_left_alone(tmp_path, stored):
    (tmp_path / "mock-exam.json").write_bytes(stored)
    with pytest.raises(UserError, match=r"mock-exam\.json.*untouched"):
        practice("--mock")
    assert (tmp_path / "mock-exam.json").read_bytes() == stored
