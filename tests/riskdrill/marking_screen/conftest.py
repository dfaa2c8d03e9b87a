import pytest

from tests.riskdrill.marking_screen.essays import essay_room


@pytest.fixture
def room(tmp_path):
    return essay_room(tmp_path)
