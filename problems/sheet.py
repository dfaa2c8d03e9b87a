"""A drawn sheet: plain data, complete in itself, and stored in the key exactly as it stands here.

Text is Markdown with `$…$` and `$$…$$` LaTeX. `![alt](figure:NAME)` shows one of the variant's
figures. A field added later needs a default, so that stored keys still open.
"""

from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from hashlib import sha256
from typing import Literal, assert_never

from msgspec import Struct

from problems.stored_values import StoredValue

TableName = Literal["Phi", "phi", "a", "t", "chisq", "F"]
SeriesKind = Literal["curve", "bars", "points", "histogram", "box"]
Bound = Literal["lower", "upper"]
SolveOptions = dict[str, list[str] | str | int]


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow-through"
    IMPRECISE = "imprecise"
    PARTIAL = "partial"  # some of several right choices
    MISTAKE = "mistake"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    PENDING = "pending"  # a written answer that no person has marked yet


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable value that msgspec reads and writes."""


class Versioned(Record, frozen=True):
    """A stored file's version. It is read first, since a newer version may change all the rest."""

    version: int


class Band(Record, frozen=True):
    """One row of a marking table: a closed range, what it earns, and what to tell the student."""

    low: Decimal
    high: Decimal
    verdict: Verdict
    credit: float  # share of the part's points
    feedback: str = ""
    mistake: str | None = None
    value: float | None = None  # the mistake's own value


class Choice(Record, frozen=True):
    letter: str
    text: str
    right: bool = False
    feedback: str = ""
    mistake: str | None = None
    value: float | None = None  # where the choice is a number
    formula: str | None = None  # where it is a formula
    follow: str | None = None  # the condition for it to be right, in terms of earlier parts


class BasePart(Record, frozen=True, kw_only=True, tag_field="kind"):
    name: str  # as in the problem file; later parts' formulas use it
    label: str  # "1a"
    ask: str  # never mentions another part, so it can stand alone
    points: float
    hint: str = ""
    room: int = 2  # lines to work in, on paper

    @property
    def letter(self) -> str:
        return self.label[-1]

    @property
    def kind(self) -> str:
        """The kind of part: "number", "choice", "formula", "text" or "rubric"."""
        return str(self.__struct_config__.tag)


class NumberPart(BasePart, frozen=True, kw_only=True, tag="number"):
    answer: float
    places: int
    # The right range, then the named mistakes, then the imprecise range, which surrounds the right
    # one. The first row that holds an answer counts.
    table: tuple[Band, ...]
    exact: str | None = None
    quantity: str | None = None
    integer: bool = False
    probability: bool = False
    # What a follow-through result must respect to be possible.
    least: float | None = None
    most: float | None = None
    # Formulas for this part whose only names are earlier parts: the routes of follow-through.
    follow: tuple[str, ...] = ()
    leeway: float = 0  # how far rounding their constants can move those formulas
    effect: float | None = None  # the size that a near miss is measured against
    figures: int = 0  # significant figures to carry, where the working has roots or logarithms
    bound: Bound | None = None  # where it asks for a limit, so that `n ≥ 50` may answer it

    @property
    def accept(self) -> Band:
        return self.table[0]

    @property
    def mistakes(self) -> tuple[Band, ...]:
        return tuple(band for band in self.table if band.mistake is not None)


class ChoicePart(BasePart, frozen=True, kw_only=True, tag="choice"):
    choices: tuple[Choice, ...]
    several: bool = False
    quantity: str | None = None

    @property
    def answer(self) -> str:
        return "".join(choice.letter for choice in self.choices if choice.right)

    def weight(self, choice: Choice) -> float:
        """What ticking one of several choices adds. The weights sum to 0; a total stops at 0."""
        alike = sum(other.right == choice.right for other in self.choices)
        return (1 if choice.right else -1) / alike


class Symbol(Record, frozen=True):
    """A letter in a formula answer, and the open interval on which answers must agree."""

    name: str
    low: float | None = None
    high: float | None = None
    integer: bool = False  # then the bounds are inclusive


class WrongFormula(Record, frozen=True):
    formula: str
    mistake: str
    feedback: str
    credit: float | None = None  # its own share of the part's points, in place of the exam's


class FormulaPart(BasePart, frozen=True, kw_only=True, tag="formula"):
    answer: str
    symbols: tuple[Symbol, ...]
    mistakes: tuple[WrongFormula, ...]
    choices: tuple[Choice, ...]
    follow: tuple[str, ...] = ()  # as for a number, with its symbols left in
    typeset: str = ""  # the answer as Markdown, where a rekey has left no choice right

    @property
    def shown(self) -> str:
        """The answer as Markdown."""
        return self.typeset or next(choice.text for choice in self.choices if choice.right)

    def as_choice(self) -> ChoicePart:
        return _as_choice(self)


class WrongText(Record, frozen=True):
    text: str
    mistake: str | None = None
    feedback: str = ""
    credit: float | None = None  # as for a wrong formula


class TextPart(BasePart, frozen=True, kw_only=True, tag="text"):
    """A word or a short phrase. Its spellings are plain text, and its choices Markdown."""

    accepted: tuple[str, ...]
    wrong: tuple[WrongText, ...]
    choices: tuple[Choice, ...]

    @property
    def answer(self) -> str:
        return self.accepted[0]

    @property
    def shown(self) -> str:
        """The answer as Markdown."""
        return next((choice.text for choice in self.choices if choice.right), self.answer)

    def as_choice(self) -> ChoicePart:
        return _as_choice(self)


def _as_choice(part: FormulaPart | TextPart) -> ChoicePart:
    return ChoicePart(
        name=part.name,
        label=part.label,
        ask=part.ask,
        points=part.points,
        hint=part.hint,
        choices=part.choices,
    )


class RubricItem(Record, frozen=True):
    points: float
    text: str  # what an answer must do to earn them


class RubricPart(BasePart, frozen=True, kw_only=True, tag="rubric"):
    """A written part, marked by a person. A worksheet shows neither of these fields."""

    rubric: tuple[RubricItem, ...]  # their points add up to the part's
    answer: str = ""  # the model answer; where it is empty, the variant's solution serves
    earlier_sizes: tuple[int, ...] = ()  # how many items it had before each rekey that added some


AskedPart = NumberPart | ChoicePart
Part = AskedPart | FormulaPart | TextPart | RubricPart


class Series(Record, frozen=True):
    """Pairs of x and y, but for two kinds.

    A histogram's x are the breaks round its counts. A box has one x, and its y are the lower
    whisker, the three quartiles, the upper whisker, and then the outliers.
    """

    kind: SeriesKind
    x: tuple[float, ...]
    y: tuple[float, ...]
    label: str = ""
    error: tuple[float, ...] = ()  # how far each point's error bar reaches to either side


class VerticalRule(Record, frozen=True):
    x: float
    label: str


class Figure(Record, frozen=True):
    """A plot as data. Its labels are plain Unicode, not Markdown."""

    name: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    rules: tuple[VerticalRule, ...] = ()
    log_x: bool = False
    grid: bool = False  # fine grid lines, for a curve that students read values from
    categories: tuple[str, ...] = ()  # in place of the numbers 1, 2, … on the x axis

    @property
    def description(self) -> str:
        """The figure's alternative text, where its author gave none."""
        return f"{self.y_label} against {self.x_label}"


class DataFile(Record, frozen=True):
    """A student's own CSV file, which the question names."""

    name: str  # safe as a file name, and different for different contents
    text: str


def data_file_name(stem: str, content: bytes) -> str:
    """A CSV file's name, with a checksum so that it is not taken for a classmate's."""
    return f"{stem}-{sha256(content).hexdigest()[:6]}.csv"


class Variant(Record, frozen=True):
    """One problem with one student's numbers."""

    problem: str
    title: str
    topic: str
    slot: int  # its index among the exam's problems, which a shuffled sheet does not follow
    number: int  # its number on the sheet
    numbers: str  # the variant's identity: two variants of a problem are the same if it is
    stem: str
    parts: tuple[Part, ...]
    solution: str  # covers every part
    model: SolveOptions | None = None
    tables: tuple[TableName, ...] = ()
    figures: tuple[Figure, ...] = ()
    given: tuple[float, ...] = ()  # the numbers that the question shows
    drawn: dict[str, StoredValue] | None = None  # what `rekey` needs; None in a version 1 key
    files: tuple[DataFile, ...] = ()

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 9)

    @property
    def asked(self) -> tuple[AskedPart, ...]:
        """The parts that an LMS or the practice page marks: formulas and text become choices."""
        asked: list[AskedPart] = []
        for part in self.parts:
            match part:
                case NumberPart() | ChoicePart():
                    asked.append(part)
                case FormulaPart() | TextPart():
                    asked.append(part.as_choice())
                case RubricPart():
                    pass
                case _:
                    assert_never(part)
        return tuple(asked)

    def figure(self, name: str) -> Figure:
        return next(figure for figure in self.figures if figure.name == name)


class Student(Record, frozen=True):
    id: str
    name: str = ""
    email: str = ""
    # The roster's other identifying columns, by canonical heading. Gradebook imports need them.
    details: dict[str, str] = {}


class Entry(Record, frozen=True):
    """A sheet's student, code and file name, which can be read without decoding its problems."""

    student: Student
    code: str
    file: str  # a safe file name without extension, unique in the exam whatever the letter case


class Sheet(Entry, frozen=True):
    problems: tuple[Variant, ...]

    @property
    def points(self) -> float:
        return sum(variant.points for variant in self.problems)

    @property
    def tables(self) -> tuple[TableName, ...]:
        return tuple(sorted({name for variant in self.problems for name in variant.tables}))

    def parts(self) -> Iterator[Part]:
        for variant in self.problems:
            yield from variant.parts
