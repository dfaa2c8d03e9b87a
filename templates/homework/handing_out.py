"""Each student's worksheet, answer file and data: as a zip for Moodle, or as a table for email."""

from collections.abc import Iterator
from itertools import cycle

from grader.students.assignment import read_assignment
from grader.students.return_addresses import listed_participants
from templates.data_files import data_folder
from templates.formats import PAPER
from templates.homework.mail_merge import Files, left_out_note, write_mail_merge
from templates.homework.moodle import maximum_notes, moodle_folder
from templates.homework.uploads import upload_notes, write_uploads
from templates.job import Job, Written

_MOODLE_STEPS = (
    "In the assignment whose worksheet is the roster, open View all submissions, choose Upload "
    "multiple feedback files in a zip, and confirm. Students see their files at once, under "
    "Feedback.",
    "If Moodle says 'No changes', the roster was another assignment's worksheet. Run `generate` "
    "on this folder again, with the right one as --roster.",
)
_MAIL_STEP = "To email the sheets, give this table to a mail merge. Its paths start at {}."


def hand_out(job: Job, megabytes: float) -> dict[str, Written]:
    """Whichever the roster allows: Moodle's participant numbers, or else email addresses."""
    students = job.key.students
    if numbers := listed_participants(students):
        return {"moodle-sheets": _for_moodle(job, numbers, megabytes)}
    if any(student.email for student in students):
        path = job.folder.instructor / "mail-merge.csv"
        write_mail_merge(path, job.folder.root, list(_own_files(job)))
        notes = left_out_note(path.name, [s.id for s in students if not s.email], "email address")
        return {"mail-merge": Written((path,), (_MAIL_STEP.format(job.folder.root),), (*notes,))}
    return {}


def _for_moodle(job: Job, numbers: dict[str, str], megabytes: float) -> Written:
    path = job.folder.instructor / "moodle-sheets.zip"
    parcels = (
        {f"{moodle_folder(student, numbers[student.id])}/{file.name}": file for file in files}
        for student, files in _own_files(job)
        if student.id in numbers
    )
    paths = write_uploads(path, parcels, megabytes)
    unknown = [student.id for student in job.key.students if student.id not in numbers]
    notes = (
        *upload_notes(paths, megabytes),
        *left_out_note(path.name, unknown, "participant number of their own"),
        *maximum_notes(read_assignment(job.folder), job.key.sheets[0].points),
    )
    return Written(tuple(paths), _MOODLE_STEPS, notes)


def _own_files(job: Job) -> Iterator[Files]:
    """A student's latest sheet, or the lettered versions in turn."""
    key = job.key
    if key.exam.versions:
        entries = dict(zip((each.id for each in key.students), cycle(key.entries), strict=False))
    else:
        entries = {entry.student.id: entry for entry in key.entries}
    for student in key.students:
        stem = entries[student.id].file
        paths = (job.folder.students / f"{stem}.{suffix}" for suffix in (*PAPER, "txt"))
        data = sorted(data_folder(job.folder.students, stem).glob("*.csv"))
        yield student, [path for path in (*paths, *data) if path.is_file()]
