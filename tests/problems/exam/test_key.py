import pytest

from problems.errors import UserError
from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder
from tests.support import make_exam


@pytest.fixture
def folder(tmp_path):
    make_exam(tmp_path, 2, ["two-equal-normal"])
    return ExamFolder(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda key: b"",
        lambda key: key[: len(key) // 2],
        lambda key: key[: key.rindex(b'{"sha256"')],
        lambda key: key.replace(b'"credit":1.0', b'"credit":9.0', 1),
        lambda key: key.replace(b'"code"', b'"\xff\xfe"', 1),
        lambda key: b"[]\n" + key,
        lambda key: key + key,
    ],
)
def test_a_damaged_key_is_named_as_such(folder, damage):
    folder.key.write_bytes(damage(folder.key.read_bytes()))
    with pytest.raises(UserError, match="the key is damaged"):
        read_key(folder)


def test_a_newer_key_is_named_as_such(folder):
    folder.key.write_text('{"version": 99, "anything": "else"}\n')
    with pytest.raises(UserError, match="newer version"):
        read_key(folder)


def test_windows_line_ends_do_no_harm(folder):
    sheets = list(read_key(folder).sheets)
    folder.key.write_bytes(folder.key.read_bytes().replace(b"\n", b"\r\n"))
    assert list(read_key(folder).sheets) == sheets
