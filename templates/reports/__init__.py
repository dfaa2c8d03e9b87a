"""A feedback page for each student, and one report on the class."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from grader.analysis import analyse
from grader.lookalikes import lookalikes
from grader.marks import Mark
from grader.results import Results, Script
from problems.exam import Exam
from problems.key import Key
from problems.sheet import Part, Sheet, Variant, Verdict
from problems.storage import write_file
from templates import wording
from templates.markup.page import is_our_page, render_page
from templates.workers import chunks, ordered_map

_PAGES_PER_TASK = 100


def write_reports(
    key: Key, results: Results, out_dir: Path, *, overrides: Path | None = None, workers: int = 1
) -> None:
    """Write `feedback/<script.file>.html` for each script, and `report.html`."""
    folder = out_dir / "feedback"
    _remove_stale(folder, results.scripts)
    # A page's template is given no seed and no other student, so it cannot show them.
    write = partial(_write_feedback, key.exam, key.sheets, folder, overrides)
    for _ in ordered_map(write, chunks(results.scripts, _PAGES_PER_TASK), workers):
        pass
    report = render_page(
        "reports/report.html",
        overrides,
        exam=key.exam,
        entries=key.entries,
        results=results,
        analysis=analyse(key.sheets, results.scripts),
        lookalikes=lookalikes(key.sheets, results.scripts),
        wording=wording,
    )
    write_file(out_dir / "report.html", report)


def _remove_stale(folder: Path, scripts: Iterable[Script]) -> None:
    current = {script.file for script in scripts}
    for page in folder.glob("*.html"):
        if page.stem not in current and is_our_page(page):
            page.unlink()


def _write_feedback(
    exam: Exam,
    sheets: Sequence[Sheet],
    folder: Path,
    overrides: Path | None,
    scripts: Iterable[Script],
) -> None:
    for script in scripts:
        page = render_page(
            "reports/feedback.html",
            overrides,
            exam=exam,
            script=script,
            problems=list(_problems(script, sheets)),
            wording=wording,
        )
        write_file(folder / f"{script.file}.html", page)


def _problems(
    script: Script, sheets: Sequence[Sheet]
) -> Iterator[tuple[Variant, list[tuple[Part, Mark, str]]]]:
    marks = iter(script.marks)
    for variant in script.variants(sheets):
        pairs = zip(variant.parts, marks, strict=False)
        yield variant, [(part, mark, _tone(script, part, mark)) for part, mark in pairs]


def _tone(script: Script, part: Part, mark: Mark) -> str:
    """By the points rather than the verdict, since the instructor may have set them."""
    if part.label in script.dropped:
        return "none"
    if mark.points > 0 or mark.verdict == Verdict.CORRECT:
        return "right" if mark.points >= part.points - 1e-6 else "partly"
    return "none" if mark.verdict in (Verdict.BLANK, Verdict.UNREADABLE) else "wrong"
