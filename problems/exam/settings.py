"""An exam: everything but the seed and the roster that decides what is drawn and printed."""

from typing import Annotated, Literal

from msgspec import Meta

from problems.sheet import Record, Verdict

MAX_STUDENTS = 20_000
MAX_PROBLEMS = 60
MAX_VERSIONS = 26
DEFAULT_TITLE = "The winner’s curse"

Share = Annotated[float, Meta(ge=0, le=1)]
Style = Literal["number", "choice"]


class Credits(Record, frozen=True, omit_defaults=False, rename="kebab", forbid_unknown_fields=True):
    """The share of a part's points that each verdict earns."""

    correct: Share = 1.0
    follow_through: Share = 1.0
    imprecise: Share = 0.5
    mistake: Share = 0.0
    wrong: Share = 0.0
    blank: Share = 0.0
    unreadable: Share = 0.0

    def of(self, verdict: Verdict) -> float:
        """The credit for any verdict but `partial`, whose share depends on the ticks."""
        if verdict is Verdict.PENDING:
            return 0.0
        credit: float = getattr(self, verdict.name.lower())
        return credit


class Layout(Record, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """How sheets look on paper. It changes no question and no mark."""

    paper: Literal["a4", "letter"] = "a4"
    compact: bool = False
    large_print: bool = False
    copier: bool = False
    answer_grid: bool = False
    marking_key: bool = False


class Slot(Record, frozen=True):
    """One of an exam's problems. The source is kept so that newcomers get the same problem."""

    name: str
    source: str
    points: float | None = None  # the whole problem's, shared among its parts by their weights
    path: str = ""  # of an instructor's file, for messages; a key leaves it out
    # Whether the exam asks for a built-in problem's written parts. None for an instructor's own
    # file, whose written parts always appear.
    written: bool | None = None


class Exam(Record, frozen=True):
    slots: tuple[Slot, ...]
    title: str
    course: str = ""  # plain text, like the title and the date
    date: str = ""
    instructions: str = ""  # Markdown
    style: Style = "number"
    shuffle: bool = False
    versions: bool = False  # sheets are lettered versions ("A", "B", …) shared by many students
    credits: Credits = Credits()
    layout: Layout = Layout()
