import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from problems.errors import UserError
from problems.sheet import Verdict
from riskdrill.practice.history import Attempt, History
from tests.support import run

VERSION_1 = (Path(__file__).parent / "data" / "history-1.sql").read_text("utf-8")
ATTEMPT = Attempt("p", "t", "R = 1", "m", 1, True, Verdict.MISTAKE, "wrong-sign", "It's $σ$.")


def stored(folder, script):
    history = History(folder)
    with closing(sqlite3.connect(history.path)) as database:
        database.executescript(script)
    return history


def test_two_sessions_share_one_history(tmp_path):
    one, other = History(tmp_path / "new"), History(tmp_path / "new")
    one.add(ATTEMPT)
    other.add(ATTEMPT)
    assert one.read() == [ATTEMPT, ATTEMPT]


def test_a_history_of_version_1_is_still_read_and_added_to(tmp_path):
    history = stored(tmp_path, VERSION_1)
    env = {"RISKDRILL_HOME": str(tmp_path)}
    progress = json.loads(run("progress", "--json", env=env).stdout)
    tallies = [(each["topic"], each["right"], each["answered"]) for each in progress["topics"]]
    assert tallies == [("two-candidate", 1, 4), ("correlated", 1, 1)]
    assert progress["mistakes"] == [{"name": "ignored-selection", "times": 2, "mended": False}]
    assert "Ignored selection: made 2 times" in run("progress", env=env).stdout
    history.add(ATTEMPT)
    assert history.read()[-1] == ATTEMPT


def test_progress_before_any_practice_writes_nothing(tmp_path):
    assert "Nothing practised" in run("progress", env={"RISKDRILL_HOME": str(tmp_path)}).stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (VERSION_1 + "PRAGMA user_version = 2;", "newer version"),
        (VERSION_1 + "UPDATE attempts SET tries = 'many';", "damaged"),
        (VERSION_1 + "DROP TABLE attempts;", "damaged"),
        ("CREATE TABLE recipes (name);", "some other database"),
    ],
    ids=["newer", "bad row", "no table", "foreign"],
)
def test_a_history_that_cannot_be_used_is_named_and_left_alone(tmp_path, script, message):
    history = stored(tmp_path, script)
    before = history.path.read_bytes()
    with pytest.raises(UserError, match=message):
        history.read()
    assert history.path.read_bytes() == before


@pytest.mark.parametrize("kept", [50, 5000])
def test_practice_stops_at_a_history_that_was_cut_short(tmp_path, kept):
    path = stored(tmp_path, VERSION_1).path
    path.write_bytes(cut := path.read_bytes()[:kept])
    done = run("practice", ok=False, input="1\n", env={"RISKDRILL_HOME": str(tmp_path)})
    assert f"{path}: the history is damaged" in done.stderr
    assert path.read_bytes() == cut
