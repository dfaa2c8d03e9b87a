"""Moodle XML: a category for each problem, and a cloze question for each of its variants."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from problems.sheet import Figure
from templates.environment import render
from templates.job import Job, Written
from templates.lms.dialect import Shown
from templates.lms.figures import shown_in, svg_base64, svg_name
from templates.lms.pools import Question, Quiz
from templates.moodle import cloze
from templates.moodle.bank import EMBEDDED, bank_notes, bank_steps, plain_name, write_bank

_DIALECT = replace(EMBEDDED, address=lambda figure: f"@@PLUGINFILE@@/{svg_name(figure)}")
_REGRADE = (
    "To add follow-through afterwards, download the quiz's Responses report with the question "
    "text, and give it to `riskdrill grade`."
)


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("moodle.xml"), alone=False)
    write_bank(quiz, "moodle/quiz.xml", _questions)
    steps = (*bank_steps(quiz, "Moodle XML format"), _REGRADE)
    return Written((quiz.path,), steps, tuple(_notes(quiz)))


def _notes(quiz: Quiz) -> Iterator[str]:
    yield from bank_notes(quiz, "Moodle")
    if any(part.points % 1 for pool in quiz.pools for part in pool.example.parts):
        yield "Moodle shows a part's marks in whole weights. Each question's total is still right."


def _questions(quiz: Quiz, questions: Sequence[Question]) -> list[str]:
    """One kind of piece at a time for all of them, which keeps it in the processor's caches."""
    gaps = [list(cloze.gaps(question, quiz.scale)) for question in questions]
    shown = [Shown(question, _DIALECT) for question in questions]
    for piece, each in product(("stem", "parts", "solution"), shown):
        getattr(each, piece)  # which `Shown` then keeps
    return list(map(partial(_question, quiz), shown, gaps))


def _question(quiz: Quiz, shown: Shown, gaps: list[str]) -> str:
    question, variant = shown.question, shown.question.variant
    question_files = solution_files = []
    if variant.figures:
        answers = (choice.text for choice in question.choices if choice.right)
        question_files = _files(shown_in(variant, *question.texts))
        solution_files = _files(shown_in(variant, variant.solution, *answers))
    return render(
        "moodle/question.xml",
        quiz.overrides,
        name=plain_name(question.code, variant.title),
        shown=shown,
        gaps=zip(shown.parts, gaps, strict=True),
        outside_gap=cloze.outside_gap,
        question_files=question_files,
        solution_files=solution_files,
    )


def _files(figures: Iterable[Figure]) -> list[tuple[str, str]]:
    return [(svg_name(figure), svg_base64(figure)) for figure in figures]
