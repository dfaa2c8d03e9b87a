"""The records read from an answer file, before they are matched to students and marked."""

from typing import Literal

from grader.scans.records import ScannedPage
from grader.students.headings import Role
from grader.typed import is_blank
from problems.sheet import Record

Clue = tuple[Role, str]
System = Literal["moodle", "canvas", "blackboard", "brightspace", "form"]


class Sender(Record, frozen=True):
    """Who sent a submission, according to the system that received it."""

    system: System
    id: str  # a participant number, a user ID, a username or a signed-in email
    name: str = ""
    prefix: str = ""  # the LMS's part of the file's or folder's name, which returned files need


class Submission(Record, frozen=True):
    """One student's answers: a text file, a row of a table, or an attempt at a quiz.

    The ledger stores it and hashes it, so a new field needs a default.
    """

    clues: tuple[Clue, ...]  # its claims to be a student's: IDs, names and sheet codes
    answers: dict[str, str]  # by label, in the file's order, with the blank ones
    place: str = ""  # its row or line, where a file can hold several
    doubts: dict[str, str] = {}  # by label: why that answer cannot be taken as it stands
    # For a table's row: the cell after the last answer, and whether the row has too many cells.
    spill: str | None = None
    overlong: bool = False
    quiz: tuple[str, ...] = ()  # the variant codes that an LMS drew; labels then start with them
    sender: Sender | None = None
    timestamp: str = ""  # as the LMS or the form wrote it
    lms_grade: tuple[float, float] | None = None  # a quiz attempt's grade in the LMS, and its max
    page: ScannedPage | None = None  # where it is one page of a scan
    unsealed: bool = False  # it has columns of points, and nothing shows that a marker gave them

    @property
    def given(self) -> dict[str, str]:
        """The answers that are not blank."""
        return {label: typed for label, typed in self.answers.items() if not is_blank(typed)}


class Remark(Record, frozen=True):
    """Something in a file that was not read."""

    text: str
    minor: bool = False  # it cannot have cost a mark, unless `may_be_a_part`
    may_be_a_part: bool = False  # an unread column, which matters if some part has none


Finding = Submission | Remark


class Source(Record, frozen=True):
    """The submissions and remarks of one file."""

    name: str
    submissions: tuple[Submission, ...] = ()
    remarks: tuple[Remark, ...] = ()
    content: str = ""  # a hash of its bytes; empty for a scan, or a file that could not be read


def quoted(text: str) -> str:
    """Somebody's text, short enough for a message."""
    line = " ".join(text[:200].split())
    return f"'{line}'" if len(line) <= 50 else f"'{line[:49]}…'"


def first_few(items: list[str]) -> str:
    """The first five items, and how many more there are, for a message."""
    more = f" and {len(items) - 5:,} more" if len(items) > 5 else ""
    return ", ".join(items[:5]) + more
