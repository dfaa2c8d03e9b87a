"""Each student's worksheet, answer file and data: as a zip for Moodle, or as a table for email."""

from collections.abc import Iterator
from pathlib import Path

from grader.students.assignment import read_assignment
from grader.students.return_addresses import listed_participants
from grader.students.versions import assigned_versions
from templates.data_files import data_folder
from templates.formats import PAPER
from templates.homework.mail_merge import Files, left_out_note, write_mail_merge
from templates.homework.moodle import maximum_notes, moodle_folder
from templates.homework.uploads import upload_notes, write_uploads
from templates.job import Job, Written
from templates.paper.pictures import attachments_by_code

_MOODLE_STEPS = (
    "In the assignment whose worksheet is the roster, open View all submissions, choose Upload "
    "multiple feedback files in a zip, and confirm. Students see their files at once, under "
    "Feedback.",
    "If Moodle says 'No changes', the roster was another assignment's worksheet. Run `generate` "
    "on this folder again, with the right one as --roster.",
)
_MAIL_STEP = "To email the sheets, give this table to a mail merge. Its paths start at {}."


def hand_out(job: Job, megabytes: float) -> dict[str, Written]:
    """Write Moodle's zip if the roster has participant numbers, or else a mail-merge table."""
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

    def name(file: Path) -> str:
        """A worksheet looks for its figures in their folder, and names its data files alone."""
        return (
            file.name if file.suffix == ".csv" else file.relative_to(job.folder.students).as_posix()
        )

    by_student = (
        {f"{moodle_folder(student, numbers[student.id])}/{name(file)}": file for file in files}
        for student, files in _own_files(job)
        if student.id in numbers
    )
    paths = write_uploads(path, by_student, megabytes)
    unknown = [student.id for student in job.key.students if student.id not in numbers]
    notes = (
        *upload_notes(paths, megabytes),
        *left_out_note(path.name, unknown, "participant number of their own"),
        *maximum_notes(read_assignment(job.folder), job.key.sheets[0].points),
    )
    return Written(tuple(paths), _MOODLE_STEPS, notes)


def _own_files(job: Job) -> Iterator[Files]:
    """The files of each student's latest sheet, or of the lettered version assigned to them."""
    key, folder = job.key, job.folder.students
    entries = {entry.student.id: entry for entry in key.entries}
    versions, figures = assigned_versions(key), attachments_by_code(folder)
    for student in key.students:
        entry = entries[versions.get(student.id, student.id)]
        sheets = (folder / f"{entry.file}.{suffix}" for suffix in (*PAPER, "txt"))
        data = sorted(data_folder(folder, entry.file).glob("*.csv"))
        paths = (*sheets, *data, *figures.get(entry.code, ()))
        yield student, [path for path in paths if path.is_file()]
