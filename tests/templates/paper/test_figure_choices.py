import pytest

import riskdrill
from tests.problems.written import source

HEADER = """
[figures]
up = { x = "x", y = "y", from = 0, to = 1, series = [{ curve = "x" }] }
down = { x = "x", y = "y", from = 0, to = 1, series = [{ curve = "1 - x" }] }
[parts.a]
ask = "Which rises?"
choices = [{ text = "![One](figure:up)", right = true }, { text = "![Another](figure:down)" }]
"""


@pytest.fixture
def exam(tmp_path):
    (tmp_path / "mine.md").write_text(source(HEADER))
    riskdrill.generate(tmp_path / "e", students=1, problems=tmp_path / "mine.md", formats="none")
    return tmp_path / "e"


@pytest.mark.parametrize(
    ("form", "figure"),
    [("html", b"<svg"), ("md", b".svg)"), ("tex", b".png}"), ("pdf", b"/Figure")],
)
def test_a_choice_may_be_a_figure(exam, form, figure):
    riskdrill.export(exam, form)
    scanning_codes = form == "pdf"  # they are one more figure
    assert (exam / "students" / f"s001.{form}").read_bytes().count(figure) == 2 + scanning_codes


def test_feedback_shows_the_choices_and_the_right_one(exam, tmp_path):
    (tmp_path / "a.csv").write_text("student,1a\ns001,A")
    riskdrill.grade(exam, tmp_path / "a.csv")
    assert (exam / "instructor/results/feedback/s001.html").read_bytes().count(b"<svg") == 3
