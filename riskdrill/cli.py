"""The `riskdrill` command."""

import gc
import io
import sys
from collections.abc import Callable
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from problems.errors import UserError
from riskdrill.commands.check import check
from riskdrill.commands.export import export
from riskdrill.commands.generate import generate
from riskdrill.commands.grade import grade
from riskdrill.commands.gradebook import gradebook
from riskdrill.commands.key import key
from riskdrill.commands.lessons import lessons
from riskdrill.commands.list import list_problems
from riskdrill.commands.mark import mark
from riskdrill.commands.new import new
from riskdrill.commands.practice import practice
from riskdrill.commands.preview import preview
from riskdrill.commands.progress import progress
from riskdrill.commands.rekey import rekey
from riskdrill.commands.solve import solve
from riskdrill.console import warn

JOBS: dict[str, dict[str, Callable[..., None]]] = {
    "Set an exam, homework or an LMS quiz": {
        "list": list_problems,
        "generate": generate,
        "export": export,
        "key": key,
    },
    "Grade it": {"grade": grade, "mark": mark, "rekey": rekey, "gradebook": gradebook},
    "Learn": {"practice": practice, "lessons": lessons, "progress": progress, "solve": solve},
    "Write your own problems": {"new": new, "preview": preview, "check": check},
}


class _GroupedHelp(TyperGroup):
    """Lists the commands under their jobs, which Typer does only in its slow Rich help."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:  # Typer keeps both types private
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            rows = [(n.ljust(width), self.commands[n].get_short_help_str(200)) for n in names]
            with formatter.section(job):
                formatter.write_dl(rows)


app = typer.Typer(
    help="Worksheets, quizzes and practice on the winner's curse, with exact keys and fair marks.",
    no_args_is_help=True,
    cls=_GroupedHelp,
    epilog="Start with `riskdrill generate --out exam`. Each command has its own --help.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # importing Rich to format the help would slow every start
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"riskdrill {version('riskdrill')}")
        raise typer.Exit


@app.callback()
def _common(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


for _name, _command in chain.from_iterable(each.items() for each in JOBS.values()):
    app.command(_name)(_command)


def main() -> None:
    # A run keeps most of the objects that it makes, so frequent garbage collection frees little.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="riskdrill")
    except (UserError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            warn(f"Error: {error.filename}: {error.strerror}.")
        else:
            warn(f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # skips the garbage collection at exit, which would scan every cache
