"""The kind of HTML that one LMS takes, and a question's pieces in that HTML.

question.j2 arranges the pieces.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple, assert_never

from msgspec.structs import replace

from problems.errors import UserError
from problems.formula.tables import printed_table
from problems.sheet import ChoicePart, DataFile, Figure, NumberPart, RubricPart, TableName
from templates import wording
from templates.environment import render
from templates.lms.pools import Question, QuizPart
from templates.markup.html import Html
from templates.markup.plot import WIDTH

# How a statistical table is shown. folded: behind a heading that opens it. bare: always open.
# typewritten: folded, and as preformatted text, which takes half the characters.
TableForm = Literal["folded", "bare", "typewritten"]


@dataclass(frozen=True)
class Dialect:
    html: Html
    address: Callable[[Figure], str]  # an image's `src`
    table_form: TableForm
    warning: str = ""  # tells students how the LMS misreads anything but a decimal number
    local_decimal_mark: bool = False  # whether the LMS reads numbers in each student's language
    cuts_at_less_than: bool = False  # whether its download of answers takes `a<b` for a tag
    file_address: Callable[[DataFile], str] | None = None  # None if the format has no files


class ShownPart(NamedTuple):
    letter: str
    points: str
    ask: str
    answer: str


@dataclass(frozen=True)
class Shown:
    """A question as an LMS shows it. Every string that this class returns is HTML."""

    question: Question
    dialect: Dialect

    @property
    def title(self) -> str:
        return self.dialect.html.text(self.question.variant.title)

    @cached_property
    def stem(self) -> str:
        """The problem's text, with a link to each data file."""
        variant, address = self.question.variant, self.dialect.file_address
        if not variant.files:
            return self.block(variant.stem)
        if address is None:
            raise UserError(
                f"Problem '{variant.problem}' gives each student a data file, which this format "
                "cannot carry. Export to moodle, moodle-backup, canvas, qti21 or qti30, or make "
                "an exam without that problem."
            )
        links = [(file.name, address(file)) for file in variant.files]
        return self.block(variant.stem) + render("lms/files.html", files=links).strip()

    @cached_property
    def solution(self) -> str:
        return self.block(self.question.variant.solution)

    @property
    def tables(self) -> str:
        return "".join([_table(name, self.dialect) for name in self.question.variant.tables])

    @cached_property
    def parts(self) -> list[ShownPart]:
        return [
            ShownPart(part.letter, wording.points(part.points), self._ask(part), self._answer(part))
            for part in self.question.parts
        ]

    @cached_property
    def marking_guide(self) -> str:
        """A written part's model answer and rubric."""
        if not (part := self.question.essay):
            return ""
        items = [(wording.points(item.points), self.inline(item.text)) for item in part.rubric]
        return render("lms/rubric.html", answer=self.block(part.answer), items=items)

    def block(self, text: str) -> str:
        return self.dialect.html.block(text, self._image)

    def inline(self, text: str) -> str:
        return self.dialect.html.inline(text, self._image)

    def _ask(self, part: QuizPart) -> str:
        """A part's question, followed by the form that its answer must take."""
        if self.question.alone and isinstance(part, NumberPart):
            # The student must also do the working of the parts before it.
            so_far = (each for each in self.question.variant.parts if each.letter <= part.letter)
            part = replace(
                part, figures=max(p.figures for p in so_far if isinstance(p, NumberPart))
            )
        gap = "\n\n" if "\n" in part.ask else " "
        return self.block(f"{part.ask}{gap}{wording.instruction(part)}")

    def _answer(self, part: QuizPart) -> str:
        """A part's right answer. Choices have no letters, since an LMS may use its own."""
        match part:
            case NumberPart():
                return wording.shown_number(part.answer, part)
            case ChoicePart():
                return "; ".join(self.inline(each.text) for each in part.choices if each.right)
            case RubricPart():  # a model answer would give away every student's variant
                return ""
            case _:
                assert_never(part)

    def _image(self, name: str, alt: str) -> str:
        src = self.dialect.address(self.question.variant.figure(name))
        return render("lms/figure.html", src=src, alt=alt, width=WIDTH).strip()


@cache
def _table(name: TableName, dialect: Dialect) -> str:
    table = printed_table(name)
    return render("lms/table.html", table=table, html=dialect.html, form=dialect.table_form)
