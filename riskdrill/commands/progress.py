"""`riskdrill progress`: what practice has shown so far."""

import json
from typing import Annotated

from typer import Option


def progress(as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False) -> None:
    """Show your weak topics and repeated mistakes."""
    from riskdrill.practice.history import History, data_folder
    from riskdrill.practice.report import as_data, show_progress
    from riskdrill.practice.standing import standing

    now = standing(History(data_folder()).read())
    if as_json:
        print(json.dumps(as_data(now)))
    else:
        show_progress(now)
