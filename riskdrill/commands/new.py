"""`riskdrill new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from problems.errors import UserError, suggestion
from riskdrill.commands.options import problem_names
from riskdrill.console import quoted, suggest


def new(
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="NAME.md, or NAME.toml for an exam.")
    ] = None,
    built_in: Annotated[
        str | None,
        Option(
            "--from",
            metavar="NAME",
            help="Copy this built-in problem.",
            autocompletion=problem_names,
        ),
    ] = None,
) -> None:
    """Write a commented problem or exam file to start from."""
    from problems.catalogue import NAMES, slot_for
    from problems.runtime.storage import write_file
    from riskdrill.destinations import check_folder
    from templates.authoring import STARTERS, starter

    if built_in is not None and built_in not in NAMES:
        raise UserError(f"There is no built-in problem '{built_in}'. {suggestion(built_in, NAMES)}")
    if file is None and built_in is None:
        raise UserError("Name the file to write, as in `riskdrill new my.md`.")
    file = file or Path(f"my-{built_in}.md")
    suffix = file.suffix.lower()
    if suffix not in STARTERS:
        raise UserError(f"{file}: end the name with .md for a problem, or .toml for an exam.")
    if built_in is not None and suffix != ".md":
        raise UserError(f"{file}: --from copies a problem, so end the name with .md.")
    if file.exists() or file.is_symlink():
        raise UserError(f"{file}: already exists, and is left as it is. Choose another name.")
    check_folder(file.parent)
    write_file(file, starter(suffix) if built_in is None else slot_for(built_in).source)
    print(f"Wrote {file}.")
    following = "preview" if suffix == ".md" else "check"
    suggest("when you have edited it", f"{following} {quoted(file)}")
