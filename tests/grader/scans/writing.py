"""Filling in a real worksheet with simulated handwriting.

The digits are real: ../shared/paper/handwriting.json has them from CROHME (the Universities of
Nantes and São Paulo, the Czech Technical University and others). They are only measured with.
"""

import json
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from problems.exam.printed import parse_page_code, read_printed
from tests.support import SHARED

HANDWRITING = SHARED / "paper" / "handwriting.json"
MM = 10  # pixels to a millimetre on the simulated paper
TUNING, MEASURING = slice(0, 20), slice(20, 50)  # of the writers


@cache
def writers():
    return list(json.loads(HANDWRITING.read_text()).values())


@dataclass(frozen=True)
class Hand:
    glyphs: dict
    height: float = 4.2  # of a digit, in millimetres
    pen: float = 0.4  # its width
    darkness: float = 0.8
    point: str = "."


def some_hand(rng, glyphs):
    pencil = rng.random() < 0.3
    darkness = rng.uniform(0.35, 0.6) if pencil else rng.uniform(0.65, 0.95)
    point = "," if rng.random() < 0.15 else "."
    return Hand(glyphs, rng.uniform(3.2, 5), rng.uniform(0.3, 0.55), darkness, point)


def blank_pages(folder, name):
    """Each page of a worksheet, as paper to write on and its boxes by label."""
    import pypdfium2
    import zxingcpp

    document = pypdfium2.PdfDocument(folder / "students" / name)
    pages = [page.render(MM * 25.4 / 72, grayscale=True).to_numpy().copy() for page in document]
    code = parse_page_code(zxingcpp.read_barcodes(pages[0][: 20 * MM])[0].text)
    printed = read_printed(folder / "instructor" / "printed", code.sheet, code.layout)
    for paper, page in zip(pages, printed.pages, strict=True):
        boxes = {}
        for box in page.boxes:
            boxes.setdefault(box.label, []).append(box)
        yield paper, boxes


def strokes_of(text, hand, rng):
    """In millimetres from the top left of the first digit."""
    strokes, x = [], 0.0
    for char in text:
        if char == ".":
            tail = (-0.1, 0.3) if hand.point == "," else rng.uniform(0.01, 0.07, 2)
            glyph, top = [np.array([(0.1, 0), np.add((0.1, 0), tail)])], rng.uniform(0.85, 1)
        elif char == "/":
            glyph, top = [np.array([(rng.uniform(0.3, 0.6), 0), (0, 1.3)])], -0.15
        else:
            known = hand.glyphs[char]
            glyph = [np.array(stroke, float) for stroke in known[rng.integers(len(known))]]
            top = (1 - max(stroke[:, 1].max() for stroke in glyph)) / 2 + rng.normal(0, 0.04)
        strokes += [(stroke + np.array([x, top])) * hand.height for stroke in glyph]
        x += (
            max(stroke[:, 0].max() for stroke in glyph)
            + hand.pen / hand.height
            + rng.uniform(0.03, 0.25)
        )
    return strokes


def extent(strokes):
    return np.concatenate(strokes).max(axis=0)


def draw(paper, strokes, at, hand, rng, darkness=None):
    points = [(stroke + at) * MM for stroke in strokes]
    low = np.maximum(np.concatenate(points).min(axis=0).astype(int) - MM, 0)
    high = np.concatenate(points).max(axis=0).astype(int) + MM
    window = paper[low[1] : high[1], low[0] : high[0]]
    if not window.size:
        return
    ink = np.zeros((2 * window.shape[0], 2 * window.shape[1]), np.uint8)
    for stroke in points:
        line = np.round((np.vstack([stroke, stroke[-1:]]) - low) * 2).astype(np.int32)
        pressure = int(255 * rng.uniform(0.85, 1))
        cv2.polylines(ink, [line], False, pressure, max(1, round(2 * hand.pen * MM) - 1))
    ink = cv2.resize(ink, window.shape[::-1], interpolation=cv2.INTER_AREA) / 255
    grain = rng.uniform(0.85, 1.1, ink.shape)
    window[:] = window * np.clip(1 - ink * grain * (darkness or hand.darkness), 0, 1)


def write(paper, box, text, hand, rng, manner="neat"):
    """`manner` is neat, on-the-line, overflowing, faint, beside, stacked or crossed-out."""
    left, top, right, bottom = box.at
    strokes = _stacked(text, hand, rng) if manner == "stacked" else strokes_of(text, hand, rng)
    width, height = extent(strokes)
    if width > (room := right - left - 3):  # a writer squeezes a long number
        strokes, width = [stroke * (room / width, 1) for stroke in strokes], room
    x = left + 1.2 + rng.uniform(0, 0.6) * (room - width)
    y = (top + bottom - height) / 2 + rng.normal(0, 0.45)
    if manner == "on-the-line":
        y = bottom - hand.height + rng.uniform(-0.4, 1.2)
    elif manner == "overflowing":
        x = right - width + rng.uniform(2, 6) if rng.random() < 0.6 else left - rng.uniform(1, 4)
    elif manner == "beside":
        x, y = left - width - rng.uniform(3, 60), bottom + rng.uniform(0, 2)
    elif manner == "crossed-out":
        strokes = strokes + _cancellation(width, height, rng)
    slope = rng.normal(0, 0.02)
    strokes = [s + np.outer(s[:, 0] - width / 2, (0, slope)) for s in strokes]
    draw(paper, strokes, (x, y), hand, rng, rng.uniform(0.12, 0.22) if manner == "faint" else None)


def _stacked(text, hand, rng):
    above, below = ([s * 0.7 for s in strokes_of(each, hand, rng)] for each in text.split("/"))
    (wide, high), (wider, _) = extent(above), extent(below)
    bar = np.array([(-0.3, high + 0.6), (max(wide, wider) + 0.3, high + 0.6)])
    return [*above, bar, *(stroke + np.array([0, high + 1.2]) for stroke in below)]


def _cancellation(width, height, rng):
    kind = rng.integers(3)
    if kind == 0:
        xs = np.linspace(-1, width + 1, 6)
        ys = np.linspace(*rng.uniform(0.3, 0.7, 2) * height, 6) + rng.normal(0, 0.12, 6)
        return [np.column_stack([xs, ys])]
    if kind == 1:
        return [np.array([(0, 0), (width, height)]), np.array([(0, height), (width, 0)])]
    xs = np.arange(0, width + 1, 0.9)
    return [np.column_stack([xs, np.arange(len(xs)) % 2 * height + rng.normal(0, 0.4, len(xs))])]


def tick(paper, bubble, hand, rng, kind):
    """`kind` is tick, cross, ring, fill, or cancelled: filled and then crossed out."""
    left, top, right, bottom = bubble.at
    turn = np.linspace(0, 2 * np.pi, 24)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    cross = [np.array([(-1, -1), (1, 1)]), np.array([(-1, 1), (1, -1)])]
    spiral = [circle * radius for radius in np.arange(0.05, 0.95, 0.12)]
    strokes = {
        "tick": [np.array([(-0.7, 0), (-0.2, 0.7), (0.9, -1.1)])],
        "cross": [0.8 * stroke for stroke in cross],
        "ring": [circle * (1.1, 1.2)],
        "fill": spiral,
        "cancelled": spiral + [1.5 * stroke for stroke in cross],
    }[kind]
    size = (right - left) / 2 * rng.uniform(0.85, 1.1)
    centre = np.array([left + right, top + bottom]) / 2 + rng.normal(0, 0.3, 2)
    draw(paper, [stroke * size for stroke in strokes], centre, hand, rng)


def scribble_working(paper, box, hand, rng):
    """A few numbers in the room under a question."""
    bottom = box.at[3]
    text = "-".join(f"{rng.uniform(0, 99):.2f}" for _ in range(2))
    draw(paper, strokes_of(text, hand, rng), (rng.uniform(28, 80), bottom + 1.5), hand, rng)
