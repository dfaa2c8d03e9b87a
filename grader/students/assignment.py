"""What Moodle's grading worksheet says of its assignment, which returning the grades needs."""

import re
from collections.abc import Sequence

import msgspec

from grader.files.tables import Row
from problems.errors import UserError
from problems.runtime.storage import ExamFolder, write_file
from problems.sheet import Record

_FILE = "moodle-assignment.json"
_NUMBER = re.compile(r"\d+([.,]\d+)?")


class Assignment(Record, frozen=True):
    """The headings and maximum that a grading worksheet must have to be uploaded."""

    # Moodle matches an upload's headings in the language of the teacher, who downloaded these.
    identifier: str = "Identifier"
    grade: str = "Grade"
    modified: str = "Last modified (grade)"
    maximum: float | None = None  # None where it is graded on a scale, or not known


def assignment_of(heading: Sequence[str], identifier: int, rows: Sequence[Row]) -> Assignment:
    """Read a grading worksheet in any language, by the order and contents of its columns.

    The dates of the submission and of the grade have the last headings with brackets. Before
    them, the maximum is the last number that every row shares, and the grade is on its left.
    """
    dates = [column for column, text in enumerate(heading) if text.endswith((")", "）"))][-2:]
    for column in reversed(range(identifier + 2, min(dates, default=0))):
        cells = {row[column] for row in rows}
        if len(cells) == 1 and _NUMBER.fullmatch(cell := cells.pop()):
            maximum = float(cell.replace(",", "."))
            return Assignment(heading[identifier], heading[column - 1], heading[dates[-1]], maximum)
    return Assignment()


def write_assignment(folder: ExamFolder, assignment: Assignment) -> None:
    write_file(folder.instructor / _FILE, msgspec.json.encode(assignment), durable=True)


def read_assignment(folder: ExamFolder) -> Assignment:
    path = folder.instructor / _FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Assignment)
    except FileNotFoundError:
        return Assignment()
    except msgspec.MsgspecError as error:
        raise UserError(
            f"{path}: it is damaged ({error}). Run `riskdrill generate` on this folder again, with "
            "the grading worksheet as --roster."
        ) from error
