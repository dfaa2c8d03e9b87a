"""docs/tutorial.md, followed step by step on a copy of its sample files."""

import re
import shlex
import shutil

from tests.support import ROOT, run

PAGE = (ROOT / "docs/tutorial.md").read_text("utf-8")


def test_each_step_of_the_tutorial_gives_what_it_shows(tmp_path):
    folder = shutil.copytree(ROOT / "docs/tutorial", tmp_path / "tutorial")
    instructor = folder / "quiz/instructor"
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", PAGE)
    assert {language for language, _ in blocks} == {"console", "text", "csv"}
    for language, block in blocks:
        if language == "console":
            command, *shown = block.splitlines()
            printed = run(*shlex.split(command.removeprefix("$ riskdrill ")), cwd=folder).stdout
            assert [line for line in shown if line not in printed.splitlines()] == [], printed
        elif language == "text":
            with (instructor / "decisions.txt").open("a", encoding="utf-8") as decisions:
                decisions.write(block)
        else:
            assert (instructor / "results/gradebook-moodle.csv").read_text("utf-8-sig") == block
    named = re.findall(r"`((?:quiz|gradebook)/[^`]+)`", PAGE)
    assert [path for path in named if not (folder / path).exists()] == []


def test_the_tutorial_shows_the_sample_answers_as_they_are():
    for row in (ROOT / "docs/tutorial/answers.csv").read_text("utf-8").splitlines():
        assert f"| {row.replace(',', ' | ')} |" in PAGE
