"""One HTML file that asks, marks and simulates, with no server and no network."""

from collections.abc import Sequence

from problems.exam.settings import DEFAULT_TITLE, Exam, Slot
from problems.runtime.storage import write_file
from templates.job import Job, Written
from templates.practice.build import build, exam_page
from templates.practice.decks import draw_decks

_STEP = "Give this file to students, or put it on a course page. It has none of the exam's numbers."


def write(job: Job) -> Written:
    html, notes = exam_page(job, scorm=False)
    path = job.file("practice.html")
    write_file(path, html)
    return Written((path,), (_STEP,), notes)


def page(slots: Sequence[Slot], seed: str) -> str:
    """A page with no exam behind it. Progress on the same problems carries over between seeds."""
    exam = Exam(tuple(slots), title=DEFAULT_TITLE)
    return build(exam, draw_decks(exam, seed, avoid={}))
