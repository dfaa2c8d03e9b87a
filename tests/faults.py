"""Running the command so that it dies, or runs out of room, part of the way through."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

# Dies with no clean-up, as under `kill -9`, when about to put its nth finished file in place.
_KILL = """
import os, sys
left = [{}]
def count(event, _):
    if event == "os.rename":
        left[0] -= 1
        if not left[0]:
            os._exit(9)
sys.dont_write_bytecode = True
sys.addaudithook(count)
"""
_LIMIT = "import resource; resource.setrlimit(resource.{0}, ({1}, {1}))"


def start(*args, before=""):
    code = f"{before}\nfrom riskdrill.cli import main\nmain()"
    return subprocess.Popen(
        [sys.executable, "-B", "-c", code, *map(str, args)],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def finish(process):
    """The exit code and standard error."""
    errors = process.communicate()[1]
    assert "Traceback" not in errors, errors
    return process.returncode, errors


def killed(nth, *args):
    """Whether the command got as far as its nth file, and so was killed."""
    return finish(start(*args, before=_KILL.format(nth)))[0] == 9


def with_full_disk(size, *args):
    """A write fails once its file is this large."""
    pytest.importorskip("resource")
    return finish(start(*args, before=_LIMIT.format("RLIMIT_FSIZE", size)))


def with_little_memory(*args):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a memory cap")
    return finish(start(*args, before=_LIMIT.format("RLIMIT_DATA", 500_000_000)))
