import shutil
from itertools import count

import pytest

import riskdrill
from problems.exam.key import read_key
from problems.runtime.storage import ExamFolder
from tests.faults import finish, killed, start, with_full_disk, with_little_memory
from tests.problems.written import source
from tests.support import contents

EXAM = {"problems": ["two-equal-normal"], "seed": 1, "formats": "md"}


@pytest.fixture
def folders(tmp_path):
    """An exam of one student, and what it should be once a second has joined."""
    riskdrill.generate(tmp_path / "before", students=1, **EXAM)
    shutil.copytree(tmp_path / "before", tmp_path / "after")
    riskdrill.generate(tmp_path / "after", students=2, **EXAM)
    return tmp_path / "before", contents(tmp_path / "after")


def test_killed_at_any_file_it_loses_nothing_and_a_second_run_finishes(tmp_path, folders):
    original, after = folders
    before = contents(original)
    for nth in count(1):
        out = shutil.copytree(original, tmp_path / str(nth))
        if not killed(nth, "generate", "--out", out, "--students", 2, "--format", "md"):
            break
        left = {name: data for name, data in contents(out).items() if not name.endswith(".part")}
        assert left.keys() >= before.keys()
        assert all(data in (before.get(name), after[name]) for name, data in left.items())
        riskdrill.generate(out, students=2, formats="md")
        assert contents(out) == after
    assert nth > 4


def test_a_full_disk_is_named_and_leaves_the_old_key(folders):
    out, after = folders
    before = contents(out)
    size = len(before["instructor/key.jsonl"]) + 100
    code, errors = with_full_disk(size, "generate", "--out", out, "--students", 2, "--format", "md")
    assert code == 1 and "key.jsonl: could not be written" in errors
    assert contents(out) == before
    riskdrill.generate(out, students=2, formats="md")
    assert contents(out) == after


def test_two_runs_at_once_share_one_key_that_has_both_rosters(tmp_path):
    out, runs = tmp_path / "exam", []
    for group in "ab":
        roster = tmp_path / f"{group}.csv"
        roster.write_text("id\n" + "".join(f"{group}{n}\n" for n in range(40)))
        runs.append(start("generate", "--out", out, "--roster", roster, "--format", "none"))
    assert [finish(each)[0] for each in runs] == [0, 0]
    entries = read_key(ExamFolder(out)).entries
    assert len(entries) == 80
    for entry in entries:
        assert entry.code in (out / "students" / f"{entry.file}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (source('[draw]\nx = "1..999999999999"\n[parts.y]\nask="?"\nanswer="x"'), "values in all"),
        ("x" * 5_000_000, "larger than the limit"),
    ],
    ids=["draw", "file"],
)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, text, message):
    (tmp_path / "big.md").write_text(text)
    options = ["--out", tmp_path / "exam", "--problem", tmp_path / "big.md"]
    code, errors = with_little_memory("generate", *options)
    assert code == 1 and message in errors
