"""The lines that draw a histogram, a box plot and an error bar, in pixels."""

from collections.abc import Sequence
from itertools import pairwise

Point = tuple[float, float]
Lines = list[list[Point]]
_CAP = 4  # half the width of an error bar's end


def histogram(breaks: Sequence[float], tops: Sequence[float], floor: float) -> Lines:
    classes = zip(pairwise(breaks), tops, strict=True)
    return [_rectangle(left, right, floor, top) for (left, right), top in classes]


def box(at: float, half: float, levels: Sequence[float]) -> Lines:
    """`levels` are the lower whisker, the three quartiles and the upper whisker."""
    low, first, median, third, high = levels
    return [
        _rectangle(at - half, at + half, first, third),
        *(_across(at, half, median + thickness) for thickness in (-0.6, 0.6)),
        *([(at, start), (at, end)] for start, end in ((first, low), (third, high))),
        *(_across(at, half / 2, end) for end in (low, high)),
    ]


def error_bar(at: float, low: float, high: float) -> Lines:
    return [[(at, low), (at, high)], _across(at, _CAP, low), _across(at, _CAP, high)]


def _across(at: float, half: float, level: float) -> list[Point]:
    return [(at - half, level), (at + half, level)]


def _rectangle(left: float, right: float, bottom: float, top: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]
