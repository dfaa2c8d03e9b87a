import os
import sys

import pytest

import riskdrill
from problems.errors import UserError
from problems.runtime.storage import write_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and modes")


def test_a_link_is_written_through_and_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to("real")
    for content in ("first", "second"):
        write_file(tmp_path / "link", content)
        assert (tmp_path / "real").read_text() == content
    assert (tmp_path / "link").is_symlink()


@pytest.mark.parametrize("name", ["pipe", "link"])
def test_a_pipe_is_refused_and_left_in_place(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with pytest.raises(UserError, match="a device or a pipe"):
        write_file(tmp_path / name, "text")
    assert (tmp_path / name).is_fifo()


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "key").touch(0o600)
    write_file(tmp_path / "key", "text")
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600


def test_an_export_cannot_reach_the_key_through_a_link(tmp_path):
    riskdrill.generate(tmp_path, students=1, problems=["two-equal-normal"], formats="none")
    (tmp_path / "quiz.xml").symlink_to(tmp_path / "instructor/key.jsonl")
    with pytest.raises(UserError, match="the exam needs this file"):
        riskdrill.export(tmp_path, "moodle", out=tmp_path / "quiz.xml")
