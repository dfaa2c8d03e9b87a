"""`riskdrill mark`: the marking screen."""

from typing import Annotated

from typer import Option

from riskdrill.commands import options
from riskdrill.console import default_workers, quoted, suggest


def mark(
    folder: options.Folder,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port.  [default: any free one]")
    ] = 0,
    no_open: Annotated[bool, Option("--no-open", help="Only print the address.")] = False,
    marker: Annotated[
        str | None,
        Option(metavar="NAME", help="Names your decisions file.  [default: login and computer]"),
    ] = None,
) -> None:
    """Settle doubts and mark written answers, on a page in your browser.

    Grade the answer files first. Every action is saved at once, as a line of
    DIR/instructor/markers/NAME.txt, which `grade` reads too. Stop it with Ctrl-C.
    """
    from riskdrill.marking_screen.server import serve

    serve(folder, marker, port, opens_browser=not no_open, workers=default_workers())
    print()  # after the terminal's ^C
    suggest("to write the results with your decisions", f"grade {quoted(folder)}")
