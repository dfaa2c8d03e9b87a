"""Reading what is written in a box, and flagging writing that is not safe to read."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from grader.scans.alignment import MM
from grader.scans.ink import (
    Sheets,
    area,
    box_writing,
    fingerprint,
    grown,
    has_border,
    pieces,
    region,
    within,
    without_specks,
)
from grader.scans.page_images import Pixels
from grader.scans.recogniser import read_number
from grader.scans.records import BoxReading, Flag, Guess
from problems.exam.printed import Box, Rectangle

# Lengths are millimetres, and areas square millimetres.
_EMPTY = 0.35  # a box with less ink is empty
_FAINT = 0.45  # of the darkness of the box's border, which blur lessens alike
_NEVER_FAINT = 70  # of 255
_DUST, _DUST_DISTANCE = 0.6, 2.5  # less ink than that, so far from other writing, is no point
_OVERFLOW_ACROSS, _OVERFLOW_DOWN = 1.0, 2.0
_WIDEST_STROKE = 1.6  # in heights of the writing; a wider one is taken for a strike
_DENSEST = 0.68  # the share of ink in a square as high as the writing; more is a scribble
_NUMBER = re.compile(r"[-+]?(\d*\.?\d+|\d+/\d+)")


def read_box(sheets: Sheets, box: Box, number: bool) -> BoxReading:
    """Only a `number` goes to the recogniser."""
    window = region(box.at, 6, 4)
    local = within(box.at, window)
    writing = box_writing(sheets, box.at, window)
    ink = without_specks(cv2.blur(writing, (3, 3)) > sheets.threshold)
    own = _reaching(_without_dust(ink), local)
    flags = [] if has_border(sheets, box.at) else [Flag.NOT_FOUND]
    if area(own) < _EMPTY:
        return BoxReading(box.label, flags=tuple(flags))
    # Blur and noise widen the mask, and so the strokes' cores are what is measured.
    peak = float(np.percentile(writing[own], 90))
    strokes = own & (writing > 0.4 * peak)
    bitmap = fingerprint(strokes[region(local)])
    border = np.median(sheets.scan[region(box.at, 0.4, 0.4)].max(axis=0))
    if peak < min(_FAINT * border, _NEVER_FAINT):
        flags.append(Flag.FAINT)
    if not number:
        return BoxReading(box.label, confidence=0, flags=(*flags, Flag.NOT_A_NUMBER), ink=bitmap)
    flags += _shape_flags(strokes, sheets.writing[window] & ~own, local)
    guesses = read_number(_line(writing, own, strokes, peak))
    best, *others = [each for each in guesses if _NUMBER.fullmatch(each.text)] or [Guess("", 0)]
    if not best.text:
        flags.append(Flag.UNCLEAR)
    elif len(pieces(strokes)[1]) > 2 * len(best.text) + 3:
        flags.append(Flag.FAINT)  # the strokes have broken up
    likely = tuple(each for each in others if each.probability >= 0.001)
    return BoxReading(box.label, best.text, best.probability, likely, tuple(flags), ink=bitmap)


def _without_dust(ink: Pixels) -> Pixels:
    return np.asarray(ink & grown(without_specks(ink, _DUST), _DUST_DISTANCE + 1))


def _reaching(ink: Pixels, at: Rectangle) -> Pixels:
    """The pieces of ink that reach into the box, and points that lie on its lower border."""
    labels, found = pieces(ink)
    kept = np.zeros(len(found) + 1, bool)
    kept[labels[region(at, -0.6, -0.6)]] = True
    kept[0] = False
    if kept.any():
        left, _, width, _ = cv2.boundingRect(kept[labels].view(np.uint8))
        rows, _ = region(at, 0, 1.2)
        kept[labels[rows, left : left + width]] = True
        kept[0] = False
    return np.asarray(kept[labels])


def _shape_flags(strokes: Pixels, outside: Pixels, at: Rectangle) -> Iterator[Flag]:
    x, y, width, height = (each / MM for each in cv2.boundingRect(strokes.view(np.uint8)))
    across = max(at[0] - x, x + width - at[2])
    down = max(at[1] - y, y + height - at[3])
    # A sign or a last digit may lie wholly outside the box.
    beside = outside[region((x, y + 0.5, x + width, y + height - 0.5), 6)]
    if across > _OVERFLOW_ACROSS or down > _OVERFLOW_DOWN or area(beside) > _EMPTY:
        yield Flag.OVERFLOWING
    _, found = pieces(strokes)
    widest = found[:, cv2.CC_STAT_WIDTH].max() / MM
    side = max(1, round(0.8 * height * MM))
    densest = cv2.blur(strokes.astype(np.float32), (side, side)).max()
    joined = widest > max(0.8 * width, height)  # a strike through one or two digits
    if widest > _WIDEST_STROKE * height or joined or densest > _DENSEST:
        yield Flag.CROSSED_OUT
    if _is_stacked(found, height):
        yield Flag.STACKED


def _is_stacked(found: Pixels, height: float) -> bool:
    """Whether one digit-sized piece lies above another, or the writing is as tall as it is wide."""
    tall = found[found[:, cv2.CC_STAT_HEIGHT] > 0.2 * height * MM]
    left, top, width, depth = (tall[:, column] for column in range(4))
    above = (top + depth)[:, None] <= top
    overlapping = (left[:, None] < left + width) & (left < (left + width)[:, None])
    span = (found[:, 0] + found[:, 2]).max() - found[:, 0].min()
    return bool((above & overlapping).any() or (height > 6.5 and height * MM > 0.9 * span))


def _line(writing: Pixels, own: Pixels, strokes: Pixels, peak: float) -> Pixels:
    """The writing alone, at full contrast, with the margins of a line of print."""
    x, y, width, height = cv2.boundingRect(strokes.view(np.uint8))
    alone = cv2.convertScaleAbs(writing * own, alpha=230 / max(peak, 1))
    line = np.pad(alone[y : y + height, x : x + width], round(0.3 * height) + 2)
    return cv2.resize(line, None, fx=1.2, fy=1)  # the model drops fewer narrow characters
