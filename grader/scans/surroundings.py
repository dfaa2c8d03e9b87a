"""Writing outside the boxes: whether it may be a part's answer, and showing it to a person."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace

from grader.scans.masks import Region, area, bounds, region
from grader.scans.page_images import Pixels
from grader.scans.records import BoxReading, Flag
from problems.exam.printed import Box, PrintedPage, Rectangle

# Lengths are millimetres, and pairs of them are across and down.
DIGIT_AREA = 1.2  # square millimetres of ink
_PAPER_EDGE = 6  # in which darkness is the paper's edge or a staple
_CLOSE = (14, 6)  # writing within this of a filled box may be a second answer
_PICTURE_MARGIN = (12, 5)
_ABOVE_BOX, _ABOVE_BUBBLES = 8, 25  # a box is level with its question, and bubbles are under it


class Surroundings:
    """The writing on one page that is in no box."""

    def __init__(self, writing: Pixels, page: PrintedPage, *, is_grid: bool) -> None:
        self._page, self._is_grid = page, is_grid
        inner = region((0, 0, *page.size), -_PAPER_EDGE, -_PAPER_EDGE)
        self.writing = np.zeros_like(writing)
        self.writing[inner] = writing[inner]
        for box in page.boxes:
            self.writing[region(box.at, 2, 2) if box.letter else region(box.at, 1, 1.5)] = False

    def checked(self, reading: BoxReading, boxes: Sequence[Box]) -> BoxReading:
        """The reading of a part's box or bubbles, marked if the answer may be outside them.

        Writing far from a filled box is working. Once the box is empty or crossed out, any
        writing in the part's space may be the answer.
        """
        if reading.ink:
            close = self.writing[region(_around(box.at for box in boxes), *_CLOSE)]
            reading = replace(reading, crowded=area(close) > 2 * DIGIT_AREA)
        if reading.ink and Flag.CROSSED_OUT not in reading.flags:
            return reading
        # With a grid, the part's space is by its question, which may be on any page.
        if self._is_grid or area(self.writing[self._space(boxes)]) > DIGIT_AREA:
            return reading.flagged(Flag.WRITING_NEARBY)
        return reading

    def picture_region(self, reading: BoxReading, boxes: Sequence[Box]) -> Region:
        """The box and a margin. Where the answer may lie outside it, the part's writing too."""
        shown = [box.at for box in boxes]
        goes_on = {Flag.WRITING_NEARBY, Flag.OVERFLOWING, Flag.NOT_A_NUMBER} & {*reading.flags}
        if (goes_on or reading.crowded) and not self._is_grid:
            space, in_space = self._space(boxes), np.zeros_like(self.writing)
            in_space[space] = self.writing[space]
            if area(in_space) > DIGIT_AREA:
                shown.append(bounds(in_space))
        return region(_around(shown), *_PICTURE_MARGIN)

    def _space(self, boxes: Sequence[Box]) -> Region:
        """The part's space: the page's whole width, from its question down to the next box."""
        _, top, _, bottom = _around(box.at for box in boxes)
        width, height = self._page.size
        above = _ABOVE_BUBBLES if boxes[0].letter else _ABOVE_BOX
        next_tops = [box.at[1] for box in self._page.boxes if box.at[1] > bottom]
        return region((0, top - above, width, min(next_tops, default=height)))


def _around(rectangles: Iterable[Rectangle]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*rectangles, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
