"""The QR codes of a worksheet's pages, and the records of where its answer boxes are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec
import zxingcpp

from problems.exam.printed import (
    CODE_SIZE,
    MAX_PAGES,
    OWNER,
    Box,
    PageCode,
    Point,
    Printed,
    PrintedPage,
    layout_id,
)
from templates.environment import render
from templates.paper.document import Document

# The Typst expression whose value is a `Positions`.
POSITIONS = """(
  pages: query(<scan-page>).map(it => (it.location().page(), ..it.value)),
  ends: query(<end>).map(it => it.location().page()),
  corners: query(<scan-corner>).map(it => {
    let at = it.location().position()
    (at.page, ..it.value, at.x.mm(), at.y.mm())
  }),
)"""
NO_CODES = (
    "Your own PDF templates leave no room for the codes that let `grade` read scans. They need "
    "top and bottom margins of 16 mm, an upright page, and no page foreground."
)

_MODULES = 21  # across a version 1 QR code
# Millimetres from the page's edges. Codes in the corners would fall off a skewed scan, and in
# large print the footer reaches further in.
_EDGE, _SIDE, _SIDE_OF_LARGE_FOOTER = 4.5, 48, 68


class Positions(msgspec.Struct, frozen=True):
    """Where Typst put the markers of scanning.typ. Pages are counted through the file."""

    pages: list[tuple[int, float, float, int]]  # page, width, height, printed page number
    ends: list[int]  # the last page of each sheet
    corners: list[tuple[int, str, str, float, float]]  # page, label, letter, x, y; two for a box


@dataclass(frozen=True)
class CodedPages:
    pictures: list[str | None]  # SVG, for each page of the file
    records: dict[tuple[str, str], Printed]  # by sheet code and layout


def code_pages(document: Document, positions: Positions) -> CodedPages:
    """Each page's codes and each sheet's record, unless templates hide the markers or margins."""
    boxes = _boxes(positions)
    sizes = {page: (round(x, 1), round(y, 1)) for page, x, y, _ in positions.pages}
    pictures: dict[int, str] = {}
    found: dict[tuple[str, str], dict[str, Any]] = {}
    for sheet, span in zip(document.sheets, _spans(positions, len(document.sheets)), strict=False):
        if not all(map(sizes.__contains__, span)) or len(span) > MAX_PAGES:
            continue
        pages = tuple(
            PrintedPage(sizes[n], _code_corners(sizes[n], document.layout.large_print), on_page)
            for n, on_page in zip(span, _unrepeated([boxes.get(n, []) for n in span]), strict=True)
        )
        layout = layout_id(sheet, pages)
        for number, page in enumerate(pages, start=1):
            pictures[span[number - 1]] = _picture(sheet.code, layout, number, page)
        kinds = {part.label: part.kind for part in sheet.parts()}
        found[sheet.code, layout] = {"pages": pages, "kinds": kinds, "first": span[0] - 1}
    pdf = sha256(repr(list(found)).encode()).hexdigest()[:16] + ".pdf.gz"
    return CodedPages(
        [pictures.get(page) for page in range(1, max(sizes, default=0) + 1)],
        {name: Printed(**fields, grid=document.grid, pdf=pdf) for name, fields in found.items()},
    )


def _spans(positions: Positions, sheets: int) -> Iterator[range]:
    """Each sheet's pages, without the blank ones that let the next start on a fresh leaf."""
    if sheets == 1 and positions.pages:
        yield range(1, positions.pages[-1][0] + 1)
        return
    starts = [page for page, _, _, number in positions.pages if number == 1]
    if len(starts) == len(positions.ends) == sheets:
        for start, end in zip(starts, positions.ends, strict=True):
            yield range(start, end + 1)


def _boxes(positions: Positions) -> dict[int, list[Box]]:
    corners: dict[tuple[int, str, str], list[Point]] = {}
    for page, label, letter, x, y in positions.corners:
        corners.setdefault((page, label, letter), []).append((round(x, 1), round(y, 1)))
    boxes: dict[int, list[Box]] = {}
    for (page, label, letter), points in corners.items():
        if len(points) == 2:
            boxes.setdefault(page, []).append(Box(label, (*min(points), *max(points)), letter))
    return boxes


def _unrepeated(pages: Sequence[list[Box]]) -> list[tuple[Box, ...]]:
    """Each page's boxes, less those of a part that spans two pages, which a person must read."""
    spread = Counter(label for boxes in pages for label in {box.label for box in boxes})
    return [
        tuple(box for box in boxes if spread[box.label] == 1 or box.label == OWNER)
        for boxes in pages
    ]


def _code_corners(size: Point, large_print: bool) -> tuple[Point, ...]:
    width, height = size
    rows = [
        (_SIDE, _EDGE),
        (_SIDE_OF_LARGE_FOOTER if large_print else _SIDE, height - _EDGE - CODE_SIZE),
    ]
    return tuple(
        (round(x, 1), round(y, 1)) for side, y in rows for x in (side, width - side - CODE_SIZE)
    )


def _picture(sheet: str, layout: str, number: int, page: PrintedPage) -> str:
    paths = [_path(PageCode(sheet, layout, number, n).text) for n in range(len(page.codes))]
    codes = zip(page.codes, paths, strict=True)
    return render("pdf/codes.svg", size=page.size, module=CODE_SIZE / _MODULES, codes=codes)


def _path(text: str) -> str:
    """An SVG path in modules: a rectangle for each run of dark ones in a row."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    image: Any = code.to_image(add_quiet_zones=False)  # the stub omits that it is a buffer
    pixels = bytes(image)
    return "".join(
        f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z"
        for y in range(_MODULES)
        for run in re.finditer(b"\0+", pixels[y * _MODULES : (y + 1) * _MODULES])
    )
