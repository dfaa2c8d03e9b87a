"""One Canvas question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from problems.errors import UserError
from problems.sheet import ChoicePart, NumberPart, RubricPart
from templates.canvas.maths import DISPLAYS_ONLY, MATHML, UNICODE
from templates.data_files import packaged_path
from templates.environment import render
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import png_path
from templates.lms.pools import Question, Quiz, QuizPart
from templates.lms.right_choices import refuse_two_right_choices
from templates.lms.scale import digits
from templates.wording import shown_number

DIALECT = Dialect(
    MATHML,
    lambda f: f"%24IMS-CC-FILEBASE%24/{png_path(f)}",
    "folded",
    local_decimal_mark=True,
    file_address=lambda file: f"%24IMS-CC-FILEBASE%24/{packaged_path(file)}",
)
_COMPACT = replace(DIALECT, table_form="typewritten")
_FOR_FEEDBACK = [replace(DIALECT, html=html) for html in (MATHML, DISPLAYS_ONLY, UNICODE)]

# Canvas puts an error message in place of a text of more than 16,384 characters, and will not save
# a question with a comment of more than 5,120. It counts them after it has rewritten the HTML and
# the images' addresses, which makes them longer.
MAX_TEXT = 14_000
MAX_FEEDBACK = 4_700


def item(quiz: Quiz, question: Question) -> str:
    part = question.parts[0]
    refuse_two_right_choices(question.code, part, "Canvas")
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
        within_limit=partial(_within_limit, question),
    )


def _kind(part: QuizPart) -> str:
    """Canvas's question type.

    Canvas scores ticks as (right − wrong) / right choices. Where most choices are right, that
    would reward ticking them all, so students type the letters instead.
    """
    match part:
        case NumberPart():
            return "numerical_question"
        case RubricPart():
            return "essay_question"
        case ChoicePart(several=False):
            return "multiple_choice_question"
        case _ if 2 * len(part.answer) <= len(part.choices):
            return "multiple_answers_question"
        case _:
            return "short_answer_question"


def _text(quiz: Quiz, question: Question, kind: str) -> str:
    """The question's HTML, with its tables as plain text if it is otherwise too long."""
    for dialect in (DIALECT, _COMPACT):
        text = render("canvas/text.html", quiz.overrides, shown=Shown(question, dialect), kind=kind)
        if len(text) <= MAX_TEXT:
            return text
    raise UserError(
        f"Problem '{question.variant.problem}', part {question.parts[0].letter}: the question has "
        f"{len(text):,} characters as HTML, and Canvas has room for {MAX_TEXT:,}. Shorten its "
        "text or its tables."
    )


def _within_limit(question: Question, feedback: Callable[[Shown], str]) -> str:
    """Feedback with as much of its maths in MathML as `MAX_FEEDBACK` allows.

    If plain Unicode is still too long, Canvas imports the question but cannot save an edit to it.
    """
    for dialect in _FOR_FEEDBACK:
        html = feedback(Shown(question, dialect))
        if len(html) <= MAX_FEEDBACK:
            break
    return html
