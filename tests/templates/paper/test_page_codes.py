import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from msgspec.structs import replace

from problems.exam.printed import layout_id, parse_page_code, read_printed
from tests.support import make_exam, require
from tests.templates.paper.reading import write

VERSION_1 = Path(__file__).parent / "data" / "version-1" / "pdf"
PIXELS = 6  # to a millimetre


def printed_pages(folder, name):
    """Each page as a picture, with its codes and the record that they lead to."""
    require(find_spec("pypdfium2"), "needs the scan extra")
    import pypdfium2

    for page in pypdfium2.PdfDocument(folder / "students" / name):
        image = page.render(PIXELS * 25.4 / 72, grayscale=True).to_numpy().copy()
        codes = [parse_page_code(found.text) for found in zxingcpp.read_barcodes(image)]
        kept = folder / "instructor" / "printed"
        yield image, codes, codes and read_printed(kept, codes[0].sheet, codes[0].layout)


def is_outlined(image, box):
    left, top, right, bottom = (round(each * PIXELS) for each in box.at)
    x, y = (left + right) // 2, (top + bottom) // 2
    middles = [(left, y), (right, y), (x, top), (x, bottom)]
    return all(np.min(image[y - 2 : y + 3, x - 2 : x + 3]) < 215 for x, y in middles)


def own_templates(folder, *names):
    (folder / "instructor/templates/pdf").mkdir(parents=True)
    for name in names:
        shutil.copy(VERSION_1 / name, folder / "instructor/templates/pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("layout", [None, "compact", "large_print", "answer_grid", "choice", "own"])
def test_every_page_has_four_codes_and_every_part_a_recorded_box(paper, layout, tmp_path):
    style = "choice" if layout == "choice" else "number"
    key = make_exam(tmp_path, 1, ["two-equal-normal", "unbiased-fallacy"], style=style)
    if layout == "own":
        own_templates(tmp_path, "style.typ")
    options = {layout: True} if layout in ("compact", "large_print", "answer_grid") else {}
    assert write("pdf", tmp_path, key, paper=paper, **options).notes == ()
    labels = set()
    for number, (image, codes, printed) in enumerate(printed_pages(tmp_path, "s001.pdf"), 1):
        assert sorted((c.sheet, c.page, c.corner) for c in codes) == [
            (key.entries[0].code, number, corner) for corner in range(4)
        ]
        assert all(is_outlined(image, box) for box in printed.pages[number - 1].boxes)
        labels |= {box.label for box in printed.pages[number - 1].boxes}
    assert labels == {part.label for part in key.sheets[0].parts()}


def test_a_copier_file_has_the_codes_of_its_sheets_and_none_on_blank_backs(tmp_path):
    key = make_exam(tmp_path, 2, ["two-equal-normal"], versions=True)
    write("pdf", tmp_path, key, copier=True)
    copied = list(printed_pages(tmp_path, "copier/copier-01.pdf"))
    (a,), (b,) = (printed_pages(tmp_path, f"{version}.pdf") for version in "AB")
    assert [set(codes) for _, codes, _ in copied] == [set(a[1]), set(), set(b[1])]
    assert "id" in [box.label for box in a[2].pages[0].boxes]


def test_exams_with_one_seed_have_different_page_codes(tmp_path):
    found = []
    for name in ("two-equal-normal", "many-normal"):
        write("pdf", tmp_path / name, make_exam(tmp_path / name, 1, [name]))
        found.append(next(printed_pages(tmp_path / name, "s001.pdf"))[1][0])
    assert found[0].sheet != found[1].sheet
    assert found[0].layout != found[1].layout


def test_other_numbers_change_the_page_code_though_the_sheet_code_and_boxes_are_the_same(tmp_path):
    ours, theirs = make_exam(tmp_path, 2, ["two-equal-normal"]).sheets
    assert layout_id(ours, ()) != layout_id(replace(ours, problems=theirs.problems), ())


@pytest.mark.parametrize("names", [["worksheet.typ"], ["worksheet.typ", "style.typ"]])
def test_a_version_1_worksheet_template_still_prints_and_gets_codes(names, tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal", "unbiased-fallacy"])
    own_templates(tmp_path, *names)
    assert write("pdf", tmp_path, key).notes == ()
    assert {len(codes) for _, codes, _ in printed_pages(tmp_path, "s001.pdf")} == {4}


def test_codes_are_not_printed_over_the_text_of_a_style_with_narrow_margins(tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"])
    own_templates(tmp_path, "style.typ")
    style = tmp_path / "instructor/templates/pdf/style.typ"
    style.write_text(style.read_text("utf-8").replace("top: 16mm", "top: 9mm"), "utf-8")
    (note,) = write("pdf", tmp_path, key).notes
    assert "16 mm" in note
    assert not any(codes for _, codes, _ in printed_pages(tmp_path, "s001.pdf"))
