import pytest

import riskdrill
from tests.support import contents, run

SMALL = {"problems": ["two-equal-normal"], "students": 1, "formats": "md"}


@pytest.fixture
def exams(tmp_path):
    for name in ("quiz", "final"):
        riskdrill.generate(tmp_path / name, seed=name, **SMALL)
    (tmp_path / "notes.txt").write_text("mine")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export quiz --to moodle --out quiz/students/quiz.xml", "for handing out"),
        ("export quiz --to moodle --out final/students", "for handing out"),
        ("generate --out final/students/resit", "for handing out"),
        ("preview two-discrete --out final/students/s001.html", "for handing out"),
        ("export quiz --to moodle --out final/instructor/key.jsonl", "the exam needs this file"),
        ("export quiz --to md --out final", "holds another exam"),
        ("export quiz --to md --out notes.txt", "notes.txt: this is a file"),
        ("generate --out notes.txt", "notes.txt: this is a file"),
        ("new notes.txt/my.md", "notes.txt: this is a file"),
    ],
)
def test_a_harmful_destination_is_refused_and_nothing_changes(exams, command, message):
    before = contents(exams)
    assert message in run(*command.split(), cwd=exams, ok=False).stderr
    assert contents(exams) == before


def test_a_roundabout_path_into_students_is_refused(exams):
    (exams / "desk").mkdir()
    with pytest.raises(riskdrill.UserError, match="for handing out"):
        riskdrill.export(exams / "quiz", "moodle", out=exams / "desk/../quiz/students/quiz.xml")


def test_a_final_slash_makes_a_folder_and_its_absence_a_file(exams):
    riskdrill.export(exams / "quiz", "moodle", out=f"{exams}/upload/")
    riskdrill.export(exams / "quiz", "moodle", out=exams / "new/quiz.xml")
    assert (exams / "upload/moodle.xml").read_bytes() == (exams / "new/quiz.xml").read_bytes()


def test_a_data_folder_that_is_a_file_is_refused_before_any_question(exams):
    done = run("practice", env={"RISKDRILL_HOME": str(exams / "notes.txt")}, input="", ok=False)
    assert "this is a file" in done.stderr
    assert not done.stdout
