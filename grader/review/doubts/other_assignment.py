"""The doubt that a roster and a download come from different Moodle assignments."""

from collections.abc import Iterator, Sequence

from grader.results import Script
from grader.review.doubts.records import Doubt, Kind
from grader.students.identifiers import participant_number
from grader.students.return_addresses import participants
from problems.sheet import Student


def assignment_doubts(students: Sequence[Student], scripts: Sequence[Script]) -> Iterator[Doubt]:
    """A doubt if participant numbers disagree. It holds nobody, but stops the Moodle files."""
    found = participants(students, scripts)
    if found.differing and not found.numbers:
        student = next(each for each in students if each.id in found.differing)
        yield Doubt(
            Kind.OTHER_ASSIGNMENT,
            "The download's participant numbers are not the roster's, so the two are from "
            f"different Moodle assignments: {student.id} is {found.differing[student.id]} in the "
            f"download and {participant_number(student)} in the roster. moodle-feedback.zip and "
            "moodle-worksheet.csv are left empty. Run `riskdrill generate` on this folder with the "
            "grading worksheet of the download's assignment as --roster, and grade again.",
        )
