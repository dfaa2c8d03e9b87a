"""`riskdrill practice`: lessons, and fresh problems that are marked at once."""

from typing import Annotated

from typer import Option

from problems.errors import UserError
from riskdrill.commands.lessons import OwnLessons
from riskdrill.commands.options import once, problem_names
from riskdrill.console import suggest


def practice(
    problem: Annotated[
        list[str] | None,
        Option(
            metavar="NAME_OR_FILE",
            help="Practise only this problem. May be repeated.",
            autocompletion=problem_names,
        ),
    ] = None,
    topic: Annotated[
        list[str] | None, Option(metavar="T", help="Practise only this topic, from easy to hard.")
    ] = None,
    lesson: OwnLessons = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="Fixes the numbers.  [default: random]")
    ] = None,
    web: Annotated[
        bool, Option("--web", help="Build the practice page and open it in a browser.")
    ] = False,
    mock: Annotated[
        bool, Option("--mock", help="Sit a mock exam, with no hints or marks until the end.")
    ] = False,
    minutes: Annotated[
        int | None, Option(min=1, max=600, metavar="N", help="A mock exam's time limit.")
    ] = None,
) -> None:
    """Learn the subject from the beginning: short lessons, each followed by its problems.

    Solving a problem leads to a harder one. Answers are saved in your data folder, or in
    RISKDRILL_HOME if that is set.
    """
    import secrets

    from riskdrill.practice.history import History, data_folder
    from riskdrill.practice.schedule import Schedule
    from riskdrill.practice.selection import chosen_course, refuse_faulty
    from riskdrill.terminal import is_interactive, open_in_browser

    if web and (mock or minutes):
        raise UserError("The page has its own mock exam, in its menu. Give --web alone.")
    one_topic = once("--topic", topic, "Give one topic, or name problems with --problem.")
    # Answers that come down a pipe have none for a part that only a person can mark.
    course = chosen_course(problem or (), one_topic, lesson or (), written=web or is_interactive())
    refuse_faulty(course, own_lessons=bool(lesson))
    if web:
        from riskdrill.practice.web import write_page

        lessons = [unit.lesson for unit in course.units]
        open_in_browser(write_page(data_folder(), course.slots, lessons, seed))
        print("Next, if no browser has opened, open that file in one.")
        return
    seed = secrets.token_hex(16) if seed is None else seed
    schedule, history = Schedule(course, seed, free=bool(problem)), History(data_folder())
    if mock or minutes:
        from riskdrill.practice.mock_exam import mock_problems, sit

        slots = course.slots if problem else mock_problems(course, history.read(), seed)
        sit(schedule, slots, history, minutes)
        suggest("to see what to work on", "progress")
    else:
        from riskdrill.practice.session import practise

        practise(schedule, history, seed)
