"""Mending the key of an exam that students have already been given."""

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from shutil import copyfileobj, copymode
from tempfile import TemporaryDirectory

from msgspec import structs

from grader.ledger.store import read_ledger, write_ledger
from grader.results import Change, Results, Script
from grader.review.doubts.records import Kind
from problems.catalogue import slot_for
from problems.errors import UserError
from problems.exam.key import Key, check_exam, read_key, write_key
from problems.exam.settings import Exam
from problems.problem import load
from problems.rekeying.exam import PartChange, Rekeyer, mended_exam
from problems.runtime.storage import ExamFolder, replacing
from problems.runtime.workers import Workers
from problems.sheet import Sheet
from riskdrill import exporting
from riskdrill.exporting import PathLike, Progress
from riskdrill.grading import regrade
from templates.formats import PAPER, QUIZ_FILES
from templates.job import Job, Written
from templates.markup.proofreading import refuse_unshowable


@dataclass(frozen=True)
class Rekeyed:
    """What a rekey did."""

    key: Key
    old_key: Path | None  # where the key as it was is kept; None if the files changed nothing
    parts: tuple[PartChange, ...]
    marks: tuple[Change, ...]
    written: dict[str, Written]  # the solutions, by format
    stale: tuple[Path, ...]  # what still holds the old answers
    notes: tuple[str, ...]


def rekey(
    folder: PathLike,
    problems: PathLike | Sequence[PathLike],
    *,
    workers: int = 1,
    progress: Progress = exporting.no_progress,
) -> Rekeyed:
    """Work the answers out again from mended problem files and the values that were printed.

    The sheets, the hand-ins and the decisions stay as they are. A refused file changes nothing.
    """
    exam = ExamFolder(Path(folder))
    named = [problems] if isinstance(problems, str | os.PathLike) else problems
    files = [slot_for(str(problem)) for problem in named]
    if not files:
        raise UserError("Name the mended problem file, with --problem.")
    check_exam(exam)
    with exam.locked(), TemporaryDirectory(prefix=".rekey", dir=exam.instructor) as scratch:
        old = read_key(exam)
        mended, slots = mended_exam(old.exam, files)
        rekeyer, draft = Rekeyer(old.exam, mended, slots), Path(scratch, exam.key.name)
        sheets = _with_text_checked(map(rekeyer.sheet, old.sheets), mended, slots)
        new = write_key(draft, old.seed, mended, sheets, old.roster)
        stored = read_ledger(exam.ledger)
        with Workers(workers) as pool:
            before, ledger = regrade(exam, old, stored, pool)
            after, _ = regrade(exam, new, ledger, pool)
        to_tick = [doubt for doubt in after.review if doubt.kind is Kind.NEW_RUBRIC_ITEM]
        if to_tick and ledger != stored:  # ticks typed since the last run are for the old rubric
            write_ledger(exam.ledger, ledger)
        unchanged = new.exam == old.exam and all(map(operator.eq, new.sheets, old.sheets))
        old_key = None if unchanged else _install(draft, exam)
        key = read_key(exam)
        with exam.guarded(None) as set_aside:
            written = _rewrite_solutions(Job(key, exam, key.exam.layout, workers=workers), progress)
    parts, marks = tuple(rekeyer.changes()), tuple(_mark_changes(before, after))
    stale = _exports(exam) if old_key else ()
    notes = [*rekeyer.notes(), *set_aside]
    if to_tick:
        notes.append(
            f"Answers that were ticked before their rubric gained an item: {len(to_tick):,}. Their "
            "students are held until you look at them again, with `riskdrill mark`."
        )
    return Rekeyed(key, old_key, parts, marks, written, stale, tuple(notes))


def _mark_changes(before: Results, after: Results) -> Iterator[Change]:
    """The students whose marks differ between two keys."""
    old, new = ({each.student.id: each for each in side.answered} for side in (before, after))
    for student in old | new:
        was, now = _points(old.get(student)), _points(new.get(student))
        if labels := tuple(label for label in was | now if was.get(label) != now.get(label)):
            scores = (side[student].score if student in side else None for side in (old, new))
            yield Change(student, next(scores), next(scores), labels, "the new key")


def _points(script: Script | None) -> dict[str, float]:
    """The points of each part that counts, by label."""
    if script is None:
        return {}
    return {mark.label: mark.points for mark in script.marks if mark.label not in script.dropped}


def _with_text_checked(sheets: Iterator[Sheet], exam: Exam, slots: set[int]) -> Iterator[Sheet]:
    """The sheets, provided that every format can show their new text."""
    for sheet in sheets:
        for variant in sheet.problems:
            if variant.slot in slots:
                refuse_unshowable(variant, load(exam.slots[variant.slot]).location)
        yield sheet


def _install(new_key: Path, exam: ExamFolder) -> Path:
    """Keep the old key under a free name, which is returned, and put the new one in its place."""
    names = (exam.instructor / f"key.before-rekey-{number}.jsonl" for number in count(1))
    kept = next(path for path in names if not path.exists())
    for source, target in ((exam.key, kept), (new_key, exam.key)):
        with source.open("rb") as reading, replacing(target, durable=True) as writing:
            copymode(exam.key, writing.name)  # a private key has a private copy
            copyfileobj(reading, writing)
    return kept


def _rewrite_solutions(job: Job, progress: Progress) -> dict[str, Written]:
    """Write the solutions and marking keys again, in the formats in which the folder has them."""
    instructor, written = job.folder.instructor, dict[str, Written]()
    for form in PAPER:
        marking_key = any(instructor.glob(f"marking-key-*.{form}"))
        if marking_key or any(instructor.glob(f"solutions/*.{form}")):
            layout = structs.replace(job.layout, marking_key=marking_key, copier=False)
            solutions = replace(job, layout=layout, worksheets=False)
            written |= exporting.write_formats(solutions, [form], progress)
    return written


def _exports(exam: ExamFolder) -> tuple[Path, ...]:
    """The quizzes and results in the folder, which a new key makes stale."""
    paths = [*(exam.instructor / name for name in QUIZ_FILES.values()), exam.results]
    return tuple(path for path in paths if path.exists())
