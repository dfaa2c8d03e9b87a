"""What `riskdrill solve` prints."""

import json
from decimal import Decimal

from problems.solver import Quantity, Solution

_MEANINGS = {
    "expected_min": "E[min T], the score that gets reported",
    "expected_selected_risk": "E[R_J], what a fresh test set would show",
    "optimism": "E[R_J] − E[min T], how much the winner's score flatters it",
    "gap_to_best": "E[min T] − min R",
    "regret": "E[R_J] − min R",
}
_LONGEST_FORM = 120  # characters of an exact form that is still worth printing
_NAME_WIDTH = max(map(len, _MEANINGS))


def as_json(solution: Solution) -> str:
    def entry(quantity: Quantity) -> dict[str, object]:
        return {"value": quantity.value, "exact": quantity.exact}

    fields: dict[str, object] = {name: entry(getattr(solution, name)) for name in _MEANINGS}
    if solution.p_selected:
        fields["p_selected"] = [entry(chance) for chance in solution.p_selected]
    return json.dumps(fields, indent=2)


def table(solution: Solution) -> str:
    # Enough places for six digits of the optimism, however small it is beside the risks.
    places = min(max(6, 5 - Decimal(solution.optimism.value).adjusted()), 15)
    rows = [(getattr(solution, name), places, meaning) for name, meaning in _MEANINGS.items()]
    for j, chance in enumerate(solution.p_selected):
        rows.append((chance, 6, f"the chance that candidate {j + 1} wins"))
    shown = [_decimal(quantity.value, places) for quantity, places, _ in rows]
    width, lines = max(map(len, shown)), []
    for (quantity, _, meaning), value in zip(rows, shown, strict=True):
        lines.append(f"{quantity.name:<{_NAME_WIDTH}}  {value:>{width}}  {meaning}")
        exact = quantity.exact
        if exact and exact != value and len(exact) <= _LONGEST_FORM:
            lines.append(f"{'':<{_NAME_WIDTH + width}}    = {exact}")
    return "\n".join(lines)


def _decimal(value: float, places: int) -> str:
    """A value as text, without trailing zeros or digits that a float does not hold."""
    return f"{Decimal(repr(round(value, places) + 0.0)):f}".removesuffix(".0")
