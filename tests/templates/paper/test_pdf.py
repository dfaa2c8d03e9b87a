import re

import pytest
from pypdf import PdfReader
from typst import Fonts

from problems.catalogue import NAMES
from problems.sheet import Student
from tests.support import contents, make_exam, require
from tests.templates.paper.reading import AWKWARD, pages, plain, text_of, write

NO_FONT_HAS = "\U0010fffd"  # the last private-use character


def worksheet(folder, student=None, problems=("two-equal-normal",), exam=(), **layout):
    key = make_exam(folder, [student or Student("s1")], problems, **dict(exam))
    written = write("pdf", folder, key, **layout)
    return folder / "students" / f"{key.entries[0].file}.pdf", key.sheets[0], written


def tags(element):
    element = element.get_object()
    if isinstance(element, list):
        for child in element:
            yield from tags(child)
    elif isinstance(element, dict):
        yield element
        if "/K" in element:
            yield from tags(element["/K"])


def right_edge(path):
    """Where the last piece of text on any line starts, as a share of the page's width."""
    starts = []
    for page in PdfReader(path).pages:

        def note(text, matrix, text_matrix, *_, width=float(page.mediabox.width)):
            if text.strip():
                starts.append((text_matrix[4] * matrix[0] + matrix[4]) / width)

        page.extract_text(visitor_text=note)
    return max(starts)


def test_the_default_exam_takes_five_pages_and_three_when_compact(tmp_path):
    counts = [
        len(pages(worksheet(tmp_path / str(n), problems=None, **layout)[0]))
        for n, layout in enumerate([{}, {"paper": "letter"}, {"compact": True}])
    ]
    assert counts == [5, 5, 3]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_has_the_size_asked_for(paper, size, tmp_path):
    box = PdfReader(worksheet(tmp_path, paper=paper)[0]).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_large_print_is_at_least_eighteen_points(tmp_path):
    sizes = set()
    PdfReader(worksheet(tmp_path, large_print=True)[0]).pages[0].extract_text(
        visitor_text=lambda text, *more: re.search("[a-z]{4}", text) and sizes.add(more[-1])
    )
    assert min(sizes) == 18


@pytest.mark.parametrize("layout", [{"compact": True}, {"large_print": True}])
def test_every_problem_starts_on_the_page_of_its_first_part(layout, tmp_path):
    path, sheet, _ = worksheet(tmp_path, problems=NAMES, **layout)
    texts = [text.replace("- ", "-") for text in pages(path)]  # a title may wrap at a hyphen
    for number, text in enumerate(texts, start=1):
        assert f"Sheet {sheet.code} Page {number} of {len(texts)}" in text
    for variant in sheet.problems:
        (text,) = (text for text in texts if plain(variant.title) in text)
        assert "(a)" in text.partition(plain(variant.title))[2]


@pytest.mark.parametrize("large_print", [False, True])
def test_wide_formulas_tables_and_ids_stay_on_the_page(large_print, tmp_path):
    student = Student("x" * 90 + "@example.org", "Ada Byron")
    path, _, _ = worksheet(tmp_path, student, [AWKWARD], large_print=large_print)
    assert "777" in text_of(path)
    assert right_edge(path) < 0.93


def test_formulas_and_figures_are_tagged_with_spoken_text(tmp_path):
    worksheet(tmp_path, problems=["many-normal"])
    reader = PdfReader(tmp_path / "instructor/solutions/s1.pdf")
    assert b"pdfuaid:part>1<" in reader.root_object["/Metadata"].get_data()
    found = list(tags(reader.root_object["/StructTreeRoot"]))
    spoken = [tag["/Alt"] for tag in found if tag.get("/S") == "/Formula"]
    assert any("square root of" in each for each in spoken)
    assert not any("\\" in each for each in spoken)
    assert [len(tag["/Alt"]) > 20 for tag in found if tag.get("/S") == "/Figure"] == [True]


def test_each_copier_sheet_starts_a_leaf_and_counts_its_own_pages(tmp_path):
    key = make_exam(tmp_path, 3, ["two-equal-normal"])
    write("pdf", tmp_path, key, copier=True)
    texts = pages(tmp_path / "students/copier/copier-01.pdf")
    assert [text.strip() for text in texts[1::2]] == ["", ""]
    for entry, text in zip(key.entries, texts[::2], strict=True):
        assert f"Sheet {entry.code} Page 1 of 1" in text


def test_the_number_of_workers_changes_no_byte(tmp_path):
    students = [Student(f"s{n}", "王伟" if n % 9 == 0 else "Ada") for n in range(32)]
    key = make_exam(tmp_path / "exam", students, ["two-equal-normal"])
    for workers in (1, 2):
        write("pdf", tmp_path / "exam", key, out=tmp_path / str(workers), workers=workers)
    assert len(contents(tmp_path / "1")) == 64
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


@pytest.mark.parametrize("name", ["Nguyễn Thị Thảo", "Łukasz Żółć", "Ольга", "O'Brien"])
def test_european_and_vietnamese_names_need_no_installed_font(name, tmp_path):
    path, _, written = worksheet(tmp_path, Student("s1", name))
    assert name in text_of(path)
    assert written.notes == ()


@pytest.mark.parametrize(("name", "font"), [("王伟", "CJK"), ("محمد", "Arabic")])
def test_other_names_use_the_systems_fonts(name, font, tmp_path):
    require(any(font in family for family in Fonts().families()), f"needs a Noto {font} font")
    path, _, written = worksheet(tmp_path, Student("s1", name))
    assert set(name) <= set(text_of(path))
    assert written.notes == ()


def test_a_name_that_no_font_has_gives_way_to_the_id(tmp_path):
    path, _, written = worksheet(tmp_path, Student("s1", f"Ada {NO_FONT_HAS}"))
    assert "s1" in text_of(path)
    assert "Ada" not in text_of(path)
    assert "needs the font Noto" in written.notes[0]


def test_other_text_that_no_font_has_is_spelt_out(tmp_path):
    exam = {"title": f"Quiz{NO_FONT_HAS}", "instructions": f"Mind{NO_FONT_HAS}"}
    path, _, written = worksheet(tmp_path, Student(f"s{NO_FONT_HAS}"), exam=exam)
    assert text_of(path).count("U+10FFFD") == 3
    assert len(written.notes) == 1


@pytest.mark.parametrize("lines", [31, 34])
def test_long_instructions_do_not_part_a_stem_from_its_questions(lines, tmp_path):
    exam = {"instructions": "A rule.\n\n" * lines}
    path, sheet, _ = worksheet(tmp_path, problems=["two-discrete"], exam=exam)
    (text,) = (text for text in pages(path) if sheet.problems[0].title in text)
    assert "(a)" in text


def test_an_exam_with_no_title_still_has_the_heading_that_pdf_ua_requires(tmp_path):
    assert text_of(worksheet(tmp_path, exam={"title": " "})[0]).startswith("Worksheet")


def test_a_marking_key_longer_than_a_page_continues_on_the_next(tmp_path):
    key = make_exam(tmp_path, 1, ["two-equal-normal"] * 30)
    write("pdf", tmp_path, key, marking_key=True)
    first, *_, last = pages(tmp_path / "instructor/marking-key-01.pdf")
    assert " 1a " in first
    assert " 30b " in last
