"""The tables among the results, and telling our own files from what students hand in."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from grader.classwork.papers import exam_labels
from grader.files import limits
from grader.files.tables import csv_bytes, read_tables
from grader.gradebooks import GRADEBOOKS, points
from grader.headings import label_order
from grader.results import Results
from problems.errors import UserError
from problems.key import Key
from problems.storage import ExamFolder, read_limited, write_file

_HEADINGS = {
    "scores.csv": ("student", "name", "sheet", "score", "max"),
    "review.csv": ("file", "student", "label", "reason"),
}
_RESULTS = {*_HEADINGS, *(f"gradebook-{lms}.csv" for lms in GRADEBOOKS), "report.html"}
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}


def write_tables(key: Key, results: Results, out: Path) -> None:
    write_file(out / "scores.csv", csv_bytes(_scores(key, results)))
    review = ([r.file, r.student or "", r.label or "", r.reason] for r in results.review)
    write_file(out / "review.csv", csv_bytes([_HEADINGS["review.csv"], *review]))
    title = " ".join(key.exam.title.split())
    most = max((script.max for script in results.scripts), default=key.sheets[0].points)
    for lms, table in GRADEBOOKS.items():
        rows = table(title, most, results.scripts)
        write_file(out / f"gradebook-{lms}.csv", csv_bytes(rows, for_excel=False))


def _scores(key: Key, results: Results) -> Iterator[list[str]]:
    """A column for each part, in the exam's order. A missing student has no row."""
    labels = sorted(exam_labels(key.sheets[0].problems), key=label_order)
    yield [*_HEADINGS["scores.csv"], *(f"points {label}" for label in labels)]
    for script in results.scripts:
        own = [mark.label for mark in script.marks]
        if key.exam.shuffle:
            own = exam_labels(script.variants(key.sheets))
        marks = zip(own, script.marks, strict=True)
        earned = {label: points(m.points) for label, m in marks if m.label not in script.dropped}
        code = "" if script.sheet is None else key.entries[script.sheet].code
        totals = [code, points(script.score), points(script.max)]
        yield [
            script.student.id,
            script.student.name,
            *totals,
            *(earned.get(k, "") for k in labels),
        ]


def check_out(out: Path) -> None:
    """Refuse a folder for results where they would replace somebody's file."""
    for name in _HEADINGS:
        if (out / name).exists() and not _is_result(out / name):
            raise UserError(
                f"{out / name}: the results would replace this file, which riskdrill did not "
                "write. Move it, or choose another folder with --out."
            )


def _is_result(path: Path) -> bool:
    try:
        tables = read_tables(read_limited(path, limits.FILE_BYTES).partition(b"\n")[0])
    except UserError:
        return False
    heading = _HEADINGS[path.name]
    return any(row.cells[: len(heading)] == heading for t in tables for row in t.rows[:1])


class OwnFiles:
    """Says whether riskdrill itself wrote a file, other than as a blank to be typed in.

    A format's name is the suffix of its sheets, as in `s001.pdf`, or else makes up the stem of its
    one file, as in `moodle-gift.txt`.
    """

    def __init__(self, folder: ExamFolder, formats: Iterable[str], named: Collection[Path]) -> None:
        self._root = folder.root.resolve()
        self._records = {path.name for path in (folder.key, folder.inbox, folder.decisions)}
        self._formats = set(formats)
        self._named = named
        self._has_results = cache(lambda parent: _is_result(parent / "scores.csv"))
        self._resolved = cache(Path.resolve)

    def __contains__(self, path: Path) -> bool:
        parent = self._resolved(path.parent)
        if path.name in _RESULTS:
            return self._has_results(parent)
        if parent.name == "feedback" and self._has_results(parent.parent):
            return path.suffix == ".html"
        if not parent.is_relative_to(self._root):
            return False
        printed = path.suffix[1:] in self._formats
        match parent.relative_to(self._root).parts:
            case ("instructor",):
                is_key = path.name in self._records or path.name.startswith("marking-key")
                return is_key or self._is_export(path)
            case ("students" | "instructor", *_, "figures"):
                return True
            case ("instructor", "solutions", *_) | ("students", "copier"):
                return printed
            case ("students",):
                return printed and path.with_suffix(".txt").exists()
        return False

    def _is_export(self, path: Path) -> bool:
        """A download may be called `canvas.zip` too, so a table or a file given by name is read."""
        return (
            self._formats.issuperset(path.stem.split("-"))
            and path.suffix not in _TABLES
            and not any(map(path.samefile, self._named))
        )
