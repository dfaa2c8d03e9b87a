from hashlib import sha256
from zipfile import ZipFile

import pytest

from grader.files import limits
from grader.files.gather import gather
from problems.errors import UserError
from tests.grader.classroom import DATA, zipped


def content_of(document):
    try:
        return document.read()
    except UserError as error:
        return error


def found(*paths, skip=lambda _: False):
    with gather(paths, skip) as documents:
        return {each.name: content_of(each) for each in documents.values()}


def test_folders_and_zips_are_opened_within_one_another_and_litter_is_passed_over(tmp_path):
    inner = zipped({"c.txt": "C", "__MACOSX/._c.txt": "x", "empty/": ""})
    (tmp_path / "in" / "late").mkdir(parents=True)
    (tmp_path / "in" / "late" / "all.ZIP").write_bytes(zipped({"b\\b.txt": "B", "i.zip": inner}))
    for name in ("a.txt", ".DS_Store", "~$a.xlsx", ".~lock.a.ods#", "Thumbs.db"):
        (tmp_path / "in" / name).write_text("A")
    assert found(tmp_path / "in") == {
        "in/a.txt": b"A",
        "in/late/all.ZIP/b/b.txt": b"B",
        "in/late/all.ZIP/i.zip/c.txt": b"C",
    }


def test_a_zip_writes_nowhere(tmp_path):
    path = tmp_path / "deep" / "a.zip"
    path.parent.mkdir()
    path.write_bytes(zipped({"../out.txt": "A", f"{tmp_path}/absolute.txt": "B"}))
    assert sorted(found(path).values()) == [b"A", b"B"]
    assert set(tmp_path.rglob("*")) == {path.parent, path}


def test_moodles_download_gives_each_students_files():
    assert len(found(DATA / "moodle" / "4.5-submissions.zip")) == 4


def nested(depth):
    return zipped({"z.zip": nested(depth - 1)} if depth else {"a.txt": "A"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({f"{n}.txt": "" for n in range(11)}), "the limit is 10 files"),
        (zipped({"a.txt": bytes(2_000_001), "b.txt": bytes(1_000_000)}), "the limit is 3 MB"),
        (zipped({"a.txt": bytes(2_000_001)}), "the limit is 2 MB"),
        (nested(3), "3 zips within one another"),
        (zipped({"a.txt": "A"})[:-30], "not a whole zip"),
        (zipped({"a.txt": "A" * 99}).replace(b"a.txt", b"b.txt", 1), "could not be read"),
        (zipped({}), "empty"),
        (zipped({"essay.doc": bytes(5_000_000)}), "A .doc file cannot be marked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_reported_in_its_place(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(limits, "ZIP_FILES", 10)
    monkeypatch.setattr(limits, "ZIP_BYTES", 3_000_000)
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000_000)
    (tmp_path / "a.zip").write_bytes(content)
    (error,) = found(tmp_path / "a.zip").values()
    assert message in str(error)


def test_a_folders_limit_counts_only_what_may_hold_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_FILES", 2)
    for name in ("a.txt", "b.csv", "essay.DOCX", ".DS_Store", "ours.txt"):
        (tmp_path / name).write_text("A")
    assert len(found(tmp_path, skip=lambda path: path.stem == "ours")) == 3
    with pytest.raises(UserError, match="limit of 2 answer files"):
        found(tmp_path)


@pytest.mark.parametrize("second", ["b", "b.zip"])
def test_all_that_is_named_shares_the_limit_and_a_file_counts_once(tmp_path, monkeypatch, second):
    for name in ("a/1.txt", "a/2.txt", "b/1.txt", "b/2.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("A")
    (tmp_path / "b.zip").write_bytes(zipped({"1.txt": "A", "2.txt": "A"}))
    paths = [tmp_path / name for name in ("a", "a/1.txt", second, second)]
    monkeypatch.setattr(limits, "ANSWER_FILES", 4)
    assert len(found(*paths)) == 4
    monkeypatch.setattr(limits, "ANSWER_FILES", 3)
    with pytest.raises(UserError, match=f"{second}: this passes the limit of 3 answer files"):
        found(*paths)


def test_one_students_oversized_zip_does_not_shut_out_those_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_BYTES", 100_000)
    handed_in = {"ann.zip": zipped({"a.txt": bytes(200_000)}), "bo.zip": zipped({"b.txt": "B"})}
    (tmp_path / "all.zip").write_bytes(zipped(handed_in))
    documents = found(tmp_path / "all.zip")
    assert "too large" in str(documents["all.zip/ann.zip"])
    assert documents["all.zip/bo.zip/b.txt"] == b"B"


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_files_of_one_name_in_a_zip_are_both_read(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "A")
        archive.writestr("a.txt", "B")
    assert sorted(found(tmp_path / "a.zip").values()) == [b"A", b"B"]


def test_a_data_file_is_passed_over_only_while_it_is_unchanged(tmp_path):
    name = f"losses-{sha256(b'x').hexdigest()[:6]}.csv"
    (tmp_path / "a.zip").write_bytes(zipped({f"ann/{name}": "x", f"bo/{name}": "1a: 5"}))
    assert found(tmp_path / "a.zip") == {f"a.zip/bo/{name}": b"1a: 5"}


def test_a_linked_folder_is_reported_and_not_passed_over(tmp_path):
    for name in ("in", "late"):
        (tmp_path / name).mkdir()
    (tmp_path / "in" / "late").symlink_to(tmp_path / "late", target_is_directory=True)
    assert "Name it by itself" in str(found(tmp_path / "in")["in/late"])
