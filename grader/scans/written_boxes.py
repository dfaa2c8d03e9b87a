"""Reading what is written in a box, and flagging writing that is not safe to read."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from grader.scans.ink import PageInk, box_writing, coarse_bitmap, has_border
from grader.scans.masks import MM, area, bounds, grown, pieces, region, relative_to, without_specks
from grader.scans.page_images import Pixels
from grader.scans.recogniser import read_number
from grader.scans.records import BoxReading, Flag, Guess
from problems.exam.printed import Box, Rectangle

# Lengths are millimetres, and areas square millimetres.
_EMPTY_AREA = 0.35  # a box with less ink is empty
_FAINT_SHARE = 0.45  # of the darkness of the box's border, which blur lessens alike
_NEVER_FAINT = 70  # darkness, of 255
_DUST_AREA, _DUST_DISTANCE = 0.6, 3.5  # a smaller dot, further from the writing, is no point
_OVERFLOW_ACROSS, _OVERFLOW_DOWN = 1.0, 2.0
_WIDEST_PIECE = 1.6  # in heights of the writing; a wider piece of ink is taken for a strike
_DENSEST = 0.68  # the share of ink in a square about as high as the writing; more is a scribble
_ONE_LINE = 6.5  # writing that is taller, and about as tall as it is wide, is stacked
_LEAST_PROBABILITY = 0.001  # of another reading that is kept
_NUMBER = re.compile(r"[-+]?(\d*\.?\d+|\d+/\d+)")


def read_box(ink: PageInk, box: Box, *, is_number: bool) -> BoxReading:
    """What the box holds. Only a number goes to the recogniser."""
    window = region(box.at, 6, 4)
    at = relative_to(box.at, window)
    writing = box_writing(ink, box.at, window)
    marks = _without_dust(without_specks(cv2.blur(writing, (3, 3)) > ink.threshold))
    own = _reaching_into(marks, at)
    flags = [] if has_border(ink, box.at) else [Flag.NOT_FOUND]
    if area(own) < _EMPTY_AREA:
        return BoxReading(box.label, flags=tuple(flags))

    # Blur and noise widen the mask, so shapes are measured on the strokes' dark cores.
    peak = float(np.percentile(writing[own], 90))
    strokes = own & (writing > 0.4 * peak)
    bitmap = coarse_bitmap(strokes[region(at)])
    border = np.median(ink.scan[region(box.at, 0.4, 0.4)].max(axis=0))
    if peak < min(_FAINT_SHARE * border, _NEVER_FAINT):
        flags.append(Flag.FAINT)
    if not is_number:
        return BoxReading(box.label, confidence=0, flags=(*flags, Flag.NOT_A_NUMBER), ink=bitmap)

    flags += _shape_flags(strokes, ink.writing[window] & ~own, at)
    guesses = read_number(_text_line(writing * own, strokes, peak))
    best, *others = [each for each in guesses if _NUMBER.fullmatch(each.text)] or [Guess("", 0)]
    if not best.text:
        flags.append(Flag.UNCLEAR)
    elif len(pieces(strokes)[1]) > 2 * len(best.text) + 3:
        flags.append(Flag.FAINT)  # the strokes have broken up
    likely = tuple(each for each in others if each.probability >= _LEAST_PROBABILITY)
    return BoxReading(box.label, best.text, best.probability, likely, tuple(flags), ink=bitmap)


def _without_dust(marks: Pixels) -> Pixels:
    return np.asarray(marks & grown(without_specks(marks, _DUST_AREA), _DUST_DISTANCE))


def _reaching_into(marks: Pixels, at: Rectangle) -> Pixels:
    """The pieces of ink that reach into the box, and decimal points that lie on its border."""
    labels, _ = pieces(marks)
    inside = marks & np.isin(labels, labels[region(at, -0.6, -0.6)])
    left, _, right, _ = bounds(inside)
    return np.asarray(marks & np.isin(labels, labels[region((left, at[1], right, at[3]), 0, 1.2)]))


def _shape_flags(strokes: Pixels, other_writing: Pixels, at: Rectangle) -> Iterator[Flag]:
    if _overflows(strokes, other_writing, at):
        yield Flag.OVERFLOWING
    if _is_crossed_out(strokes):
        yield Flag.CROSSED_OUT
    if _is_stacked(strokes):
        yield Flag.STACKED


def _overflows(strokes: Pixels, other_writing: Pixels, at: Rectangle) -> bool:
    left, top, right, bottom = bounds(strokes)
    across, down = max(at[0] - left, right - at[2]), max(at[1] - top, bottom - at[3])
    # A sign or a last digit may lie wholly outside the box.
    beside = other_writing[region((left, top, right, bottom), 6, -0.5)]
    return across > _OVERFLOW_ACROSS or down > _OVERFLOW_DOWN or area(beside) > _EMPTY_AREA


def _is_crossed_out(strokes: Pixels) -> bool:
    """Whether a line joins the characters, or a scribble covers some."""
    _, _, width, height = cv2.boundingRect(strokes.view(np.uint8))
    widest = pieces(strokes)[1][:, cv2.CC_STAT_WIDTH].max()
    is_one_piece = widest > max(0.8 * width, height)  # as a strike through one or two digits is
    side = max(1, round(0.8 * height))
    densest = cv2.blur(strokes.astype(np.float32), (side, side)).max()
    return bool(widest > _WIDEST_PIECE * height or is_one_piece or densest > _DENSEST)


def _is_stacked(strokes: Pixels) -> bool:
    """Whether one digit-sized piece lies above another, or the writing is too tall for a line."""
    _, _, width, height = cv2.boundingRect(strokes.view(np.uint8))
    _, measures = pieces(strokes)
    digits = measures[measures[:, cv2.CC_STAT_HEIGHT] > 0.2 * height]
    lefts, tops = digits[:, cv2.CC_STAT_LEFT], digits[:, cv2.CC_STAT_TOP]
    rights, bottoms = lefts + digits[:, cv2.CC_STAT_WIDTH], tops + digits[:, cv2.CC_STAT_HEIGHT]
    is_above = bottoms[:, None] <= tops
    shares_columns = (lefts[:, None] < rights) & (lefts < rights[:, None])
    return bool((is_above & shares_columns).any() or height > max(_ONE_LINE * MM, 0.9 * width))


def _text_line(writing: Pixels, strokes: Pixels, peak: float) -> Pixels:
    """The writing as the recogniser takes it: at full contrast, with a printed line's margins."""
    x, y, width, height = cv2.boundingRect(strokes.view(np.uint8))
    line = cv2.convertScaleAbs(writing[y : y + height, x : x + width], alpha=230 / max(peak, 1))
    line = np.pad(line, round(0.15 * height) + 2)
    return cv2.resize(line, None, fx=1.2, fy=1)  # the model then drops fewer narrow characters
