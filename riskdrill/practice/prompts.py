"""The commands that a student may type in place of an answer.

`quit` raises `EOFError`, so that it ends a session in the same way as Ctrl-D.
"""

import re
from pathlib import Path

from problems.sheet import FormulaPart, Part, Variant
from riskdrill import terminal
from riskdrill.practice.views.problem import INDENT, note, open_figures, show_question, show_stem
from riskdrill.practice.views.tables import show_tables

_COMMANDS = {
    "hint": "a nudge in the right direction",
    "lesson": "the lesson that teaches this problem",
    "table": "the problem's tables; `table 0.71` or `table 20` shows only that row",
    "figure": "open the problem's figure in a browser",
    "again": "show the question again",
    "skip": "give up this part, and see its answer",
    "solution": "give up this problem, and see it worked out",
    "next": "go on to another problem that is no harder",
    "help": "this list",
    "quit": "stop; every answer is already saved",
}
_OTHER_NAMES = {"q": "quit", "exit": "quit", "?": "help", "tables": "table"}
_COMMAND = re.compile(r"[:/]?([a-z]+|\?)(?: +([-−\d.,]+))?")


def read_command(line: str, part: Part) -> tuple[str, str]:
    """The command and its argument, which are both empty where the line is an answer."""
    found = _COMMAND.fullmatch(line.lower())
    symbols = [each.name.lower() for each in part.symbols] if isinstance(part, FormulaPart) else []
    if not found or line.lower() in symbols:
        return "", ""
    name = _OTHER_NAMES.get(found[1], found[1])
    if name == "quit":
        raise EOFError
    return (name, found[2] or "") if name in _COMMANDS else ("", "")


def ask_or_quit(prompt: str) -> str:
    """A reply in lower case, to a question that is no part of a problem."""
    reply = terminal.ask(prompt).lower()
    if _OTHER_NAMES.get(reply, reply) == "quit":
        raise EOFError
    return reply


def pause(prompt: str) -> None:
    """Wait for Enter, except in a pipe, where that would use up the next answer."""
    if terminal.is_interactive():
        terminal.show()
        ask_or_quit(prompt)


def show_aid(command: str, row: str, variant: Variant, part: Part, folder: Path) -> bool:
    """Carry out `table`, `figure` or `again`, which a mock exam allows too. False for any other."""
    match command:
        case "table":
            show_tables(variant, row)
            if variant.tables and not row:  # whole tables push the question off the screen
                show_question(variant, part)
        case "figure":
            open_figures(variant, folder)
        case "again":
            terminal.show()
            show_stem(variant, folder)
            show_question(variant, part)
        case _:
            return False
    return True


def show_help() -> None:
    note("Type a number or an expression, such as 94.358, 19/27 or 100 - 10/sqrt(pi), or:", None)
    for name, meaning in _COMMANDS.items():
        terminal.say(meaning, lead=f"{INDENT}  {name:<10}")
