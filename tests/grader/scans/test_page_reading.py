"""What a picture is taken for: a page, a blank back, or something that a person must see."""

import io
import zlib
from importlib.util import find_spec

import numpy as np
import pytest

from grader.scans.records import BoxReading, Flag, PageStatus
from tests.grader.scans.pile import Pile
from tests.support import require


@pytest.fixture(scope="module")
def pile(tmp_path_factory):
    """With `paper`, an unused first page, and `read`, which gives the record of a picture."""
    pile = Pile(tmp_path_factory.mktemp("pages"), ["two-equal-normal"], students=1)
    from grader.scans.page_images import PageImage
    from grader.scans.page_reading import read_pages
    from grader.scans.piles import find_printed

    def read(paper):
        folder = pile.exam / "instructor" / "printed"
        (page,) = read_pages(PageImage(paper), lambda *code: find_printed(folder, *code))
        return page.record

    pile.paper, pile.read = pile.pages(0, {})[0], read
    return pile


@pytest.mark.parametrize(
    ("paper", "stroke", "status"),
    [(240, 200, PageStatus.BLANK), (240, 150, PageStatus.NO_CODE), (90, 90, PageStatus.NO_CODE)],
)
def test_only_light_paper_with_no_stroke_on_it_is_blank(pile, paper, stroke, status):
    picture = np.full((600, 420), paper, np.uint8)
    picture[300:308, 200:202] = stroke  # 4 mm long
    assert pile.read(picture).status is status


def test_a_picture_too_small_to_make_out_is_not_blank(pile):
    assert pile.read(np.full((150, 100), 240, np.uint8)).status is PageStatus.NO_CODE


def test_a_page_with_its_codes_and_little_of_its_print_is_held_box_by_box(pile):
    paper = pile.paper.copy()
    paper[500:-200] = 255
    page = pile.read(paper)
    assert (page.status, page.written_on) == (PageStatus.MISALIGNED, True)
    assert [box.flags for box in page.boxes] == [(Flag.NOT_FOUND,)] * 2


def test_working_alone_or_a_hidden_box_makes_a_page_no_spare(pile):
    working, hidden = pile.paper.copy(), pile.paper.copy()
    working[-500:-400:20, 400:500] = working[-499:-400:20, 400:500] = 0
    hidden[600:-200, 1750:] = 255
    pages = [pile.read(each) for each in (working, hidden)]
    assert [(page.status, page.written_on) for page in pages] == [(PageStatus.READ, True)] * 2


@pytest.mark.parametrize("mode", ["1", "L"])
@pytest.mark.parametrize("coding", ["as Pillow chooses", "deflated"])
def test_a_pdf_is_black_and_white_however_its_one_bit_picture_is_coded(tmp_path, mode, coding):
    require(find_spec("cv2"), "needs the scan extra")
    from PIL import Image
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    from grader.scans.page_images import page_image

    picture, saved = Image.linear_gradient("L").resize((256, 8)).convert(mode), io.BytesIO()
    picture.save(saved, "PDF")
    pdf = PdfWriter(clone_from=saved)
    if coding == "deflated":
        (stream,) = (each.get_object() for each in pdf.pages[0]["/Resources"]["/XObject"].values())
        stream.pop("/DecodeParms", None)
        stream[NameObject("/Filter")] = NameObject("/FlateDecode")
        stream._data = zlib.compress(picture.tobytes())
    pdf.write(tmp_path / "scan.pdf")
    assert page_image(tmp_path / "scan.pdf", 0).black_and_white == (mode == "1")


def test_one_unclear_tick_makes_a_page_no_spare(pile, monkeypatch):
    unclear = BoxReading("1a", flags=(Flag.UNCLEAR_TICK,))
    monkeypatch.setattr("grader.scans.page_reading._read_part", lambda *_: unclear)
    assert pile.read(pile.paper).written_on
