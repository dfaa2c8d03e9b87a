"""`riskdrill practice`: fresh problems, marked at once."""

from typing import Annotated

from typer import Option


def practice(
    problem: Annotated[
        list[str] | None,
        Option(metavar="NAME_OR_FILE", help="Practise only this problem. May be repeated."),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="Fixes the numbers.  [default: random]")
    ] = None,
    web: Annotated[
        bool, Option("--web", help="Build the practice page and open it in a browser.")
    ] = False,
) -> None:
    """Practise on fresh problems, with each answer marked at once.

    Weak topics and repeated mistakes come back first. Answers are saved in your data folder, or in
    RISKDRILL_HOME if that is set.
    """
    import secrets

    from problems.catalogue import NAMES, slot_for
    from problems.runtime.storage import write_file
    from riskdrill.practice.history import History, data_folder
    from riskdrill.practice.schedule import Schedule
    from riskdrill.practice.session import practise
    from riskdrill.screen import open_in_browser

    slots = list(dict.fromkeys(map(slot_for, problem or NAMES)))
    seed = secrets.token_hex(16) if seed is None else seed
    for file in (each for each in problem or () if each not in NAMES):
        from riskdrill.previewing import draw

        draw(file, seed, "number")  # a fault in a file shows now, not in the middle of a session
    if web:
        from templates.practice import page

        path = data_folder() / "practice.html"
        write_file(path, page(slots, seed))
        open_in_browser(path)
    else:
        practise(Schedule(slots, seed), History(data_folder()))
