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
from templates.practice import version_1
from templates.practice.build import Page, build
from templates.practice.fingerprint import fingerprint
from templates.practice.packing import marked_points, pack_problem
from templates.practice.pools import page_seed, publish_pools


def exam_page(job: Job, *, scorm: bool) -> tuple[str, tuple[str, ...]]:
    """The HTML, and a note on each problem that had to be left out."""
    exam, seed = job.key.exam, page_seed(job.key.seed)
    pools = publish_pools(job.key, job.folder)
    kept = [pool for pool in pools if pool.variants]
    if not kept:
        raise UserError(
            f"{job.folder.root}: the exam uses every variant of its problems, so a practice page "
            "would give its answers away. Make the page from an exam with fewer students."
        )
    notes = tuple(
        f"'{pool.slot.name}' is left out: the exam uses every variant of it."
        for pool in pools
        if not pool.variants
    )
    slots = [pool.slot for pool in kept]
    page = Page(
        exam,
        [pack_problem(pool, job.folder.templates) for pool in kept],
        _course(slots, job.folder.instructor / "lessons"),
        id=fingerprint(seed, scorm, exam.title, exam.course),
        earlier=[version_1.page_of(exam, slots, seed, scorm)],
        mock_exam=list(_mock_exam(job.key, slots)),
        scorm=scorm,
        overrides=job.folder.templates,
    )
    return build(page), notes


def _course(slots: Sequence[Slot], own: Path) -> Course:
    """The instructor's lessons, and the built-in ones up to the last that the exam needs."""

    def is_own(lesson: Lesson) -> bool:
        return Path(lesson.location.file).parent == own

    course = arrange(slots, lessons([own] if own.is_dir() else []), all_count=True)
    numbered = list(enumerate(course.units))
    last = max((i for i, unit in numbered if unit.problems and not is_own(unit.lesson)), default=-1)
    units = [unit for i, unit in numbered if i <= last or is_own(unit.lesson)]
    return replace(course, units=tuple(units))


def _mock_exam(key: Key, slots: Sequence[Slot]) -> Iterator[tuple[Slot, float]]:
    """The page's problem for each of the exam's, in the exam's order and with its points."""
    on_page = {slot.source: slot for slot in slots}
    for variant in sorted(key.sheets[0].problems, key=lambda each: each.slot):
        if slot := on_page.get(key.exam.slots[variant.slot].source):
            yield slot, marked_points(variant)
