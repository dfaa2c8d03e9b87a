import pytest

from tests.templates.lms import trials


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    return trials.plain_exam(tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="session")
def altered(tmp_path_factory):
    return trials.altered_exam(tmp_path_factory.mktemp("altered"))


@pytest.fixture(scope="session")
def lettered(tmp_path_factory):
    return trials.choice_exam(tmp_path_factory.mktemp("lettered"))


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    return trials.Trial(tmp_path_factory.mktemp("written"), problems=[trials.WRITTEN])


@pytest.fixture(params=["plain", "altered", "lettered"])
def trial(request):
    return request.getfixturevalue(request.param)
