"""Nothing is lost off a page's edges, on paper or on a phone, and room follows the work."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
from pypdf import PdfReader

from problems.sheet import Figure, Series, Student, VerticalRule
from templates.docx.writer import WORD
from templates.markup.figures import svg
from templates.markup.latex import LATEX
from tests.problems.written import source
from tests.support import make_exam
from tests.templates.paper.reading import text_of, write

DATA = Path(__file__).parent / "data"
COSTS = [f"{100 + day}.25" for day in range(1, 21)]
POINTS_IN_A_CM = 72 / 2.54


def worksheet(form, folder, problems, **layout):
    write(form, folder, make_exam(folder, [Student("s1")], list(map(str, problems))), **layout)
    return folder / f"students/s1.{form}"


def printed(path):
    """Each piece of text: where it starts as a share of the page's width, its height, its size."""
    pieces = []
    for page in PdfReader(path).pages:

        def note(text, matrix, text_matrix, _font, size, width=float(page.mediabox.width)):
            x, y = (text_matrix[4 + i] * matrix[3 * i] + matrix[4 + i] for i in (0, 1))
            if text.strip():
                pieces.append((text.strip(), x / width, y, size * abs(matrix[0])))

        page.extract_text(visitor_text=note)
    return pieces


@pytest.mark.parametrize("large_print", [False, True])
def test_every_kind_of_wide_thing_stays_within_a_pdfs_margins(large_print, tmp_path):
    path = worksheet("pdf", tmp_path, [DATA / "wide.md"], large_print=large_print)
    assert [text for text, x, *_ in printed(path) if not 0.06 < x < 0.93] == []


@pytest.mark.parametrize("name", ["wide-formula.md", "wide-table.md"])
def test_wide_data_keeps_its_size_in_large_print(name, tmp_path):
    pieces = printed(worksheet("pdf", tmp_path, [DATA / name], large_print=True))
    legible = "".join(text for text, x, _, size in pieces if size == 18 and 0.06 < x < 0.93)
    assert [cost for cost in COSTS if cost not in legible] == []


def test_a_table_that_fits_is_not_cut(tmp_path):
    assert text_of(worksheet("md", tmp_path, ["observed-scores"])).count("Model") == 1


def test_a_tall_fraction_is_typeset(tmp_path):
    (tmp_path / "p.md").write_text(source('[parts.a]\nask = "A"\nanswer = 1', r"$\dfrac{71}{72}$"))
    assert "71" in text_of(worksheet("pdf", tmp_path / "exam", [tmp_path / "p.md"]))


@pytest.mark.parametrize("large_print", [False, True])
def test_a_printed_web_page_loses_nothing(large_print, tmp_path, visit):
    problems = [DATA / "wide.md", "two-unequal-normal", "many-normal"]
    path = worksheet("html", tmp_path, problems, large_print=large_print)
    page = visit(path, viewport={"width": round(170 / 25.4 * 96), "height": 900})
    page.emulate_media(media="print")
    beyond = page.evaluate(
        """[...document.querySelectorAll("mn, td, code")].filter((each) => {
          const { left, right } = each.getBoundingClientRect();
          return left < 0 || right > innerWidth;
        }).map((each) => each.textContent)"""
    )
    assert beyond == []
    assert "0.9767" in page.inner_text("main")  # Φ(1.99)


def test_on_a_phone_the_z_column_stays_in_view(tmp_path, visit):
    path = worksheet("html", tmp_path, [DATA / "wide.md", "two-unequal-normal"])
    page = visit(path, viewport={"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("cell", name="0.9767").scroll_into_view_if_needed()
    row = page.get_by_role("row").filter(has_text="0.9767").get_by_role("rowheader")
    assert row.evaluate("cell => cell.closest('div').scrollLeft") > 0
    assert row.bounding_box()["x"] >= 0


@pytest.mark.parametrize("font", ["DejaVu Sans", "Noto Sans"])
def test_a_legends_labels_neither_meet_nor_leave_the_figure(font, visit):
    labels = ["Expected maximum", "Bound √(2 log M)", "MAXIMUM MOMENTUM", "A long label " * 8]
    series = tuple(Series("curve", (0, 1), (0, n), label) for n, label in enumerate(labels))
    figure = Figure("f", "Wide " * 30, "Tall " * 20, series, (VerticalRule(0.5, "M = 100"),))
    page = visit({"f.html": f"<style>svg {{ font-family: '{font}' }}</style>{svg(figure)}"})
    whole = page.locator("svg").bounding_box()
    boxes = [each.bounding_box() for each in page.locator("text").all()]
    for box in boxes:
        assert whole["x"] <= box["x"] <= whole["x"] + whole["width"] - box["width"]
    for one, other in pairwise(boxes[:4]):
        sample_of_line = 32
        assert one["y"] < other["y"] or one["x"] + one["width"] < other["x"] - sample_of_line


def test_a_part_that_needs_a_table_gets_room_for_it_and_a_choice_none(tmp_path):
    parts = "".join(
        f'[parts.{name}]\nask = "{name}"\n{keys}\n'
        for name, keys in [
            ("Tabulate", "answer = 1\nroom = 10"),
            ("Choose", 'choices = [{ text = "1", right = true }, { text = "2" }]'),
            ("Subtract", "answer = 2"),
        ]
    )
    (tmp_path / "p.md").write_text(source(parts))
    pieces = printed(worksheet("pdf", tmp_path / "exam", [tmp_path / "p.md"]))
    table, choice, last = (
        next(y for text, _, y, _ in pieces if ask in text) / POINTS_IN_A_CM
        for ask in ("Tabulate", "Choose", "Subtract")
    )
    assert table - choice > 6
    assert choice - last < 2


@pytest.mark.parametrize("writer", [LATEX, WORD])
def test_latex_and_word_get_a_long_list_in_lines_with_every_value(writer):
    listed = f"x = ({', '.join(COSTS)})"
    for display in (True, False):
        lines = re.split(r" \\\\ |\\\) \\\(|\$ \$", writer.formula(listed, display))
        values = [re.findall(r"\d+\.25", line) for line in lines]
        assert max(map(len, values)) <= 8
        assert [value for line in values for value in line] == COSTS
