"""Reading one picture: find its codes, align it with the printed page, and read each box."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

import cv2
import numpy as np
from msgspec.structs import replace

from grader.scans.alignment import align
from grader.scans.ink import PageInk, darkness, find_ink
from grader.scans.masks import MM, area, strokes_only
from grader.scans.page_images import PageImage, Pixels, at_most, render_pdf, shrunk
from grader.scans.qr_codes import MOST_CODES, Codes, find_codes
from grader.scans.records import BoxReading, Flag, PageStatus, ScannedPage
from grader.scans.store import HEADING
from grader.scans.surroundings import DIGIT_AREA, Surroundings
from grader.scans.ticks import read_ticks
from grader.scans.written_boxes import read_box
from problems.exam.printed import OWNER, Box, Printed, PrintedPage

# The record and the blank PDF for a sheet code and a layout, if this exam printed them.
FindPrinted = Callable[[str, str], tuple[Printed, bytes] | None]

_KEPT_SIDE = 1600  # pixels along the longer side of a page's stored picture
_SMALLEST_SIDE = 200  # pixels, under which no page can be made out
_HEADING_DEPTH = 60  # millimetres


@dataclass(frozen=True)
class ReadPage:
    record: ScannedPage
    picture: bytes = b""  # JPEG
    boxes: dict[str, bytes] = field(default_factory=dict)  # a JPEG for each label


def read_pages(image: PageImage, find: FindPrinted) -> list[ReadPage]:
    """The pages in a picture: at least one, though it may show two, or the edge of another."""
    digest = sha256(np.ascontiguousarray(image.grey).data).hexdigest()
    if min(image.grey.shape) >= _SMALLEST_SIDE:
        coded: list[ReadPage] = []
        for codes in find_codes(image.grey):
            with suppress(cv2.error, ValueError):  # degenerate geometry: a person reads the page
                if page := _read_page(image, codes, find, digest):
                    coded.append(page)
        if coded:
            return [each for each in coded if each.record.status is PageStatus.READ] or coded[:1]
        if _is_blank(image.grey):
            return [ReadPage(ScannedPage(digest[:12], PageStatus.BLANK))]
    return [ReadPage(ScannedPage(digest[:12], PageStatus.NO_CODE), _page_jpeg(image.grey))]


def _read_page(image: PageImage, codes: Codes, find: FindPrinted, digest: str) -> ReadPage | None:
    """The page that has these codes, or None if they may only show from under another page."""
    code = next(iter(codes))
    page_id = sha256(f"{digest} {code.sheet} {code.page}".encode()).hexdigest()[:12]
    record = ScannedPage(page_id, PageStatus.OTHER_EXAM, code.sheet, code.layout, code.page)
    found = find(code.sheet, code.layout)
    if not found or not 1 <= code.page <= len(found[0].pages):
        return ReadPage(record, _page_jpeg(image.grey))
    printed, pdf = found
    page = printed.pages[code.page - 1]
    parts = _boxes_by_label(page)

    # A part for which no box was recorded is asked for with the first page.
    numbers = {box.label: n for n, each in enumerate(printed.pages, 1) for box in each.boxes}
    record = replace(record, parts={label: numbers.get(label, 1) for label in printed.kinds})
    unboxed = [label for label in printed.kinds if label not in numbers and code.page == 1]
    no_box = [BoxReading(label, flags=(Flag.NO_BOX,)) for label in unboxed]

    blank = render_pdf(pdf, printed.first + code.page - 1, MM)
    aligned = align(image.grey, codes, page, blank)
    if aligned is None:
        if len(codes) < MOST_CODES:
            return None
        lost = [BoxReading(label, flags=(Flag.NOT_FOUND,)) for label in parts]
        record = replace(record, status=PageStatus.MISALIGNED, written_on=True)
        return ReadPage(replace(record, boxes=(*lost, *no_box)), _page_jpeg(image.grey))

    ink = find_ink(darkness(aligned), cv2.bitwise_not(blank))
    surroundings = Surroundings(ink.writing, page, is_grid=printed.grid)
    readings, pictures = [], {}
    for label, boxes in parts.items():
        reading = surroundings.checked(_read_part(ink, boxes, printed), boxes)
        if image.black_and_white and not reading.ink:
            reading = reading.flagged(Flag.BLACK_AND_WHITE)
        readings.append(reading)
        pictures[label] = _jpeg(aligned[surroundings.picture_region(reading, boxes)], 60)
    if code.page == 1:
        pictures[HEADING] = _jpeg(shrunk(aligned[: _HEADING_DEPTH * MM], 2), 60)
    written_on = any(map(_may_be_answered, readings)) or area(surroundings.writing) > 5 * DIGIT_AREA
    record = replace(record, status=PageStatus.READ, written_on=written_on)
    return ReadPage(replace(record, boxes=(*readings, *no_box)), _page_jpeg(aligned), pictures)


def _boxes_by_label(page: PrintedPage) -> dict[str, list[Box]]:
    """Each part's one box, or its bubbles."""
    parts: dict[str, list[Box]] = {}
    for box in page.boxes:
        parts.setdefault(box.label, []).append(box)
    return parts


def _read_part(ink: PageInk, boxes: Sequence[Box], printed: Printed) -> BoxReading:
    box = boxes[0]
    if box.letter:
        return read_ticks(ink, boxes)
    is_number = box.label == OWNER or printed.kinds.get(box.label) == "number"
    return read_box(ink, box, is_number=is_number)


def _may_be_answered(box: BoxReading) -> bool:
    return bool(box.ink) or Flag.NOT_FOUND in box.flags or Flag.UNCLEAR_TICK in box.flags


def _is_blank(grey: Pixels) -> bool:
    """Whether it is light paper with at most dust, streaks, punched holes and show-through."""
    edge = min(grey.shape) // 12
    middle = grey[edge:-edge, edge:-edge]
    factor = max(1, max(middle.shape) // 1200)
    ink = cv2.blur(darkness(shrunk(middle, factor)), (2, 2))
    streaks = np.maximum(np.median(ink, axis=0), np.median(ink, axis=1)[:, None])
    dark = ink > 50 + streaks
    writing = strokes_only(dark, max(dark.shape) / 150)  # about 2 mm
    return bool(np.median(middle[::9, ::9]) > 110 and not writing.any())


def _page_jpeg(grey: Pixels) -> bytes:
    return _jpeg(at_most(grey, _KEPT_SIDE), 55)


def _jpeg(grey: Pixels, quality: int) -> bytes:
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
