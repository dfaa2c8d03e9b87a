"""What is found in an answer file, before anything is known about whose it is or what it earns."""

from grader.students.headings import Role
from grader.typed import is_blank
from problems.sheet import Record

Clue = tuple[Role, str]


class Submission(Record, frozen=True):
    """One student's answers: a text file, a row of a table, or an attempt at a quiz."""

    clues: tuple[Clue, ...]  # to whose it is
    answers: dict[str, str]  # by label, in the file's order, with the blank ones
    place: str = ""  # its row or line, where a file can hold several
    doubts: dict[str, str] = {}  # by label: why that answer cannot be taken as it stands
    # Of a table's row: the cell after the last answer, and whether it has too many cells.
    spill: str | None = None
    overlong: bool = False
    quiz: tuple[str, ...] = ()  # the variant codes that an LMS drew; labels then start with them
    run: int = 0  # which run of `grade` first saw it

    @property
    def given(self) -> dict[str, str]:
        return {label: typed for label, typed in self.answers.items() if not is_blank(typed)}


class Remark(Record, frozen=True):
    """Something in a file that was not read."""

    text: str
    minor: bool = False  # it can matter only where some part has no answer


Finding = Submission | Remark


class Source(Record, frozen=True):
    """What one file gave."""

    name: str
    submissions: tuple[Submission, ...] = ()
    remarks: tuple[Remark, ...] = ()
    earlier: tuple[Submission, ...] = ()  # from students whom the file has since lost


def quoted(text: str) -> str:
    """Somebody's text, short enough for a message."""
    line = " ".join(text[:200].split())
    return f"'{line}'" if len(line) <= 50 else f"'{line[:49]}…'"


def sample(items: list[str]) -> str:
    more = f" and {len(items) - 5:,} more" if len(items) > 5 else ""
    return ", ".join(items[:5]) + more
