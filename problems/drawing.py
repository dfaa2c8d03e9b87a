"""Dealing out a problem's variants: all different while they last, and then evenly repeated."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, starmap, zip_longest

from problems.draft import Position, RedrawError
from problems.errors import UserError
from problems.exam.settings import Credits, Slot, Style
from problems.file.definitions import Formula, Scope, described
from problems.file.draw_space import Row
from problems.problem import Problem, load
from problems.runtime.time_limit import OutOfTimeError, extend, time_limit
from problems.seeded_random import Stream
from problems.sheet import Variant

MAX_DRAWS = 20_000  # for one variant
MAX_UNFAIR = 300  # draws that meet `require`, yet whose ranges touch
MAX_LISTED = 200_000
_SEARCH_SECONDS = 30  # for numbers not yet used, once a problem has shown that it can be drawn
_AHEAD_SECONDS = 0.2  # for a batch of tries; a slower problem gains little from them
_REPEATS = 200  # in a row, after which few variants can be left
_COMPLETIONS, _TRIES = 30, 3  # of one set of numbers, and how often each is tried
_PRACTICE_SHARE = 8  # one set of numbers in this many

Turn = tuple[Sequence[str], Position]  # the names of a variant's stream, and where it is to stand


class Dealer:
    """Draws at random while that finds new numbers, and then from a list of all there are.

    A fixed share of all numbers is for practice, and the rest for exams. Each side takes the
    other's only once its own are used up, so practice shows no answer of a sheet yet to be drawn.
    """

    def __init__(self, problem: Problem, used: Iterable[str] = (), practice: bool = False) -> None:
        self.problem, self._practice = problem, practice
        self.used = Counter(used)
        self.rejected: Counter[Formula | str] = Counter()
        self._listed: dict[str, list[Row]] | None = None
        self._quick = True  # enough for tries to be made ahead
        self._rarest: list[str] = []
        self._examples: dict[str, Row] = {}  # of each reason why a draw was unfair

    def deal(self, stream: Stream, position: Position) -> Variant:
        """A variant whose numbers have been used least."""
        try:
            with time_limit(self.problem.place, reserve=_SEARCH_SECONDS if self.used else 0):
                variant = self._at_random(stream, position) if self._listed is None else None
                variant = variant or self._from_list(stream, position)
        except OutOfTimeError:
            if self.used or self.rejected.total() < MAX_UNFAIR:
                raise
            raise self._impossible() from None
        self.used[variant.numbers] += 1
        return variant

    def deal_all(self, turns: Sequence[Turn]) -> Iterator[Variant]:
        """Exactly what `deal` gives for each in turn, but sooner.

        Nearly every turn's first try succeeds, so those are made ahead, all in step. That keeps
        each stage in the processor's caches. A turn whose try failed, or whose numbers an earlier
        turn has since taken, is dealt from its beginning.
        """
        for (names, position), ahead in zip_longest(turns, self._first_tries(turns)):
            if ahead and self._listed is None and not self._wear(ahead.numbers):
                self.used[ahead.numbers] += 1
                yield ahead
            else:
                yield self.deal(Stream(*names), position)

    def _first_tries(self, turns: Sequence[Turn]) -> Sequence[Variant | None]:
        def stages(names: Sequence[str], position: Position) -> Iterator[Variant | None]:
            stream = Stream(*names)
            yield None
            if (values := next(self._unworn(stream, []), None)) is not None:
                with suppress(RedrawError):
                    yield from self.problem.stages(values, stream, position)

        if not (self.used and self._quick and self._listed is None):
            return ()
        try:
            with time_limit(self.problem.place, _AHEAD_SECONDS):
                *_, tries = zip_longest(*starmap(stages, turns))
        except UserError:  # `deal` meets it again if it is a fault
            self._quick = False
            return ()
        return tries

    def _wear(self, numbers: str) -> float:
        """How often they were dealt, plus a half if they belong to the other side."""
        for_practice = zlib.crc32(numbers.encode()) % _PRACTICE_SHARE == 0
        return self.used[numbers] + (for_practice != self._practice) / 2

    def _at_random(self, stream: Stream, position: Position) -> Variant | None:
        """None once new numbers are so rare that a list of them all would do better."""
        repeats: list[Scope] = []
        unfair = 0
        for values in islice(self._unworn(stream, repeats), MAX_UNFAIR):
            if variant := self._built(values, stream, position):
                return variant
            unfair += 1
        if self.problem.listable.size <= MAX_LISTED and (self.used or unfair < MAX_UNFAIR):
            return None
        for values in sorted(repeats, key=lambda one: self._wear(self.problem.numbers(one.drawn))):
            if variant := self._built(values, stream, position):
                return variant
        raise self._impossible()

    def _unworn(self, stream: Stream, repeats: list[Scope]) -> Iterator[Scope]:
        """Draws that meet `require` and have new numbers. Those with old ones go to `repeats`."""
        for _ in range(MAX_DRAWS):
            values = self.problem.scope(self.problem.space.draw(stream))
            if not self._allowed(values, MAX_DRAWS):
                continue
            if not self._wear(self.problem.numbers(values.drawn)):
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
            if not self._rarest:
                fewest = min(map(self._wear, listed))
                self._rarest = [numbers for numbers in listed if self._wear(numbers) == fewest]
            numbers = self._rarest.pop(stream.below(len(self._rarest)))
            for row in stream.shuffled(listed[numbers])[:_COMPLETIONS] * _TRIES:
                values = self.problem.scope(self.problem.space.draw(stream) | row)
                if variant := self._built(values, stream, position):
                    return variant
            del listed[numbers]
        raise self._impossible()

    def _list(self) -> dict[str, list[Row]]:
        listed: dict[str, list[Row]] = {}
        size = self.problem.listable.size
        for row in self.problem.listable:
            if self._allowed(self.problem.scope(row), size):
                listed.setdefault(self.problem.numbers(row), []).append(row)
        return listed

    def _allowed(self, values: Scope, among: int) -> bool:
        extend(among)
        if unmet := self.problem.unmet(values):
            self.rejected[unmet] += 1
        return not unmet

    def _built(self, values: Scope, stream: Stream, position: Position) -> Variant | None:
        extend(MAX_UNFAIR)
        try:
            return self.problem.variant(values, stream, position)
        except RedrawError as error:
            self.rejected[str(error)] += 1
            self._examples[str(error)] = values.drawn
            return None

    def _impossible(self) -> UserError:
        """Blame whatever stopped the draws that got furthest."""
        unfair = [reason for reason, _ in self.rejected.most_common() if isinstance(reason, str)]
        if unfair:
            return UserError(
                f"{unfair[0]} No fair variant could be drawn: mend that, or widen the draws. "
                f"One such draw: {described(self._examples[unfair[0]]) or 'the only one'}."
            )
        last = [each for each in self.problem.requirements if each in self.rejected][-1]
        return last.place.error(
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
    dealer = Dealer(load(slot), avoided, practice=True)
    position = Position(points=slot.points, credits=credits, style=style)
    for index in count():
        variant = dealer.deal(Stream("fresh", seed, slot.name, str(index)), position)
        # A stored key may lack the checksum, and its variant may then be this one.
        if dealer.used[variant.numbers] > 1 or variant.numbers.rpartition(" #")[0] in avoided:
            return
        yield variant
