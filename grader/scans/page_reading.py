"""From the picture of a page to its record and the pictures that are kept of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

import cv2
import numpy as np
from msgspec.structs import replace

from grader.scans.alignment import MM, align, darkness, shrunk
from grader.scans.finding_codes import find_codes
from grader.scans.ink import Sheets, area, compare, region, strokes_only
from grader.scans.page_images import PageImage, Pixels, render_pdf
from grader.scans.records import BoxReading, Flag, PageStatus, ScannedPage
from grader.scans.store import HEADING
from grader.scans.ticks import read_ticks
from grader.scans.written_boxes import read_box
from problems.exam.printed import OWNER, Box, PageCode, Printed, PrintedPage, Rectangle

# The record and the blank PDF for a sheet code and a layout, if this exam printed them.
FindPrinted = Callable[[str, str], tuple[Printed, bytes] | None]

_PAGE_SIDE = 1600  # pixels, of the picture that is kept
_SMALLEST = 200  # pixels along a side, under which no page can be made out
_MOST_OF_A_PAGE = 3  # codes
_HEADING_DEPTH = 60  # millimetres
_A_DIGIT = 1.2  # square millimetres of ink
_PAPER_EDGE = 6  # millimetres, in which darkness is the paper's edge or a staple


@dataclass(frozen=True)
class ReadPage:
    record: ScannedPage
    picture: bytes = b""  # JPEG, like those of the boxes
    boxes: dict[str, bytes] = field(default_factory=dict)  # by label


def read_pages(image: PageImage, find: FindPrinted) -> list[ReadPage]:
    """At least one. A picture may show two pages, or the edge of one beneath another."""
    digest = sha256(np.ascontiguousarray(image.grey).data).hexdigest()
    if min(image.grey.shape) >= _SMALLEST:
        seen: list[ReadPage] = []
        for codes in find_codes(image.grey):
            with suppress(cv2.error, ValueError):  # its geometry is degenerate: a person reads it
                seen += filter(None, [_read(image, codes, find, digest)])
        if pages := [each for each in seen if each.record.status is PageStatus.READ] or seen[:1]:
            return pages
        if _is_blank(image.grey):
            return [ReadPage(ScannedPage(digest[:12], PageStatus.BLANK))]
    return [ReadPage(ScannedPage(digest[:12], PageStatus.NO_CODE), _page_jpeg(image.grey))]


def _read(
    image: PageImage, codes: dict[PageCode, Pixels], find: FindPrinted, digest: str
) -> ReadPage | None:
    """None where the codes may be those of a page that is mostly hidden."""
    code = next(iter(codes))
    name = sha256(f"{digest} {code.sheet} {code.page}".encode()).hexdigest()[:12]
    record = ScannedPage(name, PageStatus.OTHER_EXAM, code.sheet, code.layout, code.page)
    found = find(code.sheet, code.layout)
    if not found or not 1 <= code.page <= len(found[0].pages):
        return ReadPage(record, _page_jpeg(image.grey))
    printed, pdf = found
    page = printed.pages[code.page - 1]
    boxes: dict[str, list[Box]] = {}
    for box in page.boxes:
        boxes.setdefault(box.label, []).append(box)
    numbers = {box.label: n for n, each in enumerate(printed.pages, 1) for box in each.boxes}
    # A part with no recorded box is asked for with the first page.
    record = replace(record, parts={label: numbers.get(label, 1) for label in printed.kinds})
    unboxed = [label for label in printed.kinds if label not in numbers and code.page == 1]
    no_box = tuple(BoxReading(label, flags=(Flag.NO_BOX,)) for label in unboxed)

    blank = render_pdf(pdf, printed.first + code.page - 1, MM)
    aligned = align(image.grey, codes, page, blank)
    if aligned is None:
        lost = tuple(BoxReading(label, flags=(Flag.NOT_FOUND,)) for label in boxes)
        record = replace(record, status=PageStatus.MISALIGNED, boxes=lost + no_box, written_on=True)
        return ReadPage(record, _page_jpeg(image.grey)) if len(codes) >= _MOST_OF_A_PAGE else None
    sheets = compare(darkness(aligned), cv2.bitwise_not(blank))
    elsewhere = _outside_boxes(sheets, page)
    readings = tuple(
        _in_context(_reading(sheets, some, printed), some, elsewhere, page, printed, image)
        for some in boxes.values()
    )
    written_on = any(map(_may_be_answered, readings)) or area(elsewhere) > 5 * _A_DIGIT
    record = replace(record, status=PageStatus.READ, boxes=readings + no_box, written_on=written_on)
    pictures = {label: aligned[_shown(some)] for label, some in boxes.items()}
    if code.page == 1:
        pictures[HEADING] = shrunk(aligned[: _HEADING_DEPTH * MM], 2)
    jpegs = {label: _jpeg(picture, 60) for label, picture in pictures.items()}
    return ReadPage(record, _page_jpeg(aligned), jpegs)


def _may_be_answered(box: BoxReading) -> bool:
    return bool(box.ink) or Flag.NOT_FOUND in box.flags or Flag.UNCLEAR_TICK in box.flags


def _reading(sheets: Sheets, boxes: Sequence[Box], printed: Printed) -> BoxReading:
    box = boxes[0]
    if box.letter:
        return read_ticks(sheets, boxes)
    return read_box(sheets, box, box.label == OWNER or printed.kinds.get(box.label) == "number")


def _outside_boxes(sheets: Sheets, page: PrintedPage) -> Pixels:
    """The writing that belongs to no box."""
    inner = region((0, 0, *page.size), -_PAPER_EDGE, -_PAPER_EDGE)
    writing = np.zeros_like(sheets.writing)
    writing[inner] = sheets.writing[inner]
    for box in page.boxes:
        writing[region(box.at, 2, 2) if box.letter else region(box.at, 1, 1.5)] = False
    return writing


def _in_context(
    reading: BoxReading,
    boxes: Sequence[Box],
    elsewhere: Pixels,
    page: PrintedPage,
    printed: Printed,
    image: PageImage,
) -> BoxReading:
    """With what the rest of the page says about the box."""
    at = _bounds(boxes)
    if reading.ink:
        return replace(reading, crowded=area(elsewhere[region(at, 14, 6)]) > 2 * _A_DIGIT)

    def flags() -> Iterator[Flag]:
        # Beside a grid there is no telling: the answer may be by its question, on any page.
        if printed.grid or area(elsewhere[region(_working_space(at, page))]) > _A_DIGIT:
            yield Flag.WRITING_NEARBY
        if image.black_and_white:
            yield Flag.BLACK_AND_WHITE

    return replace(reading, flags=(*reading.flags, *flags()))


def _working_space(at: Rectangle, page: PrintedPage) -> Rectangle:
    """The page's whole width, from just above the box down to the next one."""
    below = [box.at[1] for box in page.boxes if box.at[1] > at[3]]
    return 0, at[1] - 8, page.size[0], min(below, default=page.size[1])


def _bounds(boxes: Sequence[Box]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*(box.at for box in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _shown(boxes: Sequence[Box]) -> tuple[slice, slice]:
    return region(_bounds(boxes), 12, 5)


def _is_blank(grey: Pixels) -> bool:
    """Dust, a scanner's streaks, punched holes and print that shows through do not count."""
    edge = min(grey.shape) // 12
    middle = grey[edge:-edge, edge:-edge]
    factor = max(1, max(middle.shape) // 1200)
    ink = cv2.blur(darkness(shrunk(middle, factor)), (2, 2))
    streaks = np.maximum(np.median(ink, axis=0), np.median(ink, axis=1)[:, None])
    dark = ink > 50 + streaks
    writing = strokes_only(dark, max(dark.shape) / 150)  # about 2 mm
    return bool(np.median(middle[::9, ::9]) > 110 and not writing.any())


def _page_jpeg(grey: Pixels) -> bytes:
    scale = min(1, _PAGE_SIDE / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return _jpeg(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), 55)


def _jpeg(grey: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
