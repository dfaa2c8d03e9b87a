"""One HTML file that teaches, asks, marks and simulates, with no server and no network."""

from collections.abc import Sequence

from problems.course import arrange
from problems.exam.settings import DEFAULT_TITLE, Exam, Slot
from problems.lesson import Lesson
from problems.runtime.storage import write_file
from templates.job import Job, Written
from templates.practice.build import Page, build
from templates.practice.decks import draw_decks
from templates.practice.exam_page import exam_page
from templates.practice.version_1 import bank_pages, earlier_page, pages_behind

_STEP = "Give this file to students, or put it on a course page. It has none of the exam's numbers."


def write(job: Job) -> Written:
    html, notes = exam_page(job, scorm=False)
    path = job.file("practice.html")
    write_file(path, html)
    return Written((path,), (_STEP,), notes)


def page(
    slots: Sequence[Slot], seed: str, lessons: Sequence[Lesson] = (), replacing: str = ""
) -> str:
    """A page with no exam behind it. All such pages share progress, problem by problem.

    `replacing` is the HTML of the page that was there before.
    """
    exam = Exam(tuple(slots), title=DEFAULT_TITLE)
    decks = draw_decks(exam, seed, avoid={})
    dealt = [deck.slot for deck in decks]
    earlier = [*bank_pages(), *pages_behind(replacing, dealt)]
    if all(slot.path for slot in dealt):
        earlier.append(earlier_page(exam, dealt, "", scorm=False))
    return build(Page(exam, decks, arrange(dealt, lessons), "web", [*dict.fromkeys(earlier)]))
