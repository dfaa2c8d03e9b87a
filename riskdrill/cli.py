"""The `riskdrill` command."""

import io
import sys

import typer

from problems.errors import UserError
from riskdrill.commands.check import check
from riskdrill.commands.export import export
from riskdrill.commands.generate import generate
from riskdrill.commands.grade import grade
from riskdrill.commands.key import key
from riskdrill.commands.list import list_problems
from riskdrill.commands.new import new
from riskdrill.commands.practice import practice
from riskdrill.commands.preview import preview
from riskdrill.commands.progress import progress
from riskdrill.commands.solve import solve
from riskdrill.console import warn

app = typer.Typer(
    help="Worksheets, quizzes and practice on the winner's curse, with exact keys and fair marks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help alone would take the whole start-up budget
    context_settings={"help_option_names": ["-h", "--help"]},
)


app.command()(generate)
app.command()(export)
app.command()(key)
app.command()(grade)
app.command("list")(list_problems)
app.command()(practice)
app.command()(progress)
app.command()(solve)
app.command()(new)
app.command()(preview)
app.command()(check)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="riskdrill")
    except (UserError, OSError) as error:
        warn(f"Error: {error}")
        sys.exit(1)
