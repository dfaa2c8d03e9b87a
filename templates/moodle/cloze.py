"""The gaps of a cloze question, such as {1:NM:=94.3585:0.0015~%0%100:0.001#Feedback}."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Literal, NamedTuple, assert_never

from problems.sheet import ChoicePart, NumberPart, RubricPart
from templates.lms.dialect import Shown
from templates.lms.pools import Question, Quiz
from templates.lms.scale import Scale, centre_and_margin, digits
from templates.markup.html import MATHJAX
from templates.markup.plain import PLAIN
from templates.moodle.bank import EMBEDDED, choice_html

_LIKE_A_GAP = re.compile(r"\{(?=#|[0-9]*:)")
_FINEST_WEIGHT = 1000  # to a point; Moodle stores a question's total weight below 100,000


class Answer(NamedTuple):
    share: float
    text: str  # a number, "*" for any number, or a choice's HTML
    tolerance: str = ""  # of a number
    feedback: str = ""  # HTML


class Gap(NamedTuple):
    weight: int
    kind: Literal["NM", "MCV", "MR"]  # a number, radio buttons or tick boxes
    answers: list[Answer]

    @property
    def source(self) -> str:
        """The gap in cloze syntax."""
        return f"{{{self.weight}:{self.kind}:{'~'.join(map(_answer_source, self.answers))}}}"


def gaps(question: Question, scale: Scale) -> Iterator[Gap]:
    """A gap for each part that Moodle marks."""
    weights = _weights(tuple(part.points for part in question.parts))
    for part, weight in zip(question.parts, weights, strict=True):
        match part:
            case NumberPart():
                yield Gap(weight, "NM", list(_ranges(part, scale)))
            case ChoicePart():
                choices = list(_choices(part, question, scale))
                yield Gap(weight, "MR" if part.several else "MCV", choices)
            case RubricPart():
                pass
            case _:
                assert_never(part)


def outside_gap(html: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", html)


def weights_note(quiz: Quiz) -> Iterator[str]:
    if any(part.points % 1 for pool in quiz.pools for part in pool.example.variant.asked):
        yield "Moodle shows a part's marks in whole weights. Each question's total is still right."


@lru_cache(maxsize=128)
def _weights(points: tuple[float, ...]) -> list[int]:
    """Whole weights, which are all that Moodle takes, in the proportions of the points."""
    shares = [Fraction(each).limit_denominator(10_000) for each in points]
    unit = min(lcm(*(share.denominator for share in shares)), _FINEST_WEIGHT)
    return [max(1, round(share * unit)) for share in shares]


def _ranges(part: NumberPart, scale: Scale) -> Iterator[Answer]:
    for band in part.table:
        centre, margin = centre_and_margin(band)
        yield Answer(scale.share(band.credit), f"{centre:f}", f"{margin:f}", _pop_up(band.feedback))
    if scale.credits.wrong:
        yield Answer(scale.share(scale.credits.wrong), "*")


def _choices(part: ChoicePart, question: Question, scale: Scale) -> Iterator[Answer]:
    """The choices, each led by its letter, since a Responses download gives only the text."""
    shown = Shown(question, EMBEDDED)
    for choice in part.choices:
        text = f"({choice.letter}) {choice_html(choice, shown)}"
        yield Answer(scale.of_choice(part, choice), text, feedback=shown.inline(choice.feedback))


@lru_cache(maxsize=1024)
def _pop_up(feedback: str) -> str:
    """A number's feedback in Unicode, since LaTeX would stay raw in Moodle's pop-up."""
    return MATHJAX.text(PLAIN.inline(feedback))


def _answer_source(answer: Answer) -> str:
    text = f"{answer.text}:{answer.tolerance}" if answer.tolerance else _inside_gap(answer.text)
    feedback = answer.feedback and f"#{_inside_gap(answer.feedback)}"
    return _credit(answer.share) + text + feedback


@lru_cache(maxsize=128)
def _credit(share: float) -> str:
    return "=" if share == 1 else f"%{digits(100 * share, 5)}%"


def _inside_gap(html: str) -> str:
    """Escape HTML for a gap. Moodle decodes entities once, cannot escape ~, and eats a last \\."""
    html = html.replace("~", "&#126;").replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return f"{html} " if html.endswith("\\") else html
