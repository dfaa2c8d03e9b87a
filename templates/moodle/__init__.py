"""Moodle XML: a category for each problem, and a cloze question for each of its variants."""

from dataclasses import replace
from functools import partial

from problems.sheet import Verdict
from templates.environment import render
from templates.job import Job, Written
from templates.lms import figures
from templates.lms.pools import Question, Quiz
from templates.lms.scale import Scale
from templates.moodle import cloze
from templates.moodle.bank import EMBEDDED, bank_notes, bank_steps, plain_name, write_bank

_DIALECT = replace(EMBEDDED, address=lambda f: f"@@PLUGINFILE@@/{figures.file_stem(f)}.svg")


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("moodle.xml"), alone=False)
    write_bank(quiz, "moodle/quiz.xml", partial(_question, job, quiz.scale))
    regrade = (
        "To add follow-through afterwards, download the quiz's Responses report with the question "
        "text, and give it to `riskdrill grade`."
    )
    paid = (Verdict.IMPRECISE, Verdict.MISTAKE, Verdict.WRONG)
    return Written(
        (quiz.path,),
        (*bank_steps(quiz, "Moodle XML format"), regrade),
        tuple(bank_notes(quiz, "Moodle", paid)),
    )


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
