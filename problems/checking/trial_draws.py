"""Choosing draws that reach the corners of a space, and trying one."""

from collections.abc import Iterator
from itertools import islice

from problems.draft import Position, RedrawError
from problems.file.definitions import Scope
from problems.file.draw_space import DrawSpace, Row, joined
from problems.file.location import LocatedError
from problems.problem import Problem
from problems.runtime.time_limit import time_limit
from problems.seeded_random import Stream
from problems.sheet import Variant

_MAX_CORNERS = 256


def corners(space: DrawSpace) -> Iterator[Row]:
    """Each axis at its first or its last value."""
    ends = [axis[:: max(len(axis) - 1, 1)] for axis in space.axes]
    return islice(DrawSpace(tuple(ends)), _MAX_CORNERS)


def without_repeats(space: DrawSpace, stream: Stream) -> Iterator[Row]:
    """Endless uniform draws in which no axis repeats a value before it has shown them all."""

    def reshuffled(axis: list[Row]) -> Iterator[Row]:
        while True:
            yield from stream.shuffled(axis)

    orders = [reshuffled(axis) for axis in space.axes]
    while True:
        yield joined(map(next, orders))


def attempt(problem: Problem, values: Scope, stream: Stream) -> Variant | LocatedError:
    """The variant, or the reason why an exam would draw again."""
    with time_limit(problem.location, problem.seconds):
        if unmet := problem.unmet(values):
            return unmet.location.error(f"`{unmet.location.quote}` is false.")
        try:
            return problem.variant(values, stream, Position())
        except RedrawError as error:
            reason: LocatedError = error.args[0]
            return reason
