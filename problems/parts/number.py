"""A part answered by a number, typed in or, in the choice style, picked from five."""

import math
import re
from itertools import chain
from typing import Annotated

from msgspec import Meta

from problems.draft import Draft
from problems.errors import suggestion
from problems.file.definitions import Formula
from problems.file.header import Table, Written
from problems.formula.rounding import is_exact_to
from problems.formula.tree import Call, Node
from problems.parts import ranges
from problems.parts.early_rounding import FIGURES, Drift
from problems.parts.exact import ClosedForm
from problems.parts.follow_through import FollowThrough
from problems.parts.marking_table import TableRule
from problems.parts.number_choices import five_choices
from problems.parts.routes import Route
from problems.parts.rule import Mistakes, PartContext, PartKeys, Rule
from problems.sheet import Bound, ChoicePart, NumberPart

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
        slack = _optional(context, "slack", keys.slack)
        self.formulas = [context.formula(keys.answer, "answer")]
        self.formulas += [context.formula(written, "also") for written in keys.also]
        self._routes = [Route(formula, context) for formula in self.formulas]
        self._follow = [FollowThrough(formula.tree, context) for formula in self.formulas]
        self._bound = keys.bound or _bound_of(self.formulas[0].tree)
        self._closed_form = ClosedForm(self.formulas, context.vocabulary.definitions)
        mistakes = [(m, Route(m.answer, context)) for m in context.mistakes(keys.mistakes)]
        self._table = TableRule(mistakes, slack, keys.integer, self._probability)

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
            table=self._table.bands(honest, Drift(fine, coarse), places, draft),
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
        if draft.position.style == "choice":
            return five_choices(part, self._routes, draft, self.location)
        return part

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
        return self._table.with_slack(honest, draft)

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
