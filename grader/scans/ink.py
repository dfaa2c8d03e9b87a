"""Telling handwriting from print on an aligned page."""

from dataclasses import dataclass

import cv2
import numpy as np

from grader.scans.masks import MM, Region, grown, region, relative_to, strokes_only
from grader.scans.page_images import Pixels, shrunk
from problems.exam.printed import Rectangle

_LEAST_DARKNESS = 16  # of 255, for ink on clean paper
_SHORTEST_STROKE = 1.3  # millimetres; outside a box, anything shorter is dust
_PRINT_MARGIN = 0.5  # millimetres around print in which darkness is not taken for writing
_BORDER_SEEN = 0.9  # the share of a box's border that the scan must show


@dataclass(frozen=True)
class PageInk:
    """An aligned scan beside the blank page that was printed."""

    scan: Pixels  # darkness, from 0 to 255
    blank: Pixels  # darkness too
    threshold: float  # the darkness above which a pixel is ink, and not the paper's grain
    printed: Pixels  # true on and close to print
    writing: Pixels  # true for strokes that are clear of print


def darkness(grey: Pixels) -> Pixels:
    """Each pixel against the paper around it, whatever the lighting: 0 is paper, 255 black."""
    small = shrunk(grey, 4)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((15, 15))), (3, 3))
    paper = cv2.resize(paper, grey.shape[::-1])
    return cv2.bitwise_not(cv2.divide(grey, paper, scale=255))


def find_ink(scan: Pixels, blank: Pixels) -> PageInk:
    """Compare the darkness of an aligned scan with that of its blank page."""
    smooth = cv2.blur(scan, (3, 3))
    printed = grown(blank > 40, _PRINT_MARGIN)
    paper = smooth[::7, ::7][~printed[::7, ::7]]
    median, one_sd_above = np.percentile(paper, (50, 84))
    threshold = float(median + max(_LEAST_DARKNESS, 5 * (one_sd_above - median)))
    ink = (cv2.subtract(smooth, _blurred_print(blank)) > threshold) & ~printed
    return PageInk(scan, blank, threshold, printed, strokes_only(ink, _SHORTEST_STROKE * MM))


def _blurred_print(blank: Pixels) -> Pixels:
    """The darkness that a blurred scan may spread around print."""
    return cv2.GaussianBlur(blank, (0, 0), 0.45 * MM)


def has_border(ink: PageInk, at: Rectangle) -> bool:
    """Whether the box's print is where it should be: not torn off, covered or washed out."""
    window = region(at, 0.5, 0.5)
    lines = ink.blank[window] > 0.6 * ink.blank[window].max()
    is_bubble = at[2] - at[0] < 10
    if not is_bubble:  # a written part's ruled lines are too pale to rely on
        lines[region(relative_to(at, window), -0.6, -0.6)] = False
    seen = grown(ink.scan[window] > ink.threshold, 0.3)
    return bool(lines.any() and seen[lines].mean() > _BORDER_SEEN)


def box_writing(ink: PageInk, at: Rectangle, window: Region) -> Pixels:
    """The darkness of the writing in a window around a box, with the print taken out.

    The border's own darkness is subtracted, which keeps more of a stroke that crosses it than
    erasing a band does.
    """
    scan, blank, box = ink.scan[window], ink.blank[window], relative_to(at, window)
    inside = region(box, -0.9, -0.9)
    on_border = np.zeros(scan.shape, bool)
    on_border[region(box, 0.9, 0.9)] = True
    on_border[inside] = False
    lines = _straight_lines(scan, box_height=at[3] - at[1])
    writing = np.where(on_border, cv2.subtract(scan, cv2.multiply(lines, np.array(1.4))), scan)

    outside = np.ones(scan.shape, bool)
    outside[region(box, 0.5, 0.5)] = False
    writing[outside] = cv2.subtract(writing, _blurred_print(blank))[outside]
    writing[outside & ink.printed[window]] = 0

    ruled_lines = cv2.dilate(blank, np.ones((7, 3), np.uint8))  # of a written part
    writing[inside] = cv2.subtract(writing, cv2.convertScaleAbs(ruled_lines, alpha=2))[inside]

    # A stroke that goes on at both sides of the border also runs through it.
    gap = round(1.1 * MM)
    bridged = np.maximum(
        cv2.morphologyEx(writing, cv2.MORPH_CLOSE, np.ones((gap, 1))),
        cv2.morphologyEx(writing, cv2.MORPH_CLOSE, np.ones((1, gap))),
    )
    return np.where(on_border & (lines > ink.threshold), bridged, writing)


def _straight_lines(scan: Pixels, box_height: float) -> Pixels:
    """The darkness of level and upright lines that are too long to be handwriting."""
    thickened = cv2.dilate(scan, np.ones((3, 3), np.uint8))
    level, upright = 9 * MM, round(min(9, box_height - 0.5) * MM)
    return np.asarray(
        np.maximum(
            cv2.morphologyEx(thickened, cv2.MORPH_OPEN, np.ones((1, level | 1), np.uint8)),
            cv2.morphologyEx(thickened, cv2.MORPH_OPEN, np.ones((upright | 1, 1), np.uint8)),
        )
    )


def coarse_bitmap(mask: Pixels) -> bytes:
    """The mask as `BoxReading.ink` stores it, at two bits to a millimetre. Empty if it has no ink.

    The first byte is the number of bytes in a row. `rescans.py` compares these.
    """
    step = MM // 2
    coarse = cv2.dilate(mask.view(np.uint8), np.ones((step, step), np.uint8))[::step, ::step]
    rows = np.packbits(coarse > 0, axis=1)
    return bytes([rows.shape[1]]) + rows.tobytes() if coarse.any() else b""
