import signal

import pytest
from hypothesis import settings

from tests.browser import chromium, visit  # noqa: F401 (fixtures)
from tests.grader.classroom import Room

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts `pytest &` with SIGINT ignored. The commands under test would inherit that, and
# never see a test's Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def room(tmp_path):
    """An exam of three students, ready to be graded."""
    return Room(tmp_path)
