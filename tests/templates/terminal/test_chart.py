from itertools import pairwise

from problems.sheet import Figure, Series
from templates.terminal.chart import chart


def labelled_rows(series):
    lines = chart(Figure("f", "x", "y", (series,)), 60).splitlines()
    return {
        float(line.split("┤")[0]): (index, line.split("┤")[1])
        for index, line in enumerate(lines)
        if "┤" in line
    }


def test_ticks_are_evenly_spaced_and_a_level_line_lies_on_its_own():
    rows = labelled_rows(Series("curve", (0, 1, 9, 10), (0, 20, 20, 40)))
    assert len({b[0] - a[0] for a, b in pairwise(rows.values())}) == 1
    assert len(rows[20][1].replace(" ", "")) > 30


def test_a_row_crosses_the_bars_that_reach_it():
    rows = labelled_rows(Series("bars", (1, 2, 3), (15, 40, 25)))
    assert [len(rows[level][1].split()) for level in (10, 20, 30)] == [3, 2, 1]
