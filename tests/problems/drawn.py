"""The first variants of a built-in problem, drawn once for all the tests."""

from functools import cache
from itertools import islice

from problems.catalogue import slot_for
from problems.drawing import fresh_variants


@cache
def drawn(name, style="number", count=40):
    return list(islice(fresh_variants(slot_for(name), "bank", style=style), count))
