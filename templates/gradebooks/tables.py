"""The CSV files that `grade` writes: the scores, the review list and each LMS's import table."""

from collections.abc import Iterator
from pathlib import Path

from grader.files.tables import csv_bytes
from grader.ledger.papers import exam_labels
from grader.results import Results
from grader.students.headings import label_order
from problems.exam.key import Key
from problems.runtime.storage import write_file
from templates.gradebooks.imports import GRADEBOOKS, points

HEADINGS = {
    "scores.csv": ("student", "name", "sheet", "score", "max"),
    "review.csv": ("file", "student", "label", "reason"),
}


def write_tables(key: Key, results: Results, out: Path) -> None:
    write_file(out / "scores.csv", csv_bytes(_scores(key, results)))
    write_file(out / "review.csv", csv_bytes(_review(results)))
    title = " ".join(key.exam.title.split())
    most = max((script.max for script in results.scripts), default=key.sheets[0].points)
    for lms, table in GRADEBOOKS.items():
        rows = table(title, most, results.ready)
        write_file(out / f"gradebook-{lms}.csv", csv_bytes(rows, for_excel=False))


def _review(results: Results) -> Iterator[list[str]]:
    yield [*HEADINGS["review.csv"], "kind", "holds"]
    for each in results.review:
        where = [each.file, each.student or "", each.label or ""]
        yield [*where, each.reason, each.kind, ", ".join(each.holds)]


def _scores(key: Key, results: Results) -> Iterator[list[str]]:
    """A column for each part, in the exam's order. A missing student has no row."""
    labels = sorted(exam_labels(key.sheets[0].problems), key=label_order)
    yield [*HEADINGS["scores.csv"], *(f"points {label}" for label in labels), "status"]
    for script in results.scripts:
        own = [mark.label for mark in script.marks]
        if key.exam.shuffle:
            own = exam_labels(script.variants(key.sheets))
        marks = zip(own, script.marks, strict=True)
        earned = {label: points(m.points) for label, m in marks if m.label not in script.dropped}
        code = "" if script.sheet is None else key.entries[script.sheet].code
        totals = [code, points(script.score), points(script.max)]
        yield [
            script.person.id,
            script.person.name,
            *totals,
            *(earned.get(k, "") for k in labels),
            "held" if script.held else "ready",
        ]
