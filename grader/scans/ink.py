"""Telling handwriting from print on an aligned page."""

from dataclasses import dataclass

import cv2
import numpy as np

from grader.scans.alignment import MM
from grader.scans.page_images import Pixels
from problems.exam.printed import Rectangle

_LEAST_DARKNESS = 16  # of 255, for ink on clean paper
_SPECK = 0.12  # square millimetres
_SHORTEST_STROKE = 1.3  # millimetres; away from a box, what is smaller is dust
_PRINT_MARGIN = 0.5  # millimetres around print in which darkness is not taken for writing

Slices = tuple[slice, slice]


@dataclass(frozen=True)
class Sheets:
    """An aligned page and the blank one, as darkness from 0 to 255."""

    scan: Pixels
    blank: Pixels
    threshold: float  # darker than this is not the paper's grain
    printed: Pixels  # true on and close to print
    writing: Pixels  # true for ink that is clear of print, and is no speck


def compare(scan: Pixels, blank: Pixels) -> Sheets:
    smooth = cv2.blur(scan, (3, 3))
    printed = grown(blank > 40, _PRINT_MARGIN)
    paper = smooth[::7, ::7][~printed[::7, ::7]]
    middle, high = np.percentile(paper, (50, 84))
    threshold = middle + max(_LEAST_DARKNESS, 5 * (high - middle))
    # Blur spreads print, but makes it paler further out.
    halo = cv2.GaussianBlur(blank, (0, 0), 0.45 * MM)
    ink = (cv2.subtract(smooth, halo) > threshold) & ~printed
    return Sheets(scan, blank, float(threshold), printed, strokes_only(ink, _SHORTEST_STROKE * MM))


def grown(mask: Pixels, mm: float) -> Pixels:
    side = 2 * round(mm * MM) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)


def without_specks(mask: Pixels, least: float = _SPECK) -> Pixels:
    labels, found = pieces(mask)
    return np.asarray(np.append(False, found[:, 4] >= least * MM**2)[labels])


def strokes_only(mask: Pixels, length: float) -> Pixels:
    """The pieces of ink that are so many pixels wide or high."""
    labels, found = pieces(mask)
    return np.asarray(np.append(False, found[:, 2:4].max(axis=1, initial=0) >= length)[labels])


def pieces(mask: Pixels) -> tuple[Pixels, Pixels]:
    """Each pixel's piece of ink, from 1, and each piece's left, top, width, height and area."""
    _, labels, found, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return labels, found[1:]


def area(mask: Pixels) -> float:
    """In square millimetres."""
    return int(np.count_nonzero(mask)) / MM**2


def region(at: Rectangle, across: float = 0, down: float = 0) -> Slices:
    """A rectangle's pixels, with so many millimetres more on each side."""
    left, top, right, bottom = at
    return (
        slice(max(0, round((top - down) * MM)), max(0, round((bottom + down) * MM))),
        slice(max(0, round((left - across) * MM)), max(0, round((right + across) * MM))),
    )


def within(at: Rectangle, window: Slices) -> Rectangle:
    """The rectangle as measured from the window's corner."""
    x, y = window[1].start / MM, window[0].start / MM
    return at[0] - x, at[1] - y, at[2] - x, at[3] - y


def has_border(sheets: Sheets, at: Rectangle) -> bool:
    """Whether the box's print is where it should be: not torn off, covered or washed out."""
    window = region(at, 0.5, 0.5)
    lines = sheets.blank[window] > 0.6 * sheets.blank[window].max()
    lines[region(within(at, window), -0.6, -0.6)] &= at[2] - at[0] < 10  # a bubble is round
    seen = grown(sheets.scan[window] > sheets.threshold, 0.3)
    return bool(lines.any() and seen[lines].mean() > 0.9)


def box_writing(sheets: Sheets, at: Rectangle, window: Slices) -> Pixels:
    """The darkness of the writing in the window, where strokes may cross the box's border.

    Each border's own darkness is subtracted, which keeps more of a stroke than erasing a band does.
    """
    scan = sheets.scan[window]
    local = within(at, window)
    border = np.zeros(scan.shape, bool)
    border[region(local, 0.9, 0.9)] = True
    border[region(local, -0.9, -0.9)] = False
    strong = cv2.dilate(scan, np.ones((3, 3), np.uint8))
    long_side, short_side = 9 * MM, round(min(9, at[3] - at[1] - 0.5) * MM)
    lines = np.maximum(
        cv2.morphologyEx(strong, cv2.MORPH_OPEN, np.ones((1, long_side | 1), np.uint8)),
        cv2.morphologyEx(strong, cv2.MORPH_OPEN, np.ones((short_side | 1, 1), np.uint8)),
    )
    writing = np.where(border, cv2.subtract(scan, cv2.multiply(lines, np.array(1.4))), scan)
    halo = cv2.GaussianBlur(sheets.blank[window], (0, 0), 0.45 * MM)
    outside = np.ones(scan.shape, bool)
    outside[region(local, 0.5, 0.5)] = False
    writing[outside] = cv2.subtract(writing, halo)[outside]
    inside = region(local, -0.9, -0.9)  # where a written part has ruled lines
    rules = cv2.dilate(sheets.blank[window], np.ones((7, 3), np.uint8))
    writing[inside] = cv2.subtract(writing, cv2.convertScaleAbs(rules, alpha=2))[inside]
    writing[outside & sheets.printed[window]] = 0
    # A stroke that goes on at both sides of a border also runs through it.
    gap = round(1.1 * MM)
    bridged = np.maximum(
        *(cv2.morphologyEx(writing, cv2.MORPH_CLOSE, np.ones(s)) for s in ((gap, 1), (1, gap)))
    )
    return np.where(border & (lines > sheets.threshold), bridged, writing)


def fingerprint(mask: Pixels) -> bytes:
    """A bitmap with two pixels to a millimetre, after one byte for the bytes in a row."""
    step = MM // 2
    coarse = cv2.dilate(mask.view(np.uint8), np.ones((step, step), np.uint8))[::step, ::step]
    rows = np.packbits(coarse > 0, axis=1)
    return bytes([rows.shape[1]]) + rows.tobytes() if coarse.any() else b""
