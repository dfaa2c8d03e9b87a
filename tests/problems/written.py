"""Problem files written inside a test."""

from problems.drawing import fresh_variants
from problems.exam.settings import Slot


def source(header, stem="A question.", solution="A solution."):
    return f'+++\ntitle = "T"\n{header}\n+++\n{stem}\n\n## Solution\n\n{solution}\n'


def variants(*args, style="number", points=None, **kwargs):
    return fresh_variants(Slot("mine", source(*args, **kwargs), points), "1", style=style)


def variant(*args, **kwargs):
    return next(variants(*args, **kwargs))
