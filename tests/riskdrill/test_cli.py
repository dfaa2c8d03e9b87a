import shlex
import tomllib

from tests.support import ROOT, run

SMALL = ("--students=1", "--problem=two-equal-normal")


def test_the_version_is_the_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert run("--version").stdout == f"riskdrill {project['version']}\n"


def test_a_suggested_command_can_be_pasted_whatever_the_path(tmp_path):
    name = "Ann's week 1"
    suggested = run("new", f"{name}.md", cwd=tmp_path).stdout.splitlines()[-1]
    assert shlex.split(suggested) == ["riskdrill", "preview", f"{name}.md"]
    made = run("generate", "--out", name, *SMALL, "--format=none", cwd=tmp_path).stdout
    assert shlex.split(made.rpartition(": ")[2])[:3] == ["riskdrill", "grade", name]


def test_a_paper_option_with_no_paper_format_is_reported(tmp_path):
    made = run("generate", "--out", tmp_path, *SMALL, "--format=gift", "--marking-key")
    assert "--marking-key affects only" in made.stderr
    assert "affects only" not in run("export", tmp_path, "--to=gift,md", "--marking-key").stderr
