"""Moodle XML: a category for each problem, and a cloze question for each of its variants."""

from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from itertools import product

from templates.environment import render
from templates.job import Job, Written
from templates.lms.dialect import Shown
from templates.lms.pools import Question, Quiz
from templates.moodle import cloze
from templates.moodle.bank import (
    ATTACHED,
    REGRADE_STEP,
    attached_files,
    bank_notes,
    bank_steps,
    marking_guide,
    plain_name,
    write_bank,
)


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("moodle"), alone=False)
    write_bank(quiz, "moodle/quiz.xml", _questions)
    steps = (*bank_steps(quiz, "Moodle XML format"), REGRADE_STEP)
    return Written((quiz.path,), steps, (*bank_notes(quiz, "Moodle"), *cloze.weights_note(quiz)))


def _questions(quiz: Quiz, questions: Sequence[Question]) -> list[str]:
    """The questions' XML. Making one kind of piece for all of them in turn is quicker."""
    gaps = [[gap.source for gap in cloze.gaps(question, quiz.scale)] for question in questions]
    shown = [Shown(question, ATTACHED) for question in questions]
    for piece, each in product(("stem", "parts", "solution"), shown):
        getattr(each, piece)  # which `Shown` then keeps
    return list(map(partial(_question, quiz), shown, gaps))


def _question(quiz: Quiz, shown: Shown, gaps: list[str]) -> str:
    question = shown.question
    files = attached_files(question)
    return render(
        "moodle/essay.xml" if question.essay else "moodle/question.xml",
        quiz.overrides,
        name=plain_name(question.code, question.variant.title),
        shown=shown,
        gaps=zip(shown.parts, gaps, strict=True),
        outside_gap=cloze.outside_gap,
        marking_guide=marking_guide,
        question_files=_encoded(files["questiontext"]),
        solution_files=_encoded(files["generalfeedback"]),
    )


def _encoded(files: dict[str, bytes]) -> list[tuple[str, str]]:
    return [(name, b64encode(content).decode()) for name, content in files.items()]
