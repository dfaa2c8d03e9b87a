"""Moodle XML: a category for each problem, and a cloze question for each of its variants."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from templates.environment import render
from templates.job import Job, Written
from templates.lms import figures
from templates.lms.pools import Question, Quiz
from templates.lms.scale import Scale
from templates.moodle import cloze
from templates.moodle.bank import EMBEDDED, bank_notes, bank_steps, plain_name, write_bank

_DIALECT = replace(EMBEDDED, address=lambda f: f"@@PLUGINFILE@@/{figures.file_stem(f)}.svg")
_REGRADE = (
    "To add follow-through afterwards, download the quiz's Responses report with the question "
    "text, and give it to `riskdrill grade`."
)


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("moodle.xml"), alone=False)
    write_bank(quiz, "moodle/quiz.xml", partial(_question, job, quiz.scale))
    steps = (*bank_steps(quiz, "Moodle XML format"), _REGRADE)
    return Written((quiz.path,), steps, tuple(_notes(quiz)))


def _notes(quiz: Quiz) -> Iterator[str]:
    yield from bank_notes(quiz, "Moodle")
    if any(part.points % 1 for pool in quiz.pools for part in pool.example.parts):
        yield "Moodle shows a part's marks in whole weights. Each question's total is still right."


def _question(job: Job, scale: Scale, question: Question) -> str:
    return render(
        "moodle/question.xml",
        job.folder.templates,
        question=question,
        name=plain_name(question.code, question.variant.title),
        gaps=cloze.gaps(question, scale),
        dialect=_DIALECT,
        outside_gap=cloze.outside_gap,
        figures=figures,
    )
