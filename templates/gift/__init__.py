"""GIFT, Moodle's text format. A question has one answer, so each part has a category."""

from collections.abc import Iterator

from templates.environment import render
from templates.job import Job, Written
from templates.lms.dialect import Shown
from templates.lms.pools import Question, Quiz, one_by_one
from templates.lms.scale import Scale, centre_and_margin, digits
from templates.moodle.bank import (
    EMBEDDED,
    PAID,
    bank_notes,
    bank_steps,
    choice_html,
    plain_name,
    write_bank,
)

_ESCAPES = {mark: f"\\{mark}" for mark in "\\~=#{}:"} | {"\n": r"\n"}  # the backslash goes first
# Moodle refuses the whole file for any share but these and their negatives.
_SHARES = (0.05, *(1 / n for n in range(7, 10)), *(k / n for n in (4, 6, 10) for k in range(n + 1)))


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("gift"), alone=True)
    write_bank(quiz, "gift/quiz.txt", one_by_one(_question))
    in_order = "In the quiz's settings, turn off Shuffle within questions."
    return Written(
        (quiz.path,),
        (*bank_steps(quiz, "GIFT format"), in_order),
        (*bank_notes(quiz, "GIFT"), *_rounding_notes(quiz.scale)),
    )


def _question(quiz: Quiz, question: Question) -> str:
    return render(
        "gift/question.txt",
        quiz.overrides,
        question=question,
        name=plain_name(question.code, question.variant.title),
        shown=Shown(question, EMBEDDED),
        scale=quiz.scale,
        choice_html=choice_html,
        escape=_escape,
        percent=_percent,
        centre_and_margin=centre_and_margin,
    )


def _escape(text: str) -> str:
    for mark, escaped in _ESCAPES.items():
        text = text.replace(mark, escaped)
    return text


def _percent(share: float) -> str:
    """The nearest percentage that Moodle accepts."""
    nearest = min(_SHARES, key=lambda allowed: abs(allowed - abs(share)))
    return digits(100 * (nearest if share >= 0 else -nearest), 5)


def _rounding_notes(scale: Scale) -> Iterator[str]:
    for verdict in PAID:
        share = scale.share(scale.credits.of(verdict))
        if (given := _percent(share)) != (asked := digits(100 * share, 5)):
            yield f"GIFT has no credit of {asked}%, so '{verdict}' earns {given}%."
