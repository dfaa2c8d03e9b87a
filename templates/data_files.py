"""Where a student's own CSV files go: in a folder, in a package, or inside a page."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from problems.runtime.storage import write_file
from problems.sheet import DataFile, Sheet, Variant
from templates.markup.data_uri import data_uri


def data_folder(students: Path, file: str) -> Path:
    """The folder for one student's data. `file` is their worksheet's name, without its suffix."""
    return students / f"{file}-data"


def write_data(variants: Iterable[Variant], folder: Path) -> list[Path]:
    files = {folder / file.name: file.text for variant in variants for file in variant.files}
    for path, text in files.items():
        write_file(path, text.encode())
    return list(files)


def csv_uri(file: DataFile) -> str:
    return data_uri("text/csv", file.text.encode())


def packaged_path(file: DataFile) -> str:
    """A data file's path in a quiz package. A longer digest keeps a whole class's files apart."""
    return f"data/{sha256(file.text.encode()).hexdigest()[:16]}/{file.name}"


def packaged_files(sheets: Iterable[Sheet]) -> Iterator[tuple[str, bytes]]:
    """The path and the content of each different file."""
    seen = set()
    for file in (file for sheet in sheets for variant in sheet.problems for file in variant.files):
        if (path := packaged_path(file)) not in seen:
            seen.add(path)
            yield path, file.text.encode()
