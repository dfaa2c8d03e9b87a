"""A variant as a student sees it, for tests that find its key again."""

import math
import re
from fractions import Fraction

import pytest

from tests.problems.drawn import drawn

NUMBER = r"[-+−]?\d+(?:[./]\d+)?"


class Question:
    """A variant as a student sees it, with its key."""

    def __init__(self, variant):
        self.variant = variant
        self.key = {part.name: part.answer for part in variant.parts}
        self.text = re.sub(r"[ \n]+", " ", variant.stem)
        self.asks = {part.name: part.ask for part in variant.parts}

    def after(self, words, part=None):
        """The number that follows these words in the stem, or in a part's question."""
        found = re.search(f"{re.escape(words)} ?({NUMBER})", self.asks.get(part, self.text))
        return float(exactly(found[1]))

    def row(self, heading):
        line = re.search(rf"^\| {re.escape(heading)} \|(.*)", self.variant.stem, re.MULTILINE)
        return [exactly(cell) for cell in re.findall(NUMBER, line[1])]

    @property
    def count(self):
        return int(self.after("M ="))

    @property
    def sd(self):
        return math.sqrt(self.after("variance"))


def exactly(text):
    return Fraction(text.replace("−", "-"))


def questions(name, count=40):
    return map(Question, drawn(name)[:count])


def near(value):
    return pytest.approx(float(value), abs=1e-8)
