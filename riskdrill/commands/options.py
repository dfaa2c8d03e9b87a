"""Options that several commands take."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from typer import Argument, Option

from problems.errors import UserError
from templates.formats import FORMATS

T = TypeVar("T")

Folder = Annotated[Path, Argument(metavar="DIR", help="The exam folder that `generate` made.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Workers = Annotated[
    int | None,
    Option(min=1, max=64, metavar="N", help="Processes to use.  [default: all cores, up to 16]"),
]
Paper = Annotated[Literal["a4", "letter"] | None, Option(case_sensitive=False, help="Paper size.")]
Compact = Annotated[bool, Option("--compact", help="Leave no room for working.")]
LargePrint = Annotated[bool, Option("--large-print", help="Use large type.")]
Copier = Annotated[bool, Option("--copier", help="Also write PDFs of up to 50 sheets each.")]
AnswerGrid = Annotated[bool, Option("--answer-grid", help="Add a grid for the answers.")]
MarkingKey = Annotated[bool, Option("--marking-key", help="Also write a key for marking by hand.")]
Templates = Annotated[
    Path | None, Option(metavar="DIR", help="A folder of templates that replace built-in ones.")
]
UploadLimit = Annotated[
    float, Option(metavar="MB", help="Split zips of students' files to fit an LMS's uploads.")
]


def problem_names() -> list[str]:
    """The built-in problems, for shell completion."""
    from problems.catalogue import NAMES

    return list(NAMES)


def format_names() -> list[str]:
    """The formats, for shell completion."""
    return list(FORMATS)


def once(option: str, values: Sequence[T] | None, advice: str) -> T | None:
    """The value of an option that may not be repeated. Typer would silently keep the last."""
    if values and len(set(values)) > 1:
        raise UserError(f"{option} is given more than once. {advice}")
    return values[0] if values else None


def given(**options: object) -> dict[str, object]:
    """The options that were given on the command line."""
    return {name: value for name, value in options.items() if value}
