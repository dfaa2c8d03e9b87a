"""`riskdrill solve`: the calculator."""

import json
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from typer import Option

from riskdrill.commands import options

if TYPE_CHECKING:
    from problems.solver import Quantity, Solution

_MEANINGS = {
    "expected_min": "E[min T], the score that gets reported",
    "expected_selected_risk": "E[R_J], what a fresh test set would show",
    "optimism": "E[R_J] − E[min T], how much the winner's score flatters it",
    "gap_to_best": "E[min T] − min R",
    "regret": "E[R_J] − min R",
}
_LONGEST_FORM = 120
Text = str | None


def solve(
    risks: Annotated[str, Option(metavar="R,…", help="The candidates' true risks.")],
    count: Annotated[
        Text, Option(metavar="M", help="Repeat a single risk M times, up to 1e9.")
    ] = None,
    sd: Annotated[
        Text,
        Option(metavar="S,…", help="Normal errors: one standard deviation, or one for each."),
    ] = None,
    rho: Annotated[
        Text, Option(metavar="R", help="The normal errors' correlation.  [default: 0]")
    ] = None,
    errors: Annotated[
        Text, Option(metavar="E,…", help="Discrete errors: their values, with mean zero.")
    ] = None,
    probs: Annotated[
        Text, Option(metavar="P,…", help="The discrete errors' probabilities.  [default: equal]")
    ] = None,
    ties: Annotated[
        str, Option(metavar="split|first", help="A tie goes at random, or to the first listed.")
    ] = "split",
    as_json: options.Json = False,
) -> None:
    """Work out what choosing the lowest test score does.

    Numbers may be fractions, such as 1/3. For example:

    \b
      riskdrill solve --risks 100,100 --sd 10
      riskdrill solve --risks 40 --count 3 --errors=-3,0,3
    """
    from riskdrill import solving

    solution = solving.solve(
        risks, count=count, sd=sd, rho=rho, errors=errors, probs=probs, ties=ties
    )
    print(_json(solution) if as_json else _table(solution))


def _json(solution: "Solution") -> str:
    def entry(quantity: "Quantity") -> dict[str, object]:
        return {"value": quantity.value, "exact": quantity.exact}

    fields: dict[str, object] = {name: entry(getattr(solution, name)) for name in _MEANINGS}
    if solution.p_selected:
        fields["p_selected"] = [entry(chance) for chance in solution.p_selected]
    return json.dumps(fields, indent=2)


def _table(solution: "Solution") -> str:
    # Enough places for six digits of the optimism, however small it is beside the risks.
    places = min(max(6, 5 - Decimal(solution.optimism.value).adjusted()), 15)
    rows = [(getattr(solution, name), places, meaning) for name, meaning in _MEANINGS.items()]
    for j, chance in enumerate(solution.p_selected):
        rows.append((chance, 6, f"the chance that candidate {j + 1} wins"))
    shown = [_decimal(quantity.value, places) for quantity, places, _ in rows]
    width, lines = max(map(len, shown)), []
    for (quantity, _, meaning), value in zip(rows, shown, strict=True):
        lines.append(f"{quantity.name:<22}  {value:>{width}}  {meaning}")
        exact = quantity.exact
        if exact and exact != value and len(exact) <= _LONGEST_FORM:
            lines.append(f"{'':<{22 + width}}    = {exact}")
    return "\n".join(lines)


def _decimal(value: float, places: int) -> str:
    """Without trailing zeros, or digits that a float does not hold."""
    return f"{Decimal(repr(round(value, places) + 0.0)):f}".removesuffix(".0")
