import struct
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.sheet import Figure, Series, VerticalRule
from templates.markup.figures import png, svg
from templates.markup.plot import HEIGHT, WIDTH, plot

LINE = Series("curve", (0, 50, 100), (0, 0.1, 0.4), "a_M")
VALUES = st.floats(-1e9, 1e9) | st.sampled_from([0.0, 1.0, 1e-30, float("nan"), float("inf")])


def figure(*series, **options):
    return Figure("f", "x", "y", series, **options)


def labels(ticks):
    return [label for _, label in ticks]


def test_ticks_are_round_numbers_with_equal_places():
    drawn = plot(figure(LINE))
    assert labels(drawn.y_ticks) == ["0.0", "0.1", "0.2", "0.3", "0.4"]
    assert labels(drawn.x_ticks)[:3] == ["0", "10", "20"]
    assert drawn.shapes[0].points[1] == (drawn.x_ticks[5][0], drawn.y_ticks[1][0])


def test_a_log_axis_spaces_decades_evenly():
    ticks = plot(figure(Series("curve", (1, 1e6), (0, 1)), log_x=True)).x_ticks
    assert labels(ticks)[:4] == ["1", "10", "100", "1,000"]
    assert ticks[2][0] - ticks[1][0] == pytest.approx(ticks[6][0] - ticks[5][0], abs=0.2)


def test_bars_stand_on_zero_over_their_own_values():
    drawn = plot(figure(Series("bars", (16, 18.5, 24), (0.3, 0.3, 0.4))))
    assert labels(drawn.x_ticks) == ["16.0", "18.5", "24.0"]
    assert drawn.y.low == 0


@given(st.lists(st.integers(0, 100), min_size=2, max_size=6))
def test_the_labels_of_rules_neither_meet_nor_leave_the_picture(places):
    labels = plot(figure(LINE, rules=tuple(VerticalRule(x, "true risk") for x in places))).rules
    spans = [
        (label.y, label.x - 55, label.x) if anchor == "end" else (label.y, label.x, label.x + 55)
        for _, label, anchor in labels
    ]
    assert all(start >= 0 and end <= WIDTH for _, start, end in spans)
    for a, b in combinations(spans, 2):
        assert abs(a[0] - b[0]) >= 13 or a[2] <= b[1] or b[2] <= a[1]


@given(
    st.lists(st.tuples(VALUES, VALUES), max_size=5),
    st.sampled_from(["curve", "bars", "points"]),
    st.booleans(),
)
def test_any_data_is_drawn_inside_the_picture(points, kind, log):
    series = Series(kind, tuple(x for x, _ in points), tuple(y for _, y in points))
    drawn = plot(figure(series, log_x=log, grid=True))
    assert all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in drawn.shapes[0].points)


def test_labels_stay_text_and_may_have_subscripts():
    root = fromstring(svg(Figure("f", "</text><a> & b", "gap_to_best", (LINE,)), 'say "x"'))
    texts = ["".join(text.itertext()) for text in root.iterfind(".//{*}text")]
    assert {"</text><a> & b", "gap_to_best", "aM"} <= set(texts)
    assert root.get("aria-label") == 'say "x"'


def test_a_png_has_twice_the_pixels():
    image = png(figure(LINE))
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">II", image[16:24]) == (940, 580)
