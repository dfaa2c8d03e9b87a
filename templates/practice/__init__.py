"""The practice page: one HTML file that teaches, asks, marks and simulates, with no network.

js/main.js lists the folders of its script.
"""

from collections.abc import Sequence
from functools import partial

from problems.course import arrange
from problems.exam.settings import DEFAULT_TITLE, Exam, Slot
from problems.lesson import Lesson
from problems.runtime.storage import write_file
from problems.runtime.workers import ordered_map
from templates.job import Job, Written
from templates.practice import version_1
from templates.practice.build import Page, build
from templates.practice.exam_page import exam_page
from templates.practice.packing import PackedProblem, pack_problem
from templates.practice.pools import distinct_problems, draw_pool

_STEP = "Give this file to students, or put it on a course page. It has none of the exam's numbers."


def write(job: Job) -> Written:
    html, notes = exam_page(job, scorm=False)
    path = job.file("practice")
    write_file(path, html)
    return Written((path,), (_STEP,), notes)


def page(
    slots: Sequence[Slot],
    seed: str,
    lessons: Sequence[Lesson] = (),
    replacing: str = "",
    workers: int = 1,
) -> str:
    """The page of `practice --web`, which has no exam. All such pages share their progress.

    `replacing` is the HTML of the page that was there before.
    """
    slots = distinct_problems(slots)
    exam = Exam(tuple(slots), title=DEFAULT_TITLE)
    problems = list(ordered_map(partial(_draw_and_pack, seed), slots, workers))
    earlier = [*version_1.bank_pages(), *version_1.pages_known_to(replacing, slots)]
    if all(slot.path for slot in slots):
        earlier.append(version_1.page_of(exam, slots, "", scorm=False))
    return build(Page(exam, problems, arrange(slots, lessons), "web", [*dict.fromkeys(earlier)]))


def _draw_and_pack(seed: str, slot: Slot) -> PackedProblem:
    return pack_problem(draw_pool(Exam((slot,), title=DEFAULT_TITLE), slot, seed))
