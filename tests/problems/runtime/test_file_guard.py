"""No command loses a file that a person wrote or changed."""

import os
import shutil
from itertools import count
from pathlib import Path

import pytest

import riskdrill
from problems.errors import UserError
from problems.runtime.storage import ExamFolder, remove_file, write_file
from problems.runtime.workers import Workers
from tests.faults import killed
from tests.support import ROOT, contents, run

SMALL = {"problems": ["two-equal-normal"], "students": 2, "formats": "md", "seed": 1}


@pytest.fixture
def exam(tmp_path):
    riskdrill.generate(tmp_path / "exam", **SMALL)
    return ExamFolder(tmp_path / "exam")


def set_aside(exam):
    return contents(exam.instructor / "set-aside")


def write_all(exam, files, out=None):
    with exam.guarded(out) as notes:
        for name, text in files.items():
            path = (out or exam.results) / name
            write_file(path, text) if text else remove_file(path)
    return notes


def test_each_edit_of_a_worksheet_is_set_aside_and_named(exam):
    sheet = exam.students / "s001.md"
    original = sheet.read_bytes()
    for edit, kept in (("first", "s001.md"), ("second", "s001-2.md")):
        sheet.write_text(edit)
        (note,) = riskdrill.export(exam.root, "md")["md"].notes
        assert str(exam.instructor / "set-aside/students" / kept) in note
    assert set_aside(exam) == {"students/s001.md": b"first", "students/s001-2.md": b"second"}
    assert sheet.read_bytes() == original


def test_its_own_files_are_replaced_without_a_word_wherever_the_exam_is_moved(exam, tmp_path):
    riskdrill.export(exam.root, "md", out=tmp_path / "out")
    moved = ExamFolder(Path(shutil.move(exam.root, tmp_path / "moved")))
    for out in (None, tmp_path / "out"):
        assert not riskdrill.export(moved.root, "md", out=out, layout={"answer_grid": True})[
            "md"
        ].notes
    assert not set_aside(moved)


@pytest.mark.parametrize("command", ["export exam --to gift", "preview two-discrete"])
def test_a_persons_file_elsewhere_is_refused_and_its_own_is_not(exam, tmp_path, command):
    (tmp_path / "mine.html").write_text("id,name")
    before = contents(tmp_path)
    said = run(*command.split(), "--out", "mine.html", cwd=tmp_path, ok=False).stderr
    assert "mine.html: riskdrill would replace this file" in said
    assert contents(tmp_path) == before
    for _ in range(2):
        run(*command.split(), "--out", "ours.html", cwd=tmp_path)


def test_a_link_to_a_persons_file_is_not_written_through(exam, tmp_path):
    (tmp_path / "roster.csv").write_text("id,name")
    (exam.instructor / "moodle.xml").symlink_to(tmp_path / "roster.csv")
    with pytest.raises(UserError, match="would replace"):
        riskdrill.export(exam.root, "moodle")
    assert (tmp_path / "roster.csv").read_text() == "id,name"


def test_a_second_exam_cannot_write_over_the_firsts_results(exam, tmp_path):
    riskdrill.generate(tmp_path / "other", **SMALL)
    write_all(exam, {"scores.csv": "21"}, tmp_path / "out")
    with pytest.raises(UserError, match="another exam's"):
        write_all(ExamFolder(tmp_path / "other"), {"new": "1", "scores.csv": "3"}, tmp_path / "out")
    assert contents(tmp_path / "out") == {"scores.csv": b"21"}


def test_an_outdated_file_is_removed_only_if_nobody_changed_it(exam):
    write_all(exam, {"a.html": "A", "b.html": "B"})
    (exam.results / "b.html").write_text("B, with a comment")
    write_all(exam, {"a.html": "", "b.html": ""})
    assert (contents(exam.results), set_aside(exam)) == (
        {},
        {"results/b.html": b"B, with a comment"},
    )


def test_a_file_that_is_open_in_excel_leaves_all_the_results_as_they_were(exam, monkeypatch):
    write_all(exam, dict.fromkeys(["scores.csv", "edited.csv", "stale.html", "open.csv"], "old"))
    for name in ("edited.csv", "open.csv"):
        (exam.results / name).write_text("changed")
    before, replace = contents(exam.root), os.replace

    def as_on_windows(source, target):
        if Path(target).name == "open.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    new = {"scores.csv": "1", "edited.csv": "2", "stale.html": "", "more.csv": "3", "open.csv": "4"}
    with pytest.raises(UserError, match=r"open\.csv: .* close it in Excel"):
        write_all(exam, new)
    assert contents(exam.root) == before


def test_grade_sets_edited_results_aside_and_writes_none_while_one_is_locked(room, monkeypatch):
    room.grade({"a.csv": room.rows("00251")})
    room.put("exam/instructor/results/scores.csv", "with my notes")
    before, replace = contents(room.results), os.replace

    def as_on_windows(source, target):
        if Path(target).name == "gradebook-canvas.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(UserError, match="close it in Excel"):
        patch.setattr(os, "replace", as_on_windows)
        room.grade({"b.csv": room.rows("00252")})
    assert contents(room.results) == before
    assert "scores.csv was changed" in room.grade().notes[0]
    assert room.posted().keys() == {"00251", "00252"}
    assert set_aside(ExamFolder(room.folder)) == {"results/scores.csv": b"with my notes"}


def write_page(path):
    write_file(path, path.stem)
    return os.getpid()


def test_what_worker_processes_write_is_guarded_and_recorded(exam):
    pages = [exam.results / f"{n}.html" for n in range(8)]
    for page in pages:
        write_file(page, "unrecorded")
    with Workers(2) as pool, exam.guarded() as notes:
        assert len(set(pool.map(write_page, pages))) == 2
    assert len(set_aside(exam)) == 8
    assert "4.html and 3 more were changed" in notes[0]
    assert not write_all(exam, {page.name: "newer" for page in pages})


def test_an_export_that_is_killed_at_any_file_keeps_an_edit_and_its_record(exam, tmp_path):
    (exam.students / "s002.md").write_text("edited")
    twin = shutil.copytree(exam.root, tmp_path / "twin")
    riskdrill.export(twin, "md", layout={"answer_grid": True})
    for nth in count(1):
        copy = shutil.copytree(exam.root, tmp_path / str(nth))
        if not killed(nth, "export", copy, "--to", "md", "--answer-grid"):
            break
        assert b"edited" in contents(copy).values()
        riskdrill.export(copy, "md", layout={"answer_grid": True})
        assert contents(copy) == contents(twin)
    assert nth > 3


def test_a_folder_of_version_1_has_no_record_so_what_differs_is_set_aside(tmp_path):
    old = shutil.copytree(ROOT / "tests/riskdrill/data/format-1/exam", tmp_path / "exam")
    (old / "instructor/moodle.xml").write_text("<quiz/>")
    assert riskdrill.export(old, "moodle")["moodle"].notes[0].endswith("moodle.xml.")
    assert set_aside(ExamFolder(old)) == {"moodle.xml": b"<quiz/>"}
