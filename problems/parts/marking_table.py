"""Building a number part's marking table, which the grader, the LMSs and practice all read."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from problems.draft import Draft
from problems.file.definitions import Formula
from problems.parts import ranges
from problems.parts.early_rounding import FIGURES, Drift
from problems.parts.routes import Route
from problems.parts.rule import Mistake, own_credit
from problems.sheet import Band, Verdict


@dataclass(frozen=True)
class TableRule:
    """What a part's file says about its marking table."""

    mistakes: Sequence[tuple[Mistake, Route]]
    slack: Formula | None
    integer: bool
    probability: bool

    def with_slack(self, values: list[float], draft: Draft) -> list[float]:
        """The values, and the first of them plus and minus the part's `slack`."""
        if self.slack is None:
            return values
        slack = self.slack.as_float(draft.values)
        return [*values, values[0] - slack, values[0] + slack]

    def bands(
        self, honest: list[float], drift: Drift, places: int, draft: Draft
    ) -> tuple[Band, ...]:
        """The marking table: the right range, the named mistakes, and the half-credit range.

        Both credited ranges are centred on the key, so a closer answer never earns less.
        """
        credits, answer, integer = draft.position.credits, honest[0], self.integer
        reach = max(abs(value - answer) for value in honest)
        ends = (answer - reach - drift.fine, answer + reach + drift.fine)
        low, high = ranges.span(*((min(honest), max(honest)) if integer else ends), places, integer)
        table = [Band(low, high, Verdict.CORRECT, credits.correct)]
        for mistake, route in self.mistakes:
            if mistake.applies(draft.values):
                table.append(self._mistake_band(mistake, route, table, places, draft))
        coarse = drift.coarse and reach + drift.coarse + (0 if integer else 10**-places)
        mistakes = [band.value for band in table if band.value is not None]
        optimism = 0 if integer else draft.optimism
        outer = ranges.imprecise_reach(honest, coarse, mistakes, places, optimism, self.probability)
        below, above = ranges.within(answer, outer, places)
        if outer > reach and (below < low or above > high):
            say = "Close, but rounded too far."
            say += f" Carry {FIGURES} significant figures or more." if coarse else ""
            say += f" Give {places} decimal places." if places > 1 else ""
            ends_of_both = min(below, low), max(above, high)
            table.append(Band(*ends_of_both, Verdict.IMPRECISE, credits.imprecise, say))
        return tuple(table)

    def _mistake_band(
        self, mistake: Mistake, route: Route, table: list[Band], places: int, draft: Draft
    ) -> Band:
        """A named mistake's range. One that overlaps a band of `table` makes the draw unfair."""
        values = route.values(draft, off_table=True) + route.other_values(draft)
        values, integer = self.with_slack(values, draft), self.integer
        fine = 0 if integer else route.drift(draft, values[0], places).fine
        low, high = ranges.span(min(values) - fine, max(values) + fine, places, integer)
        if band := _overlapping(table, low, high):
            rival = f"the mistake '{band.mistake}'" if band.mistake else "the right answer"
            draft.unfair(mistake.answer.location.error(f"it is too close to {rival}."))
        own, say = own_credit(mistake.credit, draft), mistake.say.fill(draft)
        credit = draft.position.credits.mistake if own is None else own
        return Band(low, high, Verdict.MISTAKE, credit, say, mistake.name, values[0])


def _overlapping(table: list[Band], low: Decimal, high: Decimal) -> Band | None:
    for band in table:
        if band.low <= high and low <= band.high:
            return band
    return None
