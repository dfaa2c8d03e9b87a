"""A part answered by a number, typed in or, in the choice style, picked from five."""

import math
import re
from decimal import Decimal
from itertools import chain
from typing import Annotated

from msgspec import Meta

from problems.draft import Draft, RedrawError
from problems.errors import suggestion
from problems.file.definitions import Formula
from problems.file.header import Table, Written
from problems.formula.evaluate import to_float
from problems.formula.rounding import fixed, is_exact_to
from problems.formula.tree import Call, Node
from problems.parts import distractors, ranges
from problems.parts.early_rounding import FIGURES, Drift
from problems.parts.exact import ClosedForm
from problems.parts.follow_through import FollowThrough
from problems.parts.routes import Route
from problems.parts.rule import Mistake, Mistakes, PartContext, PartKeys, Rule, lettered, own_credit
from problems.sheet import Band, Bound, Choice, ChoicePart, NumberPart, Verdict

# Each output of the solver, with the least and the most that it can be.
_BOUNDS: dict[str, tuple[float | None, float | None]] = {
    "expected_min": (None, None),
    "expected_selected_risk": (None, None),
    "optimism": (0, None),
    "gap_to_best": (None, 0),
    "regret": (0, None),
    "p_selected[0]": (0, 1),
}
_COUNTED: dict[str, Bound] = {"ceil": "lower", "floor": "upper"}
_NOISE = 1e-9
_LARGEST = 1e12  # beyond it, a float has too few decimal places left


class NumberKeys(PartKeys, frozen=True, kw_only=True):
    answer: Written
    also: Annotated[list[Written], Meta(max_length=10)] = []
    quantity: str | None = None
    places: Annotated[int, Meta(ge=0, le=ranges.MAX_PLACES)] | None = None
    probability: bool = False
    integer: bool = False
    least: Written | None = None
    most: Written | None = None
    slack: Written | None = None
    bound: Bound | None = None
    mistakes: Mistakes = {}


class NumberRule(Rule):
    """Works out a number part: its answer, places, marking table and follow-through."""

    def __init__(self, data: Table, context: PartContext) -> None:
        keys = self._keys = context.location.read(data, NumberKeys)
        super().__init__(keys, context)
        self.quantity = keys.quantity
        family = re.sub(r"\[\d+\]", "[0]", keys.quantity or "")
        if keys.quantity and family not in _BOUNDS:
            hint = suggestion(keys.quantity, _BOUNDS)
            raise self.location.at("quantity").error(f"the solver has no '{keys.quantity}'. {hint}")
        self._probability = keys.probability or family == "p_selected[0]"
        least, most = (0, 1) if self._probability else _BOUNDS.get(family, (None, None))
        self._least = _optional(context, "least", keys.least, least)
        self._most = _optional(context, "most", keys.most, most)
        self._slack = _optional(context, "slack", keys.slack)
        self.formulas = [context.formula(keys.answer, "answer")]
        self.formulas += [context.formula(written, "also") for written in keys.also]
        self._routes = [Route(formula, context) for formula in self.formulas]
        self._follow = [FollowThrough(formula.tree, context) for formula in self.formulas]
        self._bound = keys.bound or _bound_of(self.formulas[0].tree)
        self._closed_form = ClosedForm(self.formulas, context.vocabulary.definitions)
        self._mistakes = [(m, Route(m.answer, context)) for m in context.mistakes(keys.mistakes)]

    def draw(self, draft: Draft, label: str, points: float) -> NumberPart | ChoicePart:
        honest = self._honest(draft)
        answer, exact, integer = honest[0], draft.values[self.name], self._keys.integer
        places = draft.places[self.name] = self._places(answer, draft)
        drifts = [route.drift(draft, answer, places) for route in self._routes]
        limit = 0 if integer else ranges.fine_limit(answer, draft.optimism)
        fine = min(max(drift.fine for drift in drifts), limit)
        coarse = draft.coarse[self.name] = max(
            drift.coarse + route.inherited(draft, answer)
            for route, drift in zip(self._routes, drifts, strict=True)
        )
        low, high = min(honest) - fine, max(honest) + fine
        if low != high or not is_exact_to(low, places):
            written = ranges.written(low, high, places)
            draft.carried[self.name] = [(self.name, value) for value in written]
        follow = [each.texts(draft) for each in self._follow]
        leeway = max((d.fine for d, texts in zip(drifts, follow, strict=True) if texts), default=0)
        least, most = self._bounds(answer, draft)
        part = NumberPart(
            **self._common(draft, label, points),
            answer=answer,
            places=places,
            table=self._table(honest, Drift(fine, coarse), places, draft),
            exact=self._closed_form.text(draft.values) if type(exact) is float else str(exact),
            quantity=self.quantity,
            integer=integer,
            probability=self._probability,
            least=least,
            most=most,
            follow=tuple(dict.fromkeys(chain(*follow))),
            leeway=_three_digits(min(leeway, limit)),
            effect=_three_digits(self._effect(answer, draft.optimism)),
            figures=FIGURES if self._routes[0].steps.has_roots_or_logs else 0,
            bound=self._bound,
        )
        return self._as_choice(part, draft) if draft.position.style == "choice" else part

    def _honest(self, draft: Draft) -> list[float]:
        """The exact answer, then what every other honest route arrives at."""
        honest: list[float] = []
        for route in self._routes:
            values = route.values(draft)
            if honest and not math.isclose(values[0], honest[0], abs_tol=_NOISE):
                reason = f"it gives {values[0]:.6g}, but the answer is {honest[0]:.6g}"
                raise route.formula.fault(reason, draft.values)
            honest += values
        if abs(honest[0]) >= _LARGEST:
            raise self.formulas[0].fault("the answer is 10^12 or more", draft.values)
        if self._keys.integer and not honest[0].is_integer():
            raise self.formulas[0].fault(f"{honest[0]:.6g} is not a whole number", draft.values)
        if self._keys.integer and len(set(honest)) > 1:
            draft.unfair(self.location.error("rounded values lead to another whole number."))
        honest += [value for route in self._routes for value in route.other_values(draft)]
        return self._with_slack(honest, draft)

    def _with_slack(self, values: list[float], draft: Draft) -> list[float]:
        if self._slack is None:
            return values
        slack = self._slack.as_float(draft.values)
        return [*values, values[0] - slack, values[0] + slack]

    def _places(self, answer: float, draft: Draft) -> int:
        if self._keys.integer:
            return 0
        if self.name in draft.position.places:
            return draft.position.places[self.name]
        return ranges.places_needed(answer, draft.optimism, self._keys.places, self._probability)

    def _bounds(self, answer: float, draft: Draft) -> tuple[float | None, float | None]:
        least = None if self._least is None else self._least.as_float(draft.values)
        most = None if self._most is None else self._most.as_float(draft.values)
        too_low = least is not None and answer < least - _NOISE
        too_high = most is not None and answer > most + _NOISE
        if too_low or too_high:
            reason = f"the answer, {answer:.6g}, is not a possible value for this part"
            raise self.formulas[0].fault(reason, draft.values)
        return least, most

    def _effect(self, answer: float, optimism: float) -> float:
        """The size that a near miss is measured against."""
        if self._probability or self._keys.integer or not optimism:
            return abs(answer)
        return abs(optimism) if self.quantity else min(abs(optimism), abs(answer))

    def _table(
        self, honest: list[float], drift: Drift, places: int, draft: Draft
    ) -> tuple[Band, ...]:
        """The marking table: the right range, the named mistakes, and the half-credit range.

        Both credited ranges are centred on the key, so a closer answer never earns less.
        """
        credits, answer, integer = draft.position.credits, honest[0], self._keys.integer
        reach = max(abs(value - answer) for value in honest)
        ends = (answer - reach - drift.fine, answer + reach + drift.fine)
        low, high = ranges.span(*((min(honest), max(honest)) if integer else ends), places, integer)
        table = [Band(low, high, Verdict.CORRECT, credits.correct)]
        for mistake, route in self._mistakes:
            if mistake.applies(draft.values):
                table.append(self._mistake_band(mistake, route, table, places, draft))
        coarse = drift.coarse and reach + drift.coarse + (0 if integer else 10**-places)
        mistakes = [band.value for band in table if band.value is not None]
        optimism = 0 if integer else draft.optimism
        outer = ranges.imprecise_reach(
            honest, coarse, mistakes, places, optimism, self._probability
        )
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
        values, integer = self._with_slack(values, draft), self._keys.integer
        fine = 0 if integer else route.drift(draft, values[0], places).fine
        low, high = ranges.span(min(values) - fine, max(values) + fine, places, integer)
        if band := _overlapping(table, low, high):
            rival = f"the mistake '{band.mistake}'" if band.mistake else "the right answer"
            draft.unfair(mistake.answer.location.error(f"it is too close to {rival}."))
        own, say = own_credit(mistake.credit, draft), mistake.say.fill(draft)
        credit = draft.position.credits.mistake if own is None else own
        return Band(low, high, Verdict.MISTAKE, credit, say, mistake.name, values[0])

    def _as_choice(self, part: NumberPart, draft: Draft) -> ChoicePart:
        """The part as five numbers to choose from."""
        named = {band.value: band for band in part.mistakes if band.value is not None}
        # A scope is lazy, so these are the values that the variant has needed so far.
        known = (value for name, value in draft.values.items() if name not in draft.places)
        centres = [to_float(value) for value in known if not isinstance(value, str | tuple)]
        question = distractors.question_for(part, draft.optimism, centres)
        # Were only the right choices to fit together from part to part, that would give them away.
        carried = [
            value
            for route in self._routes
            for name in route.earlier
            for wrong in draft.distractors[name]
            if (value := route.given(draft, {name: wrong})) is not None
        ]
        shuffled = draft.stream.shuffled
        values = distractors.choose(question, shuffled(named), shuffled(carried), draft.stream)
        if values is None:
            raise RedrawError(self.location.error("five distinct choices do not fit its bounds."))
        draft.distractors[self.name] = [value for value in values if value != part.answer]

        def choice(value: float) -> Choice:
            text = fixed(value, part.places)
            band = next((band for band in part.mistakes if band.low <= value <= band.high), None)
            say, mistake = (band.feedback, band.mistake) if band else ("", None)
            right = value == part.answer
            return Choice("", text.replace("-", "−"), right, say, mistake, float(text))

        common = self._common(draft, part.label, part.points)
        return ChoicePart(**common, choices=lettered(map(choice, values)), quantity=part.quantity)


def _bound_of(answer: Node) -> Bound | None:
    """The kind of limit that a count is: `ceil` gives a lower bound, and `floor` an upper one."""
    return _COUNTED.get(answer.function) if isinstance(answer, Call) else None


def _three_digits(size: float) -> float:
    """A tolerance to three significant digits, which keeps the key short."""
    return float(f"{size:.3g}")


def _optional(
    context: PartContext, key: str, written: Written | None, default: float | None = None
) -> Formula | None:
    written = default if written is None else written
    return None if written is None else context.formula(written, key)


def _overlapping(table: list[Band], low: Decimal, high: Decimal) -> Band | None:
    for band in table:
        if band.low <= high and low <= band.high:
            return band
    return None
