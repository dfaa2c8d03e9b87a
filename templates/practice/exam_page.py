"""The page for an exam: its problems with other numbers, and the lessons that lead up to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from problems.course import Course, arrange, lessons
from problems.errors import UserError
from problems.exam.key import Key
from problems.exam.settings import Slot
from problems.lesson import Lesson
from templates.job import Job
from templates.practice.build import Page, build, marked_points
from templates.practice.decks import fingerprint, own_seed, publish_decks
from templates.practice.version_1 import earlier_page


def exam_page(job: Job, *, scorm: bool) -> tuple[str, tuple[str, ...]]:
    """The HTML, and a note on each problem that had to be left out."""
    exam, seed = job.key.exam, own_seed(job.key.seed)
    decks = publish_decks(job.key, job.folder)
    kept = [deck for deck in decks if deck.variants]
    if not kept:
        raise UserError(
            f"{job.folder.root}: the exam uses every variant of its problems, so a practice page "
            "would give its answers away. Make the page from an exam with fewer students."
        )
    notes = tuple(
        f"'{deck.slot.name}' is left out: the exam uses every variant of it."
        for deck in decks
        if not deck.variants
    )
    slots = [deck.slot for deck in kept]
    page = Page(
        exam,
        kept,
        _course(slots, job.folder.instructor / "lessons"),
        id=fingerprint(seed, scorm, exam.title, exam.course),
        earlier=[earlier_page(exam, slots, seed, scorm)],
        shape=list(_shape(job.key, slots)),
        scorm=scorm,
        overrides=job.folder.templates,
    )
    return build(page), notes


def _course(slots: Sequence[Slot], own: Path) -> Course:
    """The instructor's own lessons, and ours as far as the last that has one of the problems."""

    def is_own(lesson: Lesson) -> bool:
        return Path(lesson.location.file).parent == own

    course = arrange(slots, lessons([own] if own.is_dir() else []), all_count=True)
    needed = [at for at, u in enumerate(course.units) if u.problems and not is_own(u.lesson)]
    last = max(needed, default=-1)
    units = [unit for at, unit in enumerate(course.units) if at <= last or is_own(unit.lesson)]
    return replace(course, units=tuple(units))


def _shape(key: Key, slots: Sequence[Slot]) -> Iterator[tuple[Slot, float]]:
    """The exam's problems in its order, each as the page's problem with the exam's points."""
    on_page = {slot.source: slot for slot in slots}
    for variant in sorted(key.sheets[0].problems, key=lambda each: each.slot):
        if slot := on_page.get(key.exam.slots[variant.slot].source):
            yield slot, marked_points(variant)
