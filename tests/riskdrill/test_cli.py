import re
import shlex
import tomllib

import pytest
from typer.testing import CliRunner

from riskdrill import UserError
from riskdrill.cli import app
from tests.support import ROOT, make_exam, run

SMALL = ("--students=1", "--problem=two-equal-normal")


def test_the_version_is_the_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert run("--version").stdout == f"riskdrill {project['version']}\n"


def test_a_suggested_command_can_be_pasted_whatever_the_path(tmp_path):
    name = "Ann's week 1"
    suggested = run("new", f"{name}.md", cwd=tmp_path).stdout.splitlines()[-1]
    assert shlex.split(suggested.partition(": ")[2]) == ["riskdrill", "preview", f"{name}.md"]
    made = run("generate", "--out", name, *SMALL, "--format=none", cwd=tmp_path).stdout
    assert shlex.split(made.rpartition(": ")[2])[:3] == ["riskdrill", "grade", name]


def test_a_paper_option_with_no_paper_format_is_reported(tmp_path):
    made = run("generate", "--out", tmp_path, *SMALL, "--format=gift", "--marking-key")
    assert "--marking-key affects only" in made.stderr
    assert "affects only" not in run("export", tmp_path, "--to=gift,md", "--marking-key").stderr


def test_help_lists_the_commands_under_their_jobs():
    sections = [each.partition(":\n") for each in run("--help").stdout.split("\n\n")]
    listed = {job: re.findall(r"^  (\w+)", body, re.MULTILINE) for job, _, body in sections}
    assert listed["Grade it"] == ["grade", "mark", "rekey", "gradebook"]
    assert "practice" in listed["Learn"]


def test_following_each_last_line_leads_from_a_new_problem_to_a_grade(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quick = {"check": ["--variants=1"], "generate": ["--students=1", "--format=none"]}
    words, path = ["new", "my problem.md"], []
    while "FILE…" not in words:
        path.append(words[0])
        done = CliRunner().invoke(app, words + quick.get(words[0], []), catch_exceptions=False)
        words = shlex.split(done.stdout.splitlines()[-1].partition(": riskdrill ")[2])
    assert (path, words) == (["new", "preview", "check", "generate"], ["grade", "exam", "FILE…"])

    (tmp_path / "a.csv").write_text("student,1a\ns001,1\n")
    for command in ("grade exam a.csv", "gradebook exam", "key exam", "export exam --to=md"):
        done = CliRunner().invoke(app, command, catch_exceptions=False)
        assert done.stdout.splitlines()[-1].startswith("Next, ")


@pytest.mark.parametrize("command", ["check --variants=1 --workers=1", "preview"])
def test_the_suggested_exam_folder_is_one_that_does_not_exist(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exam").mkdir()
    done = CliRunner().invoke(app, f"{command} two-equal-normal", catch_exceptions=False)
    assert "--out exam-2" in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gra", ["grade", "gradebook"]),
        ("export exam --to qti", ["qti21", "qti30"]),
        ("generate --problem two-equal-n", ["two-equal-normal"]),
    ],
)
def test_a_shell_completes_commands_formats_and_problems(typed, offered):
    words = {"COMP_WORDS": f"riskdrill {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(env={"_RISKDRILL_COMPLETE": "complete_bash", **words}).stdout.split() == offered


@pytest.mark.parametrize(("form", "has_sheets"), [("md", True), ("gift", False)])
def test_generate_says_to_hand_out_only_when_it_wrote_worksheets(tmp_path, form, has_sheets):
    done = CliRunner().invoke(app, ["generate", f"--out={tmp_path}", *SMALL, f"--format={form}"])
    assert "private" in done.output
    assert ("Hand out" in done.output) == has_sheets


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("grade class.csv quiz", "Name the exam's folder first"),
        ("grade qiuz class.csv", "made, such as quiz."),
        ("key .", "made, such as quiz."),
        ("key quiz/students", r"made, such as \S.*quiz\."),
        ("export quiz --format word", "no format 'word'"),
        ("generate class.csv --out new", "Put --roster before it"),
        ("generate --out new --problem two-discrete many-normal", "Put --problem before each"),
        ("generate --out new --roster exam.toml", "not a roster"),
    ],
)
def test_an_argument_in_the_wrong_place_is_told_where_it_belongs(
    tmp_path, monkeypatch, command, advice
):
    monkeypatch.chdir(tmp_path)
    make_exam("quiz", 1, ["two-equal-normal"])
    (tmp_path / "class.csv").write_text("id\n1001\n")
    (tmp_path / "exam.toml").write_text('title = "Quiz"\n')
    with pytest.raises(UserError, match=advice):
        CliRunner().invoke(app, command, catch_exceptions=False)
    assert not (tmp_path / "new").exists()
