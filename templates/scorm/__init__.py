"""The practice page as a SCORM 1.2 package, which reports its score to an LMS."""

from templates.archive import write_zip
from templates.environment import render
from templates.job import Job, Written
from templates.markup.parse import printable
from templates.practice.exam_page import exam_page
from templates.practice.fingerprint import fingerprint
from templates.practice.pools import page_seed

_MAX_TITLE = 200  # the schema's limit

_STEPS = (
    "Upload the zip as a SCORM package, with a maximum grade of 100. In Moodle, keep the grading "
    "method 'Highest grade'.",
    "Use it for practice credit, not for an exam: a page that marks itself holds its answers.",
)


def write(job: Job) -> Written:
    html, notes = exam_page(job, scorm=True)
    manifest = render(
        "scorm/imsmanifest.xml",
        job.folder.templates,
        identifier=fingerprint(page_seed(job.key.seed), job.key.exam.title),
        title=printable(job.key.exam.title)[:_MAX_TITLE],
    )
    path = job.file("scorm")
    write_zip(path, [("imsmanifest.xml", manifest), ("index.html", html)])
    return Written((path,), _STEPS, notes)
