"""`riskdrill generate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from riskdrill.commands import options
from riskdrill.commands.export import report
from riskdrill.console import default_workers, progress, quoted, suggest, warn
from templates.formats import FORMATS, PAPER, UPLOAD_LIMIT


def generate(
    out: Annotated[Path, Option(metavar="DIR", help="The exam folder to make or add to.")],
    exam: Annotated[
        Path | None, Argument(metavar="[EXAM.toml]", help="Title, problems, points and credits.")
    ] = None,
    roster: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A class list or an LMS's gradebook export.")
    ] = None,
    encoding: Annotated[
        str | None,
        Option(metavar="NAME", help="The roster's, such as cp1250.  [default: detected]"),
    ] = None,
    students: Annotated[
        int | None, Option(metavar="N", help="Make N unnamed sheets.  [default: 30]")
    ] = None,
    versions: Annotated[
        int | None, Option(metavar="N", help="Make N lettered versions for the class to share.")
    ] = None,
    makeup: Annotated[
        list[str] | None, Option(metavar="ID", help="Draw this student a sheet with new numbers.")
    ] = None,
    problem: Annotated[
        list[str] | None,
        Option(
            metavar="NAME_OR_FILE",
            help="A problem to set. Repeat for more.",
            autocompletion=options.problem_names,
        ),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="Fixes every draw.  [default: a random secret]")
    ] = None,
    style: Annotated[
        Literal["number", "choice"] | None, Option(help="`choice` offers five numbers, A to E.")
    ] = None,
    shuffle: Annotated[bool, Option("--shuffle", help="Vary the order of the problems.")] = False,
    written: Annotated[
        bool, Option("--written", help="Add built-in problems' written parts, marked by a person.")
    ] = False,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="F[,F…]",
            help=f"{', '.join(FORMATS)} or none.  [default: pdf]",
            autocompletion=options.format_names,
        ),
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
    """Make a different worksheet for each student, with solutions.

    Run it again on the same folder to add students. Existing sheets never change.
    """
    from riskdrill import generating

    layout = options.given(
        paper=paper,
        compact=compact,
        large_print=large_print,
        copier=copier,
        answer_grid=answer_grid,
        marking_key=marking_key,
    )
    made = generating.generate(
        out,
        exam=exam,
        roster=options.once("--roster", roster, "Run the command once for each: it adds students."),
        encoding=encoding,
        students=students,
        versions=versions,
        makeup=makeup or (),
        problems=problem or (),
        seed=seed,
        style=style,
        shuffle=shuffle,
        written=written,
        formats=formats or "pdf",
        layout=layout,
        templates=templates,
        upload_limit=upload_limit,
        workers=workers or default_workers(),
        progress=progress,
    )
    if made.roster:
        print(*made.roster, sep="\n  ")
    for note in made.notes:
        warn(f"Note: {note}")
    total = len(made.key.sheets)
    new = "" if made.new == total else f", {made.new:,} of them new"
    print(f"{out}: {total:,} sheet{'s' * (total > 1)}{new}.")
    report(made.written, layout)
    if not made.written.keys().isdisjoint(PAPER):
        print(f"Hand out from {out / 'students'}.", end=" ")
    print(f"Keep {out / 'instructor'} private: it has the key.")
    suggest("when answers come back", f"grade {quoted(out)} FILE…")
