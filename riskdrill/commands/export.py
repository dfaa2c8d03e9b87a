"""`riskdrill export`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated

from typer import Option

from problems.errors import UserError
from riskdrill.commands import options
from riskdrill.console import default_workers, progress, quoted, suggest, warn
from templates.formats import FORMATS, PAPER, UPLOAD_LIMIT

if TYPE_CHECKING:
    from templates.job import Written

_MOST_LISTED = 6


def export(
    folder: options.Folder,
    to: Annotated[
        list[str],
        Option(
            "--to",
            "--format",  # as `generate` spells it
            metavar="F",
            help=f"{', '.join(FORMATS)}.",
            autocompletion=options.format_names,
        ),
    ],
    out: Annotated[
        str | None,  # a Path would drop the final / that marks a new folder
        Option(metavar="PATH", help="A folder, or an LMS quiz's file.  [default: the exam folder]"),
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="ID", help="Reprint this student alone. Repeat for more.")
    ] = None,
    paper: options.Paper = None,
    compact: options.Compact = False,
    large_print: options.LargePrint = False,
    copier: options.Copier = False,
    answer_grid: options.AnswerGrid = False,
    marking_key: options.MarkingKey = False,
    templates: options.Templates = None,
    upload_limit: options.UploadLimit = UPLOAD_LIMIT,
    workers: options.Workers = None,
) -> None:
    """Write an existing exam as an LMS quiz, or in another format."""
    from riskdrill import exporting

    layout = options.given(
        paper=paper,
        compact=compact,
        large_print=large_print,
        copier=copier,
        answer_grid=answer_grid,
        marking_key=marking_key,
    )
    written = exporting.export(
        folder,
        to,
        out=out,
        only=only or (),
        layout=layout,
        templates=templates,
        upload_limit=upload_limit,
        workers=workers or default_workers(),
        progress=progress,
    )
    if not written:
        raise UserError(f"--to needs a format. Choose from: {', '.join(FORMATS)}.")
    report(written, layout)
    if written.keys() <= {"practice", "scorm"}:  # these mark their own answers
        print("Next, share it with your students. It marks their answers itself.")
    else:
        suggest("when answers come back", f"grade {quoted(folder)} FILE…")


def report(written: "Mapping[str, Written]", layout: Iterable[str]) -> None:
    """Print each format's files, steps and notes. `layout` has the given paper options."""
    for name, each in written.items():
        more = len(each.paths) - _MOST_LISTED
        paths = ", ".join(map(str, each.paths[:_MOST_LISTED]))
        print(f"{name}: {paths}{f' and {more} more' if more > 0 else ''}")
        for number, step in enumerate(each.steps, start=1):
            print(f"  {number}. {step}")
        for note in each.notes:
            warn(f"Note ({name}): {note}")
    if written.keys().isdisjoint(PAPER):
        for option in layout:
            warn(f"Note: --{option.replace('_', '-')} affects only the formats {', '.join(PAPER)}.")
