"""Reading which of a part's bubbles are ticked, crossed, ringed or filled."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from grader.scans.alignment import MM
from grader.scans.ink import Sheets, area, fingerprint, has_border, region, without_specks
from grader.scans.records import BoxReading, Flag
from problems.exam.printed import Box, Rectangle

# A bubble's total darkness, as a multiple of that of its print. A mark that only retraces the
# outline adds nothing outside the print, but still adds to this.
_UNMARKED, _MARKED = 1.25, 1.5
_DARKEST_PRINT = 1.5  # toner and thresholds make print at most so many times darker
_FAINT = 50  # of 255
_STROKE = 0.5  # square millimetres of ink between a bubble's letter and its outline
_UNLIKE = 2.0  # a mark so many times heavier than another may be a cancelled one
_FILLED = 0.6  # the share of ink in a bubble's middle; with strokes outside, it may be crossed out


def read_ticks(sheets: Sheets, bubbles: Sequence[Box]) -> BoxReading:
    bubbles = sorted(bubbles, key=lambda bubble: bubble.letter)
    weights = [_weight(sheets, bubble.at) for bubble in bubbles]
    plain = float(np.clip(min(weights), 0.5, _DARKEST_PRINT))
    flags, added = set(), {}
    for bubble, weight in zip(bubbles, weights, strict=True):
        if not has_border(sheets, bubble.at):
            flags.add(Flag.NOT_FOUND)
        inside = _ink_inside(sheets, bubble.at)
        if weight >= _MARKED * plain or (inside >= _STROKE and weight > 1.15 * plain):
            added[bubble.letter] = weight - plain
            flags.update(_mark_flags(sheets, bubble.at))
        elif weight > _UNMARKED * plain or inside > _STROKE / 3:
            flags.add(Flag.UNCLEAR_TICK)
    if added and max(added.values()) > _UNLIKE * min(added.values()):
        flags.add(Flag.UNCLEAR_TICK)
    # Cells are set far apart, so that no tolerance in comparing them confuses two letters.
    cells = [np.pad(np.full((MM, MM), each.letter in added), 2 * MM) for each in bubbles]
    bitmap = fingerprint(np.hstack(cells))
    return BoxReading(bubbles[0].label, "".join(added), flags=tuple(sorted(flags)), ink=bitmap)


def _weight(sheets: Sheets, at: Rectangle) -> float:
    window = region(at, 0.45, 0.45)
    darkness = cv2.blur(sheets.scan[region(at, 1.45, 1.45)], (3, 3)).astype(float)
    paper = min(float(np.percentile(darkness, 25)), sheets.threshold)
    seen = np.sum(sheets.scan[window] - np.float64(paper))
    return float(seen / max(1, sheets.blank[window].sum()))


def _ink_inside(sheets: Sheets, at: Rectangle) -> float:
    window = region(at, 0.7, 0.7)
    blank = cv2.dilate(sheets.blank[window], np.ones((3, 3), np.uint8))
    printed = cv2.GaussianBlur(cv2.convertScaleAbs(blank, alpha=2), (0, 0), 1.5)
    added = cv2.subtract(cv2.blur(sheets.scan[window], (2, 2)), printed)[MM:-MM, MM:-MM]
    return area(without_specks(added > sheets.threshold))


def _mark_flags(sheets: Sheets, at: Rectangle) -> Iterator[Flag]:
    darkness = sheets.scan[region(at, 0.45, 0.45)]
    peak = np.percentile(darkness, 90)
    if peak < _FAINT:
        yield Flag.FAINT
    filled = np.mean(sheets.scan[region(at, -1, -1)] > 0.5 * peak)
    if filled > _FILLED and _outside(sheets, at) > 0.5:
        yield Flag.CROSSED_OUT


def _outside(sheets: Sheets, at: Rectangle) -> float:
    return area(sheets.writing[region(at, 2, 2)]) - area(sheets.writing[region(at, 0.5, 0.5)])
