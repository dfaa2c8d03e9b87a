"""Measuring and cleaning masks, which are boolean pictures of an aligned page or a part of one."""

import cv2
import numpy as np

from grader.scans.page_images import Pixels
from problems.exam.printed import Rectangle

MM = 8  # pixels to a millimetre on an aligned page
_SPECK = 0.12  # square millimetres

Region = tuple[slice, slice]  # the rows and the columns of a picture


def region(at: Rectangle, across: float = 0, down: float = 0) -> Region:
    """A rectangle's pixels, with margins of `across` and `down` millimetres on each side."""
    left, top, right, bottom = at
    return (
        slice(max(0, round((top - down) * MM)), max(0, round((bottom + down) * MM))),
        slice(max(0, round((left - across) * MM)), max(0, round((right + across) * MM))),
    )


def relative_to(at: Rectangle, window: Region) -> Rectangle:
    """The rectangle as measured from the window's top left corner."""
    x, y = window[1].start / MM, window[0].start / MM
    return at[0] - x, at[1] - y, at[2] - x, at[3] - y


def bounds(mask: Pixels) -> Rectangle:
    """The smallest rectangle around the mask's true pixels, in millimetres."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return x / MM, y / MM, (x + width) / MM, (y + height) / MM


def area(mask: Pixels) -> float:
    """The area of the true pixels, in square millimetres."""
    return int(np.count_nonzero(mask)) / MM**2


def grown(mask: Pixels, mm: float) -> Pixels:
    side = 2 * round(mm * MM) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)


def pieces(mask: Pixels) -> tuple[Pixels, Pixels]:
    """Each pixel's connected piece, from 1, and each piece's left, top, width, height and area."""
    _, labels, measures, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return labels, measures[1:]


def without_specks(mask: Pixels, least_area: float = _SPECK) -> Pixels:
    labels, measures = pieces(mask)
    is_kept = measures[:, cv2.CC_STAT_AREA] >= least_area * MM**2
    return np.asarray(np.append(False, is_kept)[labels])


def strokes_only(mask: Pixels, length: float) -> Pixels:
    """The pieces that are at least `length` pixels wide or high, and whatever they enclose."""
    # On a whole page, tracing outlines takes a tenth of the time that `pieces` does.
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    long = [each for each in outlines if max(cv2.boundingRect(each)[2:]) >= length]
    kept = cv2.drawContours(np.zeros(mask.shape, np.uint8), long, -1, 1, cv2.FILLED)
    return np.asarray(mask & kept.view(bool))
