"""A doubt: something that a person must settle, with its evidence and the decisions that would."""

from enum import StrEnum

from grader.ledger.entries import digest
from grader.review.decisions.lines import line_of
from grader.review.decisions.records import Decision
from grader.students.filing import Filed, Identified
from problems.sheet import Record


class Kind(StrEnum):
    UNPLACED = "unplaced"  # nobody knows whose it is
    IDENTITY = "identity"  # it is marked as a student's, though a clue does not fit
    SENDER = "sender"  # who sent it is not who it says
    OTHER_EXAM = "other-exam"
    OTHER_ASSIGNMENT = "other-assignment"  # Moodle's participant numbers are not the roster's
    OTHER_SHEET = "other-sheet"
    OTHER_VERSION = "other-version"  # not the lettered version that the student was sent
    POINTS = "points"  # it looks like points, not answers
    PAPER_POINTS = "paper-points"  # points given on paper are over the maximum, or do not fit
    REASSIGNED = "reassigned"  # the same answers are also another student's
    UNORDERED = "unordered"  # different answers, and neither is known to be later
    RETURNED = "returned"  # earlier answers came back in a new file
    EMPTIED = "emptied"  # a corrected table no longer has an answer
    UNREADABLE = "unreadable"  # one answer
    PENDING = "pending"  # an answer that only a person can mark
    MISSING_PAGE = "missing-page"
    PAGE_TWICE = "page-twice"  # two scans of one page have different writing
    NO_RIGHT_CHOICE = "no-right-choice"  # after a rekey, every printed choice is wrong
    NEW_RUBRIC_ITEM = "new-rubric-item"  # a rekey added one after the answer was ticked
    UNREAD = "unread"  # a file, or part of one
    OUT_OF_STEP = "out-of-step"  # answers stand one part too early or too late
    BELOW_LMS = "below-lms"  # the regrade is lower than the LMS's own grade
    CONFLICT = "conflict"  # two decisions disagree
    LAPSED = "lapsed"  # a decision's work was replaced
    UNUSED = "unused"  # an `accept` decision fits no answer


# What `noted FILE` settles. The others need a decision about the work itself, or a release.
REMARKS = frozenset({Kind.UNPLACED, Kind.IDENTITY, Kind.UNREAD, Kind.OUT_OF_STEP})


class Option(Record, frozen=True):
    """A decision that would settle a doubt. Words in capitals are for the instructor to fill in."""

    purpose: str  # "To place it"
    line: str


class Doubt(Record, frozen=True):
    """One item of the review list. Its texts are plain, but for `code` in backticks."""

    kind: Kind
    evidence: str
    file: str = ""
    place: str = ""  # the row or line in the file
    student: str | None = None  # whom it is about
    label: str | None = None
    holds: tuple[str, ...] = ()  # the students whose score it could change
    options: tuple[Option, ...] = ()
    about: tuple[str, ...] = ()  # the work or answers in doubt; when they change, it is a new doubt
    run: int = 0  # that brought the hand-in
    pages: tuple[str, ...] = ()  # the IDs of the scanned pages that it is about

    @property
    def reason(self) -> str:
        """The evidence and the options, as one text."""
        options = (f" {each.purpose}: `{each.line}`." for each in self.options)
        where = f"{'Page' if self.pages else 'Row'} {self.place}: " if self.place else ""
        return where + self.evidence + "".join(options)

    def key(self, student: str) -> str:
        """The key that binds a `release` of that student to this doubt."""
        return digest(self.kind, student, self.label, sorted(self.about))


def option(purpose: str, *words: str) -> Option:
    return Option(purpose, line_of(*words))


def doubt_on(
    each: Identified,
    kind: Kind,
    evidence: str,
    *options: Option,
    student: str | None,
    holds: tuple[str, ...] | None = None,
    label: str | None = None,
    about: tuple[str, ...] | None = None,
) -> Doubt:
    """A doubt about a hand-in. Unless told otherwise, it holds its student."""
    if holds is None:
        holds = () if student is None else (student,)
    file, place = each.shown.file, each.shown.place if each.shown.is_current else ""
    about, run = about or (each.work,), each.hand_in.since
    pages = (page.id,) if (page := each.hand_in.submission.page) else ()
    return Doubt(kind, evidence, file, place, student, label, holds, options, about, run, pages)


def release(student: str) -> Option:
    return option("To post the score as it stands", "release", student)


def withdraw(filed: Filed, purpose: str = "To take it back") -> Option:
    return option(purpose, "withdraw", filed.shown.ref, filed.match.student.id)


def overrule(purpose: str, decision: Decision) -> Option:
    return Option(purpose, f"overrule {decision.text}")
