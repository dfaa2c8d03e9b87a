"""What tests in every folder share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from problems.catalogue import DEFAULT, slot_for
from problems.exam.enrolment import Enrolment, lettered, numbered
from problems.exam.key import Key
from problems.exam.settings import Exam, Layout
from problems.runtime.storage import ExamFolder
from templates.job import Job

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


def require(available, reason):
    """Skip a test whose outside help is missing. In CI, which installs it all, fail instead."""
    if not available:
        (pytest.fail if os.environ.get("RISKDRILL_FULL_TESTS") else pytest.skip)(reason)


def run(*args, ok=True, **options):
    """Run the command in a process of its own, as a user does."""
    env = {**os.environ, "PYTHONPATH": str(ROOT), **options.pop("env", {})}
    command = [sys.executable, "-m", "riskdrill", *map(str, args)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    return done


def make_exam(folder, students=3, problems=None, seed="1", **exam_fields):
    """Draw an exam into a folder, and return its key. `students` is a count or a list."""
    slots = tuple(map(slot_for, problems or DEFAULT))
    exam = Exam(**{"slots": slots, "title": "Quiz", **exam_fields})
    if isinstance(students, int):
        students = (lettered if exam.versions else numbered)(students)
    return Enrolment(Key(seed, exam, (), ()), students).enrol(ExamFolder(Path(folder)))


def job(folder, key, **layout):
    return Job(key, ExamFolder(Path(folder)), Layout(**layout))


def contents(folder):
    """Each file's bytes, by its path inside the folder. Windows keeps no lock file after a run."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
