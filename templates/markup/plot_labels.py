"""Placing a figure's legend and the labels of its vertical rules, so that none overlap."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

_LINE = 17  # the height of a row of labels
FONT_SIZE = 13
# Widths in ems, in the widest of the usual system fonts (DejaVu Sans and Verdana).
_EMS = {**dict.fromkeys(" !'(),-./:;I[]fijlrt|", 0.42), **dict.fromkeys("%+<=>@MWmw×÷−√", 1.0)}
_KEY = 32  # the sample of line before a legend's label


class Label(NamedTuple):
    text: str
    x: float
    y: float


class RuleLabel(NamedTuple):
    """A vertical rule, and the label at its top."""

    at: float
    label: Label
    anchor: str


def _length(text: str) -> float:
    """A text's greatest likely width in pixels, since the reader's system chooses the font."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(char: str) -> float:
    if east_asian_width(char) in "WF":
        return 1
    return _EMS.get(char, 0.78 if char.isupper() else 0.64)


def font_size(text: str, room: float) -> float:
    """The usual size, or a smaller one at which the text fits in so many pixels."""
    return min(FONT_SIZE, math.floor(10 * FONT_SIZE * room / max(_length(text), 1)) / 10)


def legend(labels: Sequence[str], left: float, width: float) -> Iterator[Label | None]:
    x, y = left, _LINE - 3
    for text in labels:
        if text and x > left and x + _KEY + _length(text) > width:
            x, y = left, y + _LINE
        yield Label(text, round(x, 1), y) if text else None
        x += _KEY + _length(text) + 14 if text else 0


def rule_labels(rules: Sequence[tuple[float, str]], top: float, width: float) -> list[RuleLabel]:
    """Labels point outwards from the middle, and the inner ones stand higher where they must.

    So no label meets another, nor another's rule.
    """
    half = (len(rules) + 1) // 2 if len(rules) > 1 else 0
    placed: list[tuple[float, str, float, float, int]] = []
    for index in [*range(half), *reversed(range(half, len(rules)))]:
        at, text = rules[index]
        length = _length(text) + 4
        fits_left, fits_right = at - length >= 0, at + length <= width
        leftwards = fits_left and (index < half or not fits_right)
        start = at - length if leftwards else max(min(at, width - length), 0)
        rows = [row + 1 for _, _, a, b, row in placed if a < start + length and start < b]
        placed.append((at, text, start, start + length, max(rows, default=0)))
    highest = max((row for *_, row in placed), default=0)
    labels = []
    for at, text, start, end, row in placed:
        y = top + (highest - row + 1) * _LINE - 3
        x, anchor = (at - 4, "end") if abs(end - at) < 0.01 else (start + 4, "start")
        labels.append(RuleLabel(at, Label(text, round(x, 1), y), anchor))
    return labels
