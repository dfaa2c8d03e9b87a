"""`riskdrill solve`: the calculator."""

from typing import Annotated

from typer import Option

from riskdrill.commands import options
from riskdrill.console import suggest

Text = str | None
Listed = list[str] | None


def solve(
    risks: Annotated[list[str], Option(metavar="R,…", help="The candidates' true risks.")],
    count: Annotated[
        Text, Option(metavar="M", help="Repeat a single risk M times, up to 1e9.")
    ] = None,
    sd: Annotated[
        Listed,
        Option(metavar="S,…", help="Normal errors: one standard deviation, or one for each."),
    ] = None,
    rho: Annotated[
        Text, Option(metavar="R", help="The normal errors' correlation.  [default: 0]")
    ] = None,
    errors: Annotated[
        Listed, Option(metavar="E,…", help="Discrete errors: their values, with mean zero.")
    ] = None,
    probs: Annotated[
        Listed, Option(metavar="P,…", help="The discrete errors' probabilities.  [default: equal]")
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
    from templates.terminal import calculator

    def once(option: str, values: Listed) -> Text:
        return options.once(option, values, "List its values with commas between them.")

    solution = solving.solve(
        once("--risks", risks) or "",
        count=count,
        sd=once("--sd", sd),
        rho=rho,
        errors=once("--errors", errors),
        probs=once("--probs", probs),
        ties=ties,
    )
    if as_json:
        print(calculator.as_json(solution))
    else:
        print(calculator.table(solution), end="\n\n")
        suggest("to learn how these are found", "lessons")
