"""The tick thresholds, on bubbles that are drawn here. Pictures hold darkness, from 0 to 255."""

from importlib.util import find_spec

import numpy as np
import pytest

from grader.scans.records import Flag
from problems.exam.printed import Box
from tests.support import require

CENTRES = {"A": 10, "B": 20, "C": 30}  # millimetres across
RADIUS, PRINT = 2, 120
CROSS = [((-1.3, -1.3), (1.3, 1.3)), ((-1.3, 1.3), (1.3, -1.3))]


class Bubbles:
    def __init__(self):
        import cv2

        from grader.scans.masks import MM

        self.cv2, self.mm = cv2, MM
        self.blank = np.zeros((20 * MM, 40 * MM), np.uint8)
        for x in CENTRES.values():
            cv2.circle(self.blank, (x * MM, 10 * MM), RADIUS * MM, PRINT, 2)
        self.scan = self.blank.copy()

    def _at(self, letter, x=0, y=0):
        return round((CENTRES[letter] + x) * self.mm), round((10 + y) * self.mm)

    def retrace(self, letter, times):
        self.cv2.circle(self.scan, self._at(letter), RADIUS * self.mm, times * PRINT, 2)
        return self

    def dot(self, letter, radius, darkness=200):
        self.cv2.circle(self.scan, self._at(letter), round(radius * self.mm), darkness, -1)
        return self

    def cross(self, letter, size=1, darkness=200):
        for ends in np.array(CROSS) * size:
            self.cv2.line(self.scan, *(self._at(letter, *end) for end in ends), darkness, 2)
        return self

    def read(self):
        from grader.scans.ink import find_ink
        from grader.scans.ticks import read_ticks

        boxes = [
            Box(label="1a", letter=letter, at=(x - RADIUS, 10 - RADIUS, x + RADIUS, 10 + RADIUS))
            for letter, x in CENTRES.items()
        ]
        self.reading = read_ticks(find_ink(self.scan, self.blank), boxes)
        return self.reading.text, set(self.reading.flags)


@pytest.fixture
def bubbles():
    require(find_spec("cv2"), "needs the scan extra")
    return Bubbles()


@pytest.mark.parametrize(
    ("times", "reading"),
    [
        (1.2, ("", set())),
        (1.3, ("", {Flag.UNCLEAR_TICK})),
        (1.45, ("", {Flag.UNCLEAR_TICK})),
        (1.55, ("B", set())),
    ],
)
def test_a_retraced_outline_is_unclear_between_plain_print_and_a_mark(bubbles, times, reading):
    assert bubbles.retrace("B", times).read() == reading


@pytest.mark.parametrize(
    ("radius", "reading"), [(0.3, ("", {Flag.UNCLEAR_TICK})), (0.55, ("B", set()))]
)
def test_a_dot_is_unclear_until_it_is_as_large_as_a_stroke(bubbles, radius, reading):
    assert bubbles.dot("B", radius).read() == reading


def test_dark_toner_is_no_mark_but_marking_every_bubble_is(bubbles):
    for times, letters in ((1.45, ""), (2.1, "ABC")):
        for letter in CENTRES:
            bubbles.retrace(letter, times)
            if letters:
                bubbles.cross(letter)
        assert bubbles.read() == (letters, set())


def test_a_filled_bubble_is_a_mark_unless_it_is_crossed_out(bubbles):
    assert bubbles.dot("B", RADIUS).read() == ("B", set())
    assert bubbles.cross("B", size=2.8).read() == ("B", {Flag.CROSSED_OUT})


def test_a_pale_mark_on_a_pale_scan_is_faint(bubbles):
    bubbles.scan //= 3
    assert bubbles.dot("B", 1.5, darkness=40).read() == ("B", {Flag.FAINT})


def test_a_bubble_that_is_hidden_is_not_taken_for_unmarked(bubbles):
    bubbles.cross("A").scan[:, 27 * bubbles.mm :] = 0
    assert Flag.NOT_FOUND in bubbles.read()[1]


def test_two_scans_with_different_ticks_have_different_ink(bubbles):
    other = Bubbles().cross("B")
    assert (bubbles.cross("A").read()[0], other.read()[0]) == ("A", "B")
    assert bubbles.reading.ink != other.reading.ink


def test_a_stroke_that_adds_no_weight_is_unclear(bubbles):
    bubbles.scan[:, 15 * bubbles.mm : 25 * bubbles.mm] //= 2  # pale print
    assert bubbles.dot("B", 0.55).read() == ("", {Flag.UNCLEAR_TICK})
