"""`riskdrill new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from problems.errors import UserError
from riskdrill.console import quoted


def new(
    file: Annotated[Path, Argument(metavar="FILE", help="NAME.md, or NAME.toml for an exam.")],
) -> None:
    """Write a commented problem or exam file to start from."""
    from problems.runtime.storage import write_file
    from riskdrill.destinations import check_folder
    from templates.authoring import STARTERS, starter

    suffix = file.suffix.lower()
    if suffix not in STARTERS:
        raise UserError(f"{file}: end the name with .md for a problem, or .toml for an exam.")
    if file.exists() or file.is_symlink():
        raise UserError(f"{file}: already exists, and is left as it is. Choose another name.")
    check_folder(file.parent)
    write_file(file, starter(suffix))
    typed = quoted(file)
    following = f"preview {typed}" if suffix == ".md" else f"generate {typed} --out DIR"
    print(f"Wrote {file}. Edit it, then run:\n  riskdrill check {typed}\n  riskdrill {following}")
