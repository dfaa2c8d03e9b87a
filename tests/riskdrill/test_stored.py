"""What users have stored must open in every release. Never make data/format-1 again."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

import riskdrill
from templates.formats import FORMATS
from tests.support import run

STORED = Path(__file__).parent / "data" / "format-1"
MARKS = json.loads((STORED / "marks.json").read_text("utf-8"))


@pytest.fixture
def exam(tmp_path):
    return shutil.copytree(STORED, tmp_path / "copy") / "exam"


def kept(found, like):
    """The fields that version 1 had, since a release may add more."""
    if isinstance(like, dict):
        return {name: kept(found[name], each) for name, each in like.items()}
    if isinstance(like, list):
        return [kept(*pair) for pair in zip(found, like, strict=True)]
    return pytest.approx(found) if isinstance(like, float) else found


def test_stored_submissions_and_decisions_give_the_same_marks(exam):
    assert kept(json.loads(run("grade", exam, "--json").stdout), MARKS) == MARKS


def test_the_answer_files_give_the_same_marks(exam):
    (exam / "instructor/submissions.json").unlink()
    done = run("grade", exam, exam.parent / "class.csv", exam.parent / "late.txt", "--json")
    assert kept(json.loads(done.stdout), MARKS) == MARKS


@pytest.mark.parametrize("form", [name for name in FORMATS if name != "docx"])
def test_a_stored_key_is_exported(exam, form):
    first = riskdrill.export(exam, form)[form].paths[0]
    if first.is_dir():
        assert sorted(path.stem for path in first.glob(f"*.{form}")) == ["001", "002", "003"]
    else:
        assert first.stat().st_size > 5000


def test_a_newcomer_joins_from_the_stored_problem_files_and_changes_nobody(exam):
    before = json.loads(run("key", exam, "--json").stdout)["sheets"]
    riskdrill.generate(exam, students=1, formats="none")
    *old, new = json.loads(run("key", exam, "--json").stdout)["sheets"]
    assert old == before
    assert [each["problem"] for each in new["problems"]] == [
        each["problem"] for each in before[0]["problems"]
    ]


def test_one_seed_always_draws_the_same(tmp_path):
    """A golden test: it changes only when a default problem, or the drawing, is meant to."""
    made = riskdrill.generate(tmp_path, students=2, seed="golden", formats="none")
    first, second = made.key.sheets
    assert (first.code, second.code) == ("X9WX8U", "B5TK7B")
    assert [variant.numbers for variant in first.problems] == [
        "R = 156, sigma = 25",
        "R_A = 73, d = -7, tau = 9/2",
        "R_A = 55, d = -3, unit = 1, shape = [-1, 4], weights = [4, 1]",
        "R = 72, M = 4, unit = 3, shape = [-2, 0, 1], weights = [3, 1, 6]",
        "R = 120, tau = 7, M = 80",
        "R = 110, tau = 4, M = 8, rho = 9/20",
    ]
    ranges = [f"{band.low} {band.high}" for part in second.parts() for band in part.table]
    assert hashlib.sha256(" ".join(ranges).encode()).hexdigest()[:16] == "b1885cfd3bb3b689"
