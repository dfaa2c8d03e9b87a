"""`riskdrill lessons`: list them, read one, or print them all as a handout."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from problems.errors import UserError, suggestion
from riskdrill.commands.options import Paper
from riskdrill.console import suggest

OwnLessons = Annotated[
    list[Path] | None,
    Option("--lesson", metavar="PATH", help="Add a lesson's file, or a folder of them."),
]


def lessons(
    which: Annotated[
        str | None, Argument(metavar="[LESSON]", help="A lesson's number or name, or `spend`.")
    ] = None,
    lesson: OwnLessons = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.pdf", help="Write a handout with a formula sheet.")
    ] = None,
    paper: Paper = None,
) -> None:
    """List the lessons, show one, or write them as a handout."""
    import secrets
    from contextlib import suppress

    from problems.spending import TITLE
    from riskdrill import terminal
    from riskdrill.practice.selection import chosen_course, refuse_faulty
    from riskdrill.practice.views.lessons import show_lesson

    course = chosen_course(own_lessons=lesson or ())
    refuse_faulty(course, own_lessons=bool(lesson))
    numbered = list(enumerate((unit.lesson for unit in course.units), start=1))
    if which in ("0", "spend") and not out:
        from riskdrill.practice.spend import spend

        with suppress(EOFError, KeyboardInterrupt):
            spend(secrets.token_hex(16))
        print()
        suggest("for the first lesson", "practice")
        return
    chosen = [(n, each) for n, each in numbered if which in (None, str(n), each.name)]
    if not chosen:
        hint = suggestion(str(which), [each.name for _, each in numbered])
        raise UserError(f"There is no lesson '{which}'. {hint}")
    if out:
        from templates.handout import write_handout

        write_handout(out, chosen, paper or "a4")
        print(f"Wrote {out}.\nNext, print it or share it with your students.")
    elif which:
        number, found = chosen[0]
        show_lesson(found, number)
        print()
        suggest("to practise", "practice")
    else:
        rows = [(0, "spend", TITLE), *((n, each.name, each.header.title) for n, each in chosen)]
        margin = max(len(name) for _, name, _ in rows)
        for number, name, title in rows:
            terminal.say(title, lead=f"{number:>2}  {name:<{margin}}  ")
        print()
        suggest("to read one", "lessons 1")
