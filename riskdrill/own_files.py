"""Telling riskdrill's own files from what students hand in, and from an instructor's."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from grader.files import limits
from grader.files.tables import read_tables
from problems.errors import UserError
from problems.runtime.file_guard import RECORD
from problems.runtime.storage import ExamFolder
from problems.runtime.text_files import read_limited
from templates.gradebooks.imports import GRADEBOOKS
from templates.gradebooks.tables import HEADINGS
from templates.homework.returning import RETURNS

_IMPORTS = {f"gradebook-{lms}.csv" for lms in GRADEBOOKS}
_RESULTS = {*HEADINGS, *_IMPORTS, "report.html", *RETURNS}
_TERM = {*_IMPORTS, "gradebook.xlsx", "progress.html", "term.toml"}
_HANDOUTS = {"moodle-assignment.json", "mail-merge.csv"}
# These are laid out like an LMS's download, and get copied about on their way to being uploaded.
_UPLOADS = {"moodle-sheets.zip", *(name for name in RETURNS if name.endswith(".zip"))}
_PART_NUMBER = re.compile(r"-\d+(?=\.zip$)")  # of a zip that is split
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}


def _is_results_table(path: Path) -> bool:
    try:
        tables = read_tables(read_limited(path, limits.FILE_BYTES).partition(b"\n")[0])
    except UserError:
        return False
    heading = HEADINGS[path.name]
    return any(row.cells[: len(heading)] == heading for t in tables for row in t.rows[:1])


class OwnFiles:
    """Says whether riskdrill itself wrote a file, other than as a blank to be typed in.

    A format's name is the suffix of its sheets, as in `s001.pdf`, or else makes up the stem of its
    one file, as in `moodle-gift.txt`.
    """

    def __init__(self, folder: ExamFolder, formats: Iterable[str], named: Collection[Path]) -> None:
        self._root = folder.root.resolve().parts
        self._records = {
            path.name for path in (folder.key, folder.ledger, folder.last_run, folder.decisions)
        }
        self._formats = set(formats)
        self._named = named
        self._has_results = cache(lambda parent: _is_results_table(parent / "scores.csv"))

    def __contains__(self, path: Path) -> bool:
        """The path's folders must be resolved already."""
        parent, name = path.parent, _PART_NUMBER.sub("", path.name)
        if name in _UPLOADS or (name in _RESULTS and self._has_results(parent)):
            return True
        if name in _TERM and (parent / RECORD).exists() and (parent / "progress.html").exists():
            return True
        if parent.name == "feedback" and self._has_results(parent.parent):
            return path.suffix == ".html"
        depth = len(self._root)
        if parent.parts[:depth] != self._root:
            return False
        printed = path.suffix[1:] in self._formats
        match parent.parts[depth:]:
            case ("instructor",):
                is_key = path.name in self._records or path.name.startswith(("marking-key", "key."))
                return is_key or name in _HANDOUTS or self._is_export(path)
            case ("students" | "instructor", *_, "figures"):
                return True
            case ("instructor", "markers" | "printed" | "scanned-pages", *_):
                return True
            case ("instructor", "solutions", *_) | ("students", "copier"):
                return printed
            case ("students",):
                return printed and path.with_suffix(".txt").exists()
        return False

    def _is_export(self, path: Path) -> bool:
        """Whether the file is a quiz export. A table or a file given by name may be a download."""
        return (
            self._formats.issuperset(path.stem.split("-"))
            and path.suffix not in _TABLES
            and not any(map(path.samefile, self._named))
        )
