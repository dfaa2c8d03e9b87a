from zipfile import ZipFile

import pytest

from templates.archive import write_zip


def test_members_come_back_in_order_with_no_trace_of_the_clock(tmp_path):
    write_zip(tmp_path / "a.zip", [("z.xml", "é"), ("d/é.png", b"\x00"), ("s.txt", iter("abc"))])
    with ZipFile(tmp_path / "a.zip") as archive:
        contents = [(name, archive.read(name)) for name in archive.namelist()]
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert contents == [("z.xml", b"\xc3\xa9"), ("d/é.png", b"\x00"), ("s.txt", b"abc")]


def test_a_failure_half_way_leaves_the_old_archive(tmp_path):
    def members():
        yield "a", "new"
        raise KeyboardInterrupt

    (tmp_path / "a.zip").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_zip(tmp_path / "a.zip", members())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
