"""The terminal: wrapped Unicode text out, and lines in. Colour goes only to a real terminal."""

import io
import os
import re
import shutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from textwrap import TextWrapper

import typer

from templates.markup.plain import PLAIN, Plain
from templates.markup.writer import ShowFigure

_WIDEST = 88
_LONGEST_LINE = 10_000  # the rest is dropped; the grader refuses far less
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


class _UnbrokenFormulas(Plain):
    """Plain text whose short formulas have no-break spaces, so that wrapping keeps them whole."""

    def formula(self, tex: str, display: bool = False) -> str:
        written = super().formula(tex, display)
        return written if display or len(written) > 40 else written.replace(" ", _NO_BREAK_SPACE)


_WRITER = _UnbrokenFormulas()


def width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, _WIDEST), 30)


def show(text: str = "", colour: str | None = None, *, bold: bool = False) -> None:
    """Print text as it is, without wrapping."""
    plain = PLAIN.text(text).replace(_NO_BREAK_SPACE, " ")
    tinted = colour and not os.environ.get("NO_COLOR")
    dim = colour == "dim"
    typer.secho(
        plain, fg=colour if tinted and not dim else None, bold=bold or None, dim=dim or None
    )


def say(text: str, colour: str | None = None, *, lead: str = "", bold: bool = False) -> None:
    """Print plain text after `lead`, wrapped, with its later lines indented to match."""
    margin = " " * len(lead)
    for index, paragraph in enumerate(re.split(r"\n\n+", text)):
        if index:
            show()
        for line in paragraph.split("\n"):
            laid_out = "──" in paragraph or line.startswith("    ")  # a table, chart or formula
            show(lead + line if laid_out else _wrapped(line, lead, margin), colour, bold=bold)
            lead = margin


def prose(markdown: str, figure: ShowFigure | None = None) -> str:
    """Markdown as the plain text that `say` prints."""
    return _WRITER.block(markdown, figure)


def _wrapped(line: str, first: str, rest: str) -> str:
    hanging = rest + "  " * line.startswith("• ")
    return TextWrapper(width(), first, hanging, break_on_hyphens=False).fill(line)


def rule(title: str) -> None:
    """Print a heading inside a horizontal line."""
    show()
    show(f"━━ {title} ".ljust(width(), "━"), "cyan", bold=True)
    show()


def open_in_browser(path: Path) -> None:
    import webbrowser

    print(path, flush=True)
    webbrowser.open(path.resolve().as_uri())


def is_interactive() -> bool:
    """Whether a person is typing, rather than a pipe."""
    return sys.stdin.isatty()


def prepare_input() -> None:
    if is_interactive():
        with suppress(ImportError):  # Windows edits lines without it
            import_module("readline")
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")


def ask(prompt: str) -> str:
    """Read one line. Raises `EOFError` when there are no more."""
    if is_interactive():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline(_LONGEST_LINE)):
        raise EOFError
    rest = line
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE)
    show(line.strip())  # piped input is not echoed, and the transcript should show it
    return line.strip()
