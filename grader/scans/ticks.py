"""Reading which of a part's bubbles are ticked, crossed, ringed or filled."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from grader.scans.ink import PageInk, coarse_bitmap, has_border
from grader.scans.masks import MM, area, region, without_specks
from grader.scans.records import BoxReading, Flag
from problems.exam.printed import Box, Rectangle

# A bubble's weight is its total darkness, as a multiple of that of its print. It shows even a mark
# that only retraces the outline. These are multiples of the weight of the part's lightest bubble.
_UNMARKED, _MARKED, _MARKED_WITH_STROKE = 1.25, 1.5, 1.15
_DARKEST_PRINT = 1.5  # toner and thresholds make print at most so many times darker
_FAINT = 50  # of 255
_STROKE = 0.5  # square millimetres of ink
_FILLED = 0.6  # the share of ink in a bubble's middle; with strokes outside, it may be crossed out


def read_ticks(ink: PageInk, bubbles: Sequence[Box]) -> BoxReading:
    bubbles = sorted(bubbles, key=lambda bubble: bubble.letter)
    weights = [_weight(ink, bubble.at) for bubble in bubbles]
    plain = float(np.clip(min(weights), 0.5, _DARKEST_PRINT))
    flags, ticked = set(), ""
    for bubble, weight in zip(bubbles, weights, strict=True):
        if not has_border(ink, bubble.at):
            flags.add(Flag.NOT_FOUND)
        inside = _ink_inside(ink, bubble.at)
        if weight >= plain * (_MARKED_WITH_STROKE if inside >= _STROKE else _MARKED):
            ticked += bubble.letter
            flags.update(_mark_flags(ink, bubble.at))
        elif weight > _UNMARKED * plain or inside > _STROKE / 3:
            flags.add(Flag.UNCLEAR_TICK)
    # The bitmap has a square for each ticked letter, too far apart to pass for one another.
    cells = [np.pad(np.full((MM, MM), each.letter in ticked), 2 * MM) for each in bubbles]
    bitmap = coarse_bitmap(np.hstack(cells))
    return BoxReading(bubbles[0].label, ticked, flags=tuple(sorted(flags)), ink=bitmap)


def _weight(ink: PageInk, at: Rectangle) -> float:
    window = region(at, 0.45, 0.45)
    darkness = cv2.blur(ink.scan[region(at, 1.45, 1.45)], (3, 3)).astype(float)
    paper = min(float(np.percentile(darkness, 25)), ink.threshold)
    seen = np.sum(ink.scan[window] - np.float64(paper))
    return float(seen / max(1, ink.blank[window].sum()))


def _ink_inside(ink: PageInk, at: Rectangle) -> float:
    """The area of handwriting in the bubble, apart from its printed letter and outline."""
    window = region(at, 0.7, 0.7)
    blank = cv2.dilate(ink.blank[window], np.ones((3, 3), np.uint8))
    printed = cv2.GaussianBlur(cv2.convertScaleAbs(blank, alpha=2), (0, 0), 1.5)
    added = cv2.subtract(cv2.blur(ink.scan[window], (2, 2)), printed)[MM:-MM, MM:-MM]
    return area(without_specks(added > ink.threshold))


def _mark_flags(ink: PageInk, at: Rectangle) -> Iterator[Flag]:
    darkness = ink.scan[region(at, 0.45, 0.45)]
    peak = np.percentile(darkness, 90)
    if peak < _FAINT:
        yield Flag.FAINT
    filled = np.mean(ink.scan[region(at, -1, -1)] > 0.5 * peak)
    outside = area(ink.writing[region(at, 2, 2)]) - area(ink.writing[region(at, 0.5, 0.5)])
    if filled > _FILLED and outside > _STROKE:
        yield Flag.CROSSED_OUT
