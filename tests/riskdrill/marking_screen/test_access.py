"""Who is answered by `riskdrill mark`, on the port that it chose."""

from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.riskdrill.marking_screen.essays import essay_room
from tests.riskdrill.marking_screen.tabs import running
from tests.support import run


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    room = essay_room(tmp_path_factory.mktemp("served"))
    with running(room.folder) as (_, address):
        yield room, urlsplit(address)


def ask(address, path, method="GET", **headers):
    connection = HTTPConnection(address.hostname, address.port)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


@pytest.mark.parametrize("page", ["", "assets/screen.js", "results/report.html"])
def test_every_request_needs_the_secret(served, page):
    _, address = served
    assert address.hostname == "127.0.0.1"
    status, headers, _ = ask(address, address.path + page)
    assert (status, headers["Content-Security-Policy"][:18]) == (200, "default-src 'none'")
    for prefix in ("/", address.path[:-2] + "/", address.path[:-1] + "x/", "/%C3%A9/"):
        assert ask(address, prefix + page)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "course.invalid"},
        {"Host": "course.invalid:{}", "Origin": "http://course.invalid:{}"},
        {"Origin": "http://course.invalid"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_foreign_host_or_origin_is_refused(served, headers, method):
    _, address = served
    headers = {name: value.format(address.port) for name, value in headers.items()}
    assert ask(address, f"{address.path}finish", method, **headers)[0] == 403


@pytest.mark.parametrize("page", ["results/../key.jsonl", "assets/..%2Fpage.html", "pages/..%5Cx"])
def test_no_other_file_is_served(served, page):
    _, address = served
    assert ask(address, address.path + page)[0] == 404


def test_a_port_in_use_and_a_folder_that_is_no_exam_are_named(served, tmp_path):
    room, address = served
    refused = run("mark", room.folder, "--port", address.port, "--no-open", ok=False)
    assert f"Port {address.port} cannot be used" in refused.stderr
    assert "not an exam folder" in run("mark", tmp_path, "--no-open", ok=False).stderr
