"""What was read from a scanned page. These records are stored, and need no `scan` extra."""

from enum import StrEnum

from msgspec.structs import replace

from problems.sheet import Record

HANDWRITING = "(handwriting)"  # stands for an answer that only a person can read


class Flag(StrEnum):
    """Why a box's reading cannot be taken without a person."""

    NOT_FOUND = "not-found"  # its printed border is not where it should be
    FAINT = "faint"
    CROSSED_OUT = "crossed-out"
    OVERFLOWING = "overflowing"
    STACKED = "stacked"
    UNCLEAR_TICK = "unclear-tick"
    NOT_A_NUMBER = "not-a-number"  # a formula, a word or a written part
    WRITING_NEARBY = "writing-nearby"  # the answer may be outside the box
    BLACK_AND_WHITE = "black-and-white"  # the box looks empty, but such scans lose pencil
    UNCLEAR = "unclear"  # the reading is unlikely, or another would change a mark
    NEAR_MISS = "near-miss"
    FOLLOW_THROUGH = "follow-through"  # a later part may follow from a misreading of it
    SEVERAL_CHOICES = "several-choices"  # where several may be ticked, a cross may mean "not this"
    SCANS_DIFFER = "scans-differ"
    NO_BOX = "no-box"  # the page has no codes, or its template marks no box for the part


class PageStatus(StrEnum):
    READ = "read"
    BLANK = "blank"  # such as the back of a leaf
    NO_CODE = "no-code"
    OTHER_EXAM = "other-exam"
    MISALIGNED = "misaligned"  # it has a code, but does not look like the page that was printed


class Guess(Record, frozen=True):
    """One way to read a number."""

    text: str
    probability: float


class BoxReading(Record, frozen=True):
    """One part's answer on a page: a number, the ticked letters, or "" for none."""

    label: str
    text: str = ""
    confidence: float = 1.0  # the probability of the text
    others: tuple[Guess, ...] = ()  # the next likeliest readings
    flags: tuple[Flag, ...] = ()
    crowded: bool = False  # there is other writing close to the box, which may be the answer
    ink: bytes = b""  # a coarse bitmap of the writing, for comparing two scans of one page

    def flagged(self, flag: Flag) -> "BoxReading":
        return self if flag in self.flags else replace(self, flags=(*self.flags, flag))


class ScannedPage(Record, frozen=True):
    id: str  # a hash of its pixels, which also names its pictures
    status: PageStatus
    sheet: str = ""  # the sheet code
    layout: str = ""
    number: int = 0  # of the page in its sheet, from 1
    boxes: tuple[BoxReading, ...] = ()
    written_on: bool = False  # anywhere on the page
    parts: dict[str, int] = {}  # the page number of each of the sheet's parts, by label

    @property
    def is_identified(self) -> bool:
        """Whether it has the code of a page that this exam printed."""
        return self.status in (PageStatus.READ, PageStatus.MISALIGNED)
