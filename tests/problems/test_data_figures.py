"""Histograms, box plots, error bars and scatter plots."""

import numpy as np
import pytest

from problems.errors import UserError
from templates.markup.figures import svg
from templates.markup.plot import plot
from templates.terminal.chart import chart
from tests.problems.written import variant

VALUES = [1, 10, 11, 12, 14, 15, 15, 17, 20, 41]


def figure(series, more=""):
    header = f"""[draw]\nx = [{VALUES}]\n[let]\ntwice = "2*x"\nslope = "mean(twice)/mean(x)"
        [parts.m]\nask = "?"\nanswer = 1
        [figures.f]\nx = "X"\ny = "Y"\n{more}\nseries = [{series}]"""
    return variant(header).figures[0]


def test_a_histograms_class_holds_its_upper_end_as_in_r():
    (series,) = figure('{ histogram = "x", breaks = "[1, 10, 20, 50]" }').series
    assert series.y == (2, 7, 1)


def test_a_histogram_finds_round_breaks_that_take_in_every_value():
    (series,) = figure('{ histogram = "x/10" }').series
    assert (series.x, sum(series.y)) == ((0, 1, 2, 3, 4, 5), len(VALUES))


def test_breaks_that_would_lose_a_value_are_refused():
    with pytest.raises(UserError, match="take in every value"):
        figure('{ histogram = "x", breaks = "[0, 20, 40]" }')


def test_a_box_has_quartiles_whiskers_and_outliers_over_its_label():
    drawn = figure('{ box = "x", label = "A <b>" }, { box = "twice", label = "B" }')
    assert drawn.series[0].y == (10, *np.quantile(VALUES, [0.25, 0.5, 0.75]), 20, 1, 41)
    assert [label for _, label in plot(drawn).x_ticks] == ["A <b>", "B"]
    assert "A &lt;b&gt;" in svg(drawn)
    assert "A <b>" in chart(drawn, 70)


def test_the_axis_takes_in_the_ends_of_error_bars():
    drawn = figure('{ points = "[50, 52]", at = "[1, 2]", error = "[9, 1]" }', 'categories = ["P"]')
    layout = plot(drawn)
    assert layout.y.low <= 41 < 59 <= layout.y.high
    assert [y for _, y in layout.shapes[0].outlines[0]] == layout.y.pixels([41, 59])


def test_a_line_spans_the_points_and_a_drawn_x_keeps_its_meaning():
    line = figure('{ points = "twice", at = "x" }, { curve = "slope*x + mean(twice)" }').series[1]
    assert (line.x[0], line.x[-1]) == (1, 41)
    assert line.y[0] == pytest.approx(2 + 2 * np.mean(VALUES))
