"""`riskdrill new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from problems.errors import UserError


def new(
    file: Annotated[Path, Argument(metavar="FILE", help="NAME.md, or NAME.toml for an exam.")],
) -> None:
    """Write a commented problem or exam file to start from."""
    from problems.storage import write_file
    from templates.authoring import STARTERS, starter

    suffix = file.suffix.lower()
    if suffix not in STARTERS:
        raise UserError(f"{file}: end the name with .md for a problem, or .toml for an exam.")
    if file.exists() or file.is_symlink():
        raise UserError(f"{file}: already exists, and is left as it is. Choose another name.")
    write_file(file, starter(suffix))
    following = f"preview {file}" if suffix == ".md" else f"generate {file} --out DIR"
    print(f"Wrote {file}. Edit it, then run:\n  riskdrill check {file}\n  riskdrill {following}")
