"""`riskdrill preview`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from riskdrill.commands.options import problem_names
from riskdrill.console import quoted, suggest, unused_folder


def preview(
    problem: Annotated[
        str,
        Argument(
            metavar="NAME_OR_FILE",
            help="The problem to show.",
            autocompletion=problem_names,
        ),
    ],
    seed: Annotated[str, Option(metavar="S", help="Another seed gives another variant.")] = "1",
    style: Annotated[
        Literal["number", "choice"], Option(help="`choice` offers five numbers, A to E.")
    ] = "number",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write NAME.html or NAME.pdf instead.")
    ] = None,
) -> None:
    """Show one variant of a problem, with its solution and marking."""
    from problems.catalogue import NAMES
    from riskdrill import previewing

    variant = previewing.draw(problem, seed, style)
    if out is None:
        previewing.show(variant)
        print()
    else:
        previewing.write_page(variant, out)
        print(f"Wrote {out}.")
    if problem in NAMES:
        suggest("to set it", f"generate --out {unused_folder()} --problem {problem}")
    else:
        suggest("to test its other variants", f"check {quoted(problem)}")
