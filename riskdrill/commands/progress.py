"""`riskdrill progress`: what practice has shown so far."""

import json
from typing import Annotated

from typer import Option

from riskdrill.commands.lessons import OwnLessons


def progress(
    lesson: OwnLessons = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the lessons that you have mastered, your weak topics and your repeated mistakes."""
    from riskdrill.practice.history import History, data_folder
    from riskdrill.practice.selection import chosen_course
    from riskdrill.practice.views.progress import progress_json, show_progress

    course, attempts = chosen_course(own_lessons=lesson or ()), History(data_folder()).read()
    if as_json:
        print(json.dumps(progress_json(course, attempts)))
    else:
        show_progress(course, attempts)
