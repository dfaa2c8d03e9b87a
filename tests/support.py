"""What tests in every folder share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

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
