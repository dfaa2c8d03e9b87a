"""One Canvas question."""

from dataclasses import replace

from problems.errors import UserError
from problems.sheet import AskedPart, ChoicePart, NumberPart
from templates.environment import render
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import png_path
from templates.lms.pools import Question, Quiz
from templates.lms.scale import digits
from templates.markup.html import MATHML2_RULED
from templates.wording import shown_number

DIALECT = Dialect(MATHML2_RULED, lambda f: f"%24IMS-CC-FILEBASE%24/{png_path(f)}", "folded")
_COMPACT = replace(DIALECT, table_form="typewritten")

# Canvas puts an error message in place of a text of more than 16,384 characters, and counts them
# after it has rewritten the HTML and the images' addresses, which makes it longer.
MAX_TEXT = 14_000


def item(quiz: Quiz, question: Question) -> str:
    part = question.parts[0]
    kind = _kind(part)
    return render(
        "canvas/item.xml",
        quiz.overrides,
        question=question,
        part=part,
        kind=kind,
        text=_text(quiz, question, kind),
        points=digits(quiz.scale.worth(part)),
        shown=Shown(question, DIALECT),
        shown_number=shown_number,
    )


def _kind(part: AskedPart) -> str:
    """Canvas scores ticks as (right − wrong) / right choices, which can reward ticking them all."""
    match part:
        case NumberPart():
            return "numerical_question"
        case ChoicePart(several=False):
            return "multiple_choice_question"
        case _ if 2 * len(part.answer) <= len(part.choices):
            return "multiple_answers_question"
        case _:
            return "short_answer_question"


def _text(quiz: Quiz, question: Question, kind: str) -> str:
    for dialect in (DIALECT, _COMPACT):
        text = render("canvas/text.html", quiz.overrides, shown=Shown(question, dialect), kind=kind)
        if len(text) <= MAX_TEXT:
            return text
    raise UserError(
        f"Problem '{question.variant.problem}', part {question.parts[0].letter}: the question has "
        f"{len(text):,} characters as HTML, and Canvas has room for {MAX_TEXT:,}. Shorten its "
        "text or its tables."
    )
