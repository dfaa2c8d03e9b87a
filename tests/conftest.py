import pytest
from hypothesis import settings

from tests.browser import chromium, visit  # noqa: F401 (fixtures)
from tests.grader.classroom import Room

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def room(tmp_path):
    """An exam of three students, ready to be graded."""
    return Room(tmp_path)
