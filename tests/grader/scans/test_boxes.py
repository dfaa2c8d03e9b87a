"""The rules for a box and the writing around it, on a page that is drawn here.

Pictures hold darkness, from 0 to 255, and lengths are millimetres.
"""

from importlib.util import find_spec

import numpy as np
import pytest

from grader.scans.records import BoxReading, Flag, Guess
from problems.exam.printed import Box, PrintedPage
from tests.support import require

BOX, NEXT = Box("1a", (70, 40, 106, 48)), Box("1b", (70, 80, 106, 88))
PAGE = PrintedPage((120, 110), (), (BOX, NEXT))


class Paper:
    """The recogniser reads whatever is in a box as `guesses`."""

    def __init__(self):
        import cv2

        from grader.scans.masks import MM

        self.cv2, self.mm, self.guesses = cv2, MM, [Guess("1234", 0.9)]
        self.blank = np.zeros((110 * MM, 120 * MM), np.uint8)
        for box in PAGE.boxes:
            cv2.rectangle(self.blank, self._at(*box.at[:2]), self._at(*box.at[2:]), 220, 2)
        self.scan = self.blank.copy()

    def _at(self, x, y):
        return round(x * self.mm), round(y * self.mm)

    def line(self, *points, darkness=200, width=2):
        line = np.array([self._at(*each) for each in points])
        self.cv2.polylines(self.scan, [line], False, darkness, width)
        return self

    def digits(self, x=76, y=42, count=4, height=4, **pen):
        """Each is a 7, and they are 3 mm apart."""
        for left in x + 3 * np.arange(count):
            self.line((left, y), (left + 2, y), (left + 0.5, y + height), **pen)
        return self

    def read(self, page=PAGE, is_grid=False, is_number=True):
        from grader.scans.ink import find_ink
        from grader.scans.surroundings import Surroundings
        from grader.scans.written_boxes import read_box

        ink = find_ink(self.scan, self.blank)
        self.around = Surroundings(ink.writing, page, is_grid=is_grid)
        return self.around.checked(read_box(ink, BOX, is_number=is_number), [BOX])

    def flags(self):
        return set(self.read().flags)

    def shows(self, x, y, **options):
        """Whether the picture for a person takes in that point."""
        reading = self.read(**options)
        rows, columns = self.around.picture_region(reading, [BOX])
        return rows.start < y * self.mm < rows.stop and columns.start < x * self.mm < columns.stop


@pytest.fixture
def paper(monkeypatch):
    require(find_spec("cv2"), "needs the scan extra")
    paper = Paper()
    monkeypatch.setattr("grader.scans.written_boxes.read_number", lambda _: paper.guesses)
    return paper


def test_neat_digits_are_read_with_their_less_likely_readings(paper):
    paper.guesses += [Guess("12-4", 0.05), Guess("1284", 0.002)]
    reading = paper.digits().read()
    assert (reading.text, reading.flags, reading.others) == ("1234", (), (Guess("1284", 0.002),))


def test_a_speck_leaves_a_box_empty_but_a_short_pale_stroke_does_not(paper):
    assert paper.line((100, 44), (100.1, 44)).read() == BoxReading("1a")
    assert paper.line((80, 43), (80, 45.5), darkness=40).read().ink


def test_a_box_whose_border_is_partly_hidden_is_not_taken_for_empty(paper):
    paper.scan[:, 100 * paper.mm :] = 0
    assert paper.flags() == {Flag.NOT_FOUND}


@pytest.mark.parametrize(("darkness", "flags"), [(60, {Flag.FAINT}), (80, set())])
def test_pale_writing_is_faint(paper, darkness, flags):
    assert paper.digits(darkness=darkness).flags() == flags


def test_writing_in_many_more_pieces_than_its_reading_has_characters_is_faint(paper):
    paper.guesses = [Guess("1", 0.9)]
    assert paper.digits(count=5).flags() == set()
    assert paper.digits(count=6).flags() == {Flag.FAINT}


def test_writing_that_reads_as_no_number_is_not_taken_for_an_empty_box(paper):
    paper.guesses = [Guess("1.2.3", 0.9)]
    assert paper.digits().flags() == {Flag.UNCLEAR}


def test_a_formula_is_not_taken_for_an_empty_box(paper):
    assert paper.digits().read(is_number=False).flags == (Flag.NOT_A_NUMBER,)


@pytest.mark.parametrize(
    "where",
    [
        {"x": 95, "count": 1, "y": 42.5, "line": ((104, 44), (108, 44))},
        {"y": 46, "height": 4.6},
        {"x": 71, "line": ((65.5, 44), (68, 44))},  # a minus sign, wholly outside
    ],
)
def test_writing_that_leaves_the_box_is_overflowing(paper, where):
    where = dict(where)
    if line := where.pop("line", None):
        paper.line(*line)
    assert Flag.OVERFLOWING in paper.digits(**where).flags()


def test_a_decimal_point_on_the_lower_border_belongs_to_the_number(paper, monkeypatch):
    lines = []
    monkeypatch.setattr("grader.scans.written_boxes.read_number", lambda x: lines.append(x) or [])
    paper.digits().read()
    paper.line((81.6, 48.8), (81.7, 48.8), width=4).read()
    assert len(lines[1]) > len(lines[0])


@pytest.mark.parametrize(
    ("count", "strike"),
    [
        (8, {"ends": ((76, 44), (84, 44))}),  # through three digits of eight
        (2, {"ends": ((76, 44), (81, 44))}),
        (8, {"ends": ((80, 43.8), (80.1, 44.2)), "width": 27}),  # a blot on one digit
    ],
)
def test_a_strike_or_a_blot_is_crossing_out(paper, count, strike):
    assert paper.digits(count=count).flags() == set()
    paper.line(*strike["ends"], width=strike.get("width", 2))
    assert paper.flags() == {Flag.CROSSED_OUT}


def test_digits_above_digits_are_stacked(paper):
    assert paper.digits(y=41.2, height=2).digits(y=44.5, height=2).flags() == {Flag.STACKED}


def test_writing_that_is_tall_and_narrow_is_stacked(paper):
    assert paper.digits(y=40.6, height=6.8, count=2).flags() == {Flag.STACKED}


@pytest.mark.parametrize(
    ("x", "y", "crowded"), [(55, 42, True), (80, 50, True), (44, 42, False), (80, 55, False)]
)
def test_writing_is_a_second_answer_only_close_to_a_filled_box(paper, x, y, crowded):
    reading = paper.digits().digits(x, y, count=3).read()
    assert (reading.crowded, reading.flags) == (crowded, ())


@pytest.mark.parametrize(
    ("x", "y", "is_held"), [(8, 74, True), (8, 33, True), (8, 26, False), (8, 82, False)]
)
def test_one_digit_anywhere_in_its_parts_space_holds_an_empty_box_and_is_shown(
    paper, x, y, is_held
):
    paper.digits(x, y, count=1, height=3, width=1)
    assert paper.flags() == ({Flag.WRITING_NEARBY} if is_held else set())
    assert paper.shows(x, y + 2) == is_held


def test_the_space_of_a_pages_last_box_reaches_its_foot_but_not_the_papers_edge(paper):
    alone = PrintedPage(PAGE.size, (), (BOX,))
    assert paper.digits(1, 60, count=1).read(alone).flags == ()
    assert paper.digits(10, 98).read(alone).flags == (Flag.WRITING_NEARBY,)


def test_a_letter_written_by_the_question_holds_empty_bubbles(paper):
    paper.digits(10, 22, count=1).read()
    bubbles = [Box("1a", (20, 40, 25, 45), "A")]
    assert paper.around.checked(BoxReading("1a"), bubbles).flags == (Flag.WRITING_NEARBY,)


def test_an_answer_far_from_a_crossed_out_box_is_pointed_out_and_shown(paper):
    assert not paper.digits().digits(10, 60).shows(10, 62)
    paper.line((75, 44), (88, 44))
    assert paper.flags() == {Flag.CROSSED_OUT, Flag.WRITING_NEARBY}
    assert paper.shows(10, 62)


def test_a_written_answer_is_shown_with_what_goes_on_below_its_box(paper):
    assert paper.digits().digits(70, 65).shows(70, 67, is_number=False)


def test_an_empty_box_in_a_grid_is_held_with_no_writing_in_sight(paper):
    assert paper.read(is_grid=True).flags == (Flag.WRITING_NEARBY,)
