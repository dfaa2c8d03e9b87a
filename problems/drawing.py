"""Drawing a problem's variants: all different while they last, and then evenly repeated."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Set
from itertools import count, islice
from math import inf

from problems.draft import Position, RedrawError
from problems.errors import UserError
from problems.exam.settings import Credits, Slot, Style
from problems.file.definitions import Formula, Scope, described
from problems.file.draw_space import Row
from problems.problem import Problem, load
from problems.runtime.time_limit import OutOfTimeError, time_limit
from problems.seeded_random import Stream
from problems.sheet import Variant

MAX_DRAWS = 20_000  # for one variant
MAX_UNFAIR = 300  # draws that meet `require`, yet whose ranges touch
MAX_LISTED = 200_000
_SEARCH_SECONDS = 30  # for numbers not yet used, once a problem has shown that it can be drawn
_REPEATS = 200  # draws in a row with used numbers, after which few variants can be left
_COMPLETIONS, _TRIES = 30, 3  # full draws for one set of numbers, and tries of each
_PRACTICE_SHARE = 8  # one set of numbers in this many


class VariantDrawer:
    """Draws a problem's variants: at random while that finds new ones, then from a list of all.

    "Numbers" here are a variant's identity, `Problem.numbers`. A fixed share of them is reserved
    for practice, and the rest for exams. Each pool takes the other's only once its own are used
    up, so practice shows no answer of a sheet yet to be drawn.
    """

    def __init__(
        self,
        problem: Problem,
        used: Iterable[str] = (),
        practice: bool = False,
        excluded: Set[str] = frozenset(),
    ) -> None:
        self.problem, self._practice = problem, practice
        self.excluded = excluded  # numbers whose answers are public, so a repeat is better
        self.used = Counter(used)
        self.rejected: Counter[Formula | str] = Counter()
        self._listed: dict[str, list[Row]] | None = None
        self._least_used: list[str] = []
        self._examples: dict[str, Row] = {}  # a draw for each reason why one was unfair

    def draw(self, stream: Stream, position: Position) -> Variant:
        """A variant whose numbers have been used least."""
        seconds = _SEARCH_SECONDS if self.used else self.problem.seconds
        try:
            with time_limit(self.problem.location, seconds):
                variant = self._at_random(stream, position) if self._listed is None else None
                variant = variant or self._from_list(stream, position)
        except OutOfTimeError:
            if self.used or self.rejected.total() < MAX_UNFAIR:
                raise
            raise self._no_variant_error() from None
        self.used[variant.numbers] += 1
        return variant

    def _usage(self, numbers: str) -> float:
        """Usage count, plus 0.5 if reserved for the other pool (exam or practice)."""
        if numbers in self.excluded:
            return inf
        if self.problem.space.seeded:  # samples all but never repeat, and are slow to draw
            return self.used[numbers]
        for_practice = zlib.crc32(numbers.encode()) % _PRACTICE_SHARE == 0
        return self.used[numbers] + (for_practice != self._practice) / 2

    def _at_random(self, stream: Stream, position: Position) -> Variant | None:
        """A variant from random draws, or None once listing every variant would be quicker."""
        repeats: list[Scope] = []
        unfair = 0
        for values in islice(self._unused(stream, repeats), MAX_UNFAIR):
            if variant := self._built(values, stream, position):
                return variant
            unfair += 1
        if self.problem.listable.size <= MAX_LISTED and (self.used or unfair < MAX_UNFAIR):
            return None
        for values in sorted(repeats, key=lambda one: self._usage(self.problem.numbers(one))):
            if variant := self._built(values, stream, position):
                return variant
        raise self._no_variant_error()

    def _unused(self, stream: Stream, repeats: list[Scope]) -> Iterator[Scope]:
        """Draws that meet `require` and have unused numbers. Used ones are added to `repeats`."""
        for _ in range(MAX_DRAWS):
            values = self.problem.scope(self.problem.space.draw(stream))
            if not self._allowed(values):
                continue
            if not self._usage(self.problem.numbers(values)):
                yield values
                continue
            repeats.append(values)
            if len(repeats) == _REPEATS:
                return

    def _from_list(self, stream: Stream, position: Position) -> Variant:
        if self._listed is None:
            self._listed = self._list()
        listed = self._listed
        while listed:
            if not self._least_used:
                fewest = min(map(self._usage, listed))
                self._least_used = [numbers for numbers in listed if self._usage(numbers) == fewest]
            numbers = self._least_used.pop(stream.below(len(self._least_used)))
            for row in stream.shuffled(listed[numbers])[:_COMPLETIONS] * _TRIES:
                values = self.problem.scope(self.problem.space.draw(stream) | row)
                if variant := self._built(values, stream, position):
                    return variant
            del listed[numbers]
        raise self._no_variant_error()

    def _list(self) -> dict[str, list[Row]]:
        listed: dict[str, list[Row]] = {}
        for row in self.problem.listable:
            if self._allowed(self.problem.scope(row)):
                listed.setdefault(self.problem.numbers(row), []).append(row)
        return listed

    def _allowed(self, values: Scope) -> bool:
        with time_limit(self.problem.location, self.problem.seconds):
            unmet = self.problem.unmet(values)
        if unmet:
            self.rejected[unmet] += 1
        return not unmet

    def _built(self, values: Scope, stream: Stream, position: Position) -> Variant | None:
        try:
            with time_limit(self.problem.location, self.problem.seconds):
                return self.problem.variant(values, stream, position)
        except RedrawError as error:
            self.rejected[str(error)] += 1
            self._examples[str(error)] = values.drawn
            return None

    def _no_variant_error(self) -> UserError:
        """An error that names the last check that any draw reached: fairness, data or `require`."""
        unfair = [reason for reason, _ in self.rejected.most_common() if isinstance(reason, str)]
        if unfair:
            return UserError(
                f"{unfair[0]} No fair variant could be drawn: mend that, or widen the draws. "
                f"One such draw: {described(self._examples[unfair[0]]) or 'the only one'}."
            )
        if degenerate := [each for each in self.problem.sample_conditions if each in self.rejected]:
            return degenerate[-1].location.error(
                f"every sample is degenerate: `{degenerate[-1].location.quote}` is false. "
                "Draw more values, give them more spread, or round them less."
            )
        last = [each for each in self.problem.requirements if each in self.rejected][-1]
        return last.location.error(
            "no draw meets this together with the other requirements. "
            "Loosen it, or change the ranges in [draw]."
        )


def fresh_variants(
    slot: Slot,
    seed: str,
    *,
    credits: Credits = Credits(),  # noqa: B008 (it is immutable)
    style: Style = "number",
    avoid: Iterable[str] = (),
) -> Iterator[Variant]:
    """Different variants outside any exam, none with numbers in `avoid`, until they run out."""
    avoided = set(avoid)
    drawer = VariantDrawer(load(slot), avoided, practice=True)
    position = Position(points=slot.points, credits=credits, style=style)
    for index in count():
        variant = drawer.draw(Stream("fresh", seed, slot.name, str(index)), position)
        # A stored key may lack the checksum, and its variant may then be this one.
        if drawer.used[variant.numbers] > 1 or variant.numbers.rpartition(" #")[0] in avoided:
            return
        yield variant
