import re
import subprocess
import sys

import pytest

import riskdrill
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_python_example_runs(tmp_path):
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{example('docs/python.md', 'python')}"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "quiz/instructor/results/scores.csv").exists()


def test_the_example_exam_file_makes_its_exam(tmp_path):
    (tmp_path / "exam.toml").write_text(example("docs/exams.md", "toml"), "utf-8")
    made = riskdrill.generate(tmp_path, exam=tmp_path / "exam.toml", students=1, formats="none")
    points = {variant.problem: variant.points for variant in made.key.sheets[0].problems}
    assert (len(points), points["many-normal"]) == (4, 6)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_has_a_target(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text("utf-8").split("## Documentation")[1]
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in table] == []


def test_the_python_page_lists_every_public_name():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in riskdrill.__all__ if not re.search(rf"[`.]{name}[`(]", page)] == []
