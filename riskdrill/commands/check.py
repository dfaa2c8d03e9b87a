"""`riskdrill check`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from typer import Argument, Exit, Option

from problems.errors import UserError
from riskdrill.commands import options
from riskdrill.console import default_workers, quoted, suggest, unused_folder


def check(
    targets: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME_OR_FILE]…",
            help="Problems or exam files.  [default: the bank]",
            autocompletion=options.problem_names,
        ),
    ] = None,
    variants: Annotated[
        int, Option(min=1, max=10_000, metavar="N", help="How many to simulate and render.")
    ] = 25,
    seed: Annotated[str, Option(metavar="S", help="Fixes which ones.")] = "1",
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Test problems before a class does.

    Compares each key with the solver and a simulation, hunts for rare draws that break a formula,
    renders the text for every format, and counts the variants. Exits with 1 on a fault.
    """
    from riskdrill import checking, previewing, terminal
    from templates import authoring

    reports = []
    for report in checking.check(targets or (), variants, seed, workers or default_workers()):
        reports.append(report)
        if not as_json:
            terminal.show(authoring.summary(report), "red" if report.fault else None)
            if report.variant:
                with suppress(UserError):  # its text may be the very fault
                    previewing.show(report.variant)
    print(authoring.as_json(reports) if as_json else authoring.verdict(reports))
    faulty = any(report.fault for report in reports)
    if not as_json:
        _suggest_next(targets or (), faulty)
    raise Exit(1 if faulty else 0)


def _suggest_next(targets: Sequence[str], faulty: bool) -> None:
    if faulty:
        suggest("when that is mended", " ".join(["check", *map(quoted, targets)]))
    else:
        exams = [quoted(each) for each in targets if each.lower().endswith(".toml")]
        chosen = exams[:1] or [f"--problem {quoted(each)}" for each in targets]
        suggest("to make an exam", " ".join(["generate", *chosen, "--out", unused_folder()]))
