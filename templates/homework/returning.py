"""Feedback and grades in the form that each LMS takes in bulk. Held students get nothing."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.answers.submission import first_few
from grader.files.text import OWN_TEXT
from grader.results import Results, Script
from grader.students.assignment import read_assignment
from grader.students.return_addresses import listed_participants, own_senders, participants
from problems.exam.key import Key
from problems.runtime.storage import ExamFolder, remove_file, write_file
from templates import wording
from templates.environment import render
from templates.homework.mail_merge import left_out_note, write_mail_merge
from templates.homework.moodle import maximum_notes, moodle_folder, worksheet
from templates.homework.uploads import StudentFiles, upload_notes, write_uploads
from templates.markup.plain import PLAIN

# What to do with each file.
RETURNS = {
    "moodle-feedback.zip": "in the assignment, Upload multiple feedback files in a zip",
    "moodle-worksheet.csv": "in the assignment, Upload grading worksheet",
    "canvas-feedback.zip": "on the assignment's page, Re-Upload Submissions",
    "brightspace-feedback.zip": "in the assignment's submissions, Add Feedback Files; then publish",
    "mail-merge.csv": "each student's address and feedback page, for a mail merge",
}
_CANVAS_UPLOAD = re.compile(r".*_\d+_\d+_")  # with an attachment's ID, which typed text lacks


def write_returns(
    key: Key, results: Results, folder: ExamFolder, out: Path, megabytes: float
) -> tuple[dict[str, str], list[str]]:
    """Write the files for each LMS, from feedback pages that exist already.

    Returns what to do with each file, by its name, and notes for the summary.
    """
    writer = _Writer(key, results, folder, out, megabytes)
    writer.moodle()
    writer.canvas()
    writer.brightspace()
    writer.mail_merge()
    return {name: use for name, use in RETURNS.items() if name in writer.written}, writer.notes


@dataclass
class _Writer:
    """A method for each LMS. It also removes an earlier run's file that no longer applies."""

    key: Key
    results: Results
    folder: ExamFolder
    out: Path
    megabytes: float
    written: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def moodle(self) -> None:
        found = participants(self.key.students, self.results.scripts)
        numbers, ready = found.numbers, self.results.ready
        is_used = bool(numbers or listed_participants(self.key.students))

        def files_of(script: Script) -> StudentFiles:
            folder = moodle_folder(script.student, numbers[script.student.id])
            return {f"{folder}/feedback.html": self._page(script)}

        self._zip("moodle-feedback.zip", numbers, files_of, "participant number", is_used)
        path = self.out / "moodle-worksheet.csv"
        if not is_used:
            remove_file(path)
            return
        assignment = read_assignment(self.folder)
        write_file(path, worksheet(assignment, ready, numbers))
        if numbers and ready:
            self.written.add(path.name)
            self.notes += maximum_notes(assignment, max(script.max for script in ready))
        if numbers and found.differing:
            self.notes.append(
                f"{first_few(sorted(found.differing))} handed in under another Moodle assignment's "
                "participant number. Their feedback and grade go to the roster's assignment."
            )

    def canvas(self) -> None:
        """Canvas gives a returned file the name of the student's own, so it is plain text."""
        senders = own_senders(self.key.students, self.results.scripts, "canvas")
        uploads = {who: each for who, each in senders.items() if _CANVAS_UPLOAD.match(each.prefix)}

        def files_of(script: Script) -> StudentFiles:
            return {f"{uploads[script.student.id].prefix}feedback.txt": self._text(script)}

        self._zip("canvas-feedback.zip", uploads, files_of, "file of their own in Canvas")

    def brightspace(self) -> None:
        senders = own_senders(self.key.students, self.results.scripts, "brightspace")

        def files_of(script: Script) -> StudentFiles:
            # As in the download: `USERID-FOLDERID - Name - date`, where the date may be left out.
            folder = senders[script.student.id].prefix.removesuffix(" - ")
            return {f"{folder}/feedback.html": self._page(script)}

        self._zip("brightspace-feedback.zip", senders, files_of, "submission in Brightspace")

    def mail_merge(self) -> None:
        path, ready = self.out / "mail-merge.csv", self.results.ready
        if listed_participants(self.key.students) or not any(s.student.email for s in ready):
            remove_file(path)
            return
        write_mail_merge(path, self.out, [(each.student, [self._page(each)]) for each in ready])
        self.written.add(path.name)

    def _zip(
        self,
        name: str,
        addresses: Mapping[str, object],
        files_of: Callable[[Script], StudentFiles],
        lacking: str,
        even_if_empty: bool = False,
    ) -> None:
        """Zip the files of each ready student whom the LMS can address."""
        ready = self.results.ready
        reached = [script for script in ready if script.student.id in addresses]
        paths = write_uploads(
            self.out / name, map(files_of, reached), self.megabytes, even_if_empty
        )
        if reached:
            self.written.add(name)
            self.notes += upload_notes(paths, self.megabytes)
            others = [each.student.id for each in ready if each.student.id not in addresses]
            self.notes += left_out_note(name, others, lacking)

    def _page(self, script: Script) -> Path:
        return self.out / "feedback" / f"{script.file}.html"

    def _text(self, script: Script) -> bytes:
        """The feedback as plain text. A byte-order mark tells a browser its encoding."""
        text = render(
            "homework/feedback.txt",
            self.folder.templates,
            exam=self.key.exam,
            script=script,
            variants=script.variants(self.key.sheets),
            marks={mark.label: mark for mark in script.marks},
            plain=PLAIN,
            wording=wording,
            last_line=OWN_TEXT,
        )
        return text.encode("utf-8-sig")
