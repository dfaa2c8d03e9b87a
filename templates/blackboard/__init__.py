"""Blackboard's tab-separated question uploads, in a zip. Each part's file becomes a pool."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from problems.exam.codes import file_names
from problems.sheet import Band
from templates.archive import Member, write_zip
from templates.environment import render
from templates.job import Job, Written
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import png_uri, shown_in
from templates.lms.notes import common_notes, has_ticks, instructions_note, marks_list
from templates.lms.pools import Question, Quiz, one_by_one
from templates.lms.scale import centre_and_margin
from templates.markup.html import MATHML2_RULED

MAX_ROWS = 250  # what Blackboard advises for one upload

_DIALECT = Dialect(MATHML2_RULED, png_uri, "bare")


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("blackboard.zip"), alone=True)
    write_zip(quiz.path, _members(quiz))
    steps = (
        "Unzip the file. For each text file, make a question bank or pool, and upload the file "
        "to it. Files with one label, such as 1a, go to the same pool.",
        "Make a test that draws one question at random from each pool.",
        f"Uploaded questions have no points. Set them to {marks_list(quiz)}.",
    )
    return Written((quiz.path,), steps, tuple(_notes(quiz)))


def _members(quiz: Quiz) -> Iterator[Member]:
    starts = range(0, len(quiz.job.key.sheets), MAX_ROWS)
    with quiz.filled(one_by_one(_row)) as pools:
        for pool, rows in pools:
            name = f"{pool.label}-{pool.example.variant.problem}"
            name = file_names([name])[name]
            for start in starts:
                suffix = f"-from-{start + 1}" if len(starts) > 1 else ""
                # A blank line is an error, so the last row has no line end.
                yield f"{name}{suffix}.txt", "\r\n".join(islice(rows, MAX_ROWS))


def _row(quiz: Quiz, question: Question) -> str:
    row = render(
        "blackboard/row.txt",
        quiz.overrides,
        question=question,
        shown=Shown(question, _DIALECT),
        field=_field,
        answer_and_tolerance=_answer_and_tolerance,
    )
    return "\t".join(row.splitlines())


def _field(html: str) -> str:
    """One line of ASCII, since an upload has no way to state its encoding."""
    text = html.strip().replace(">\n<", "><").replace("\n", "&#10;").replace("\t", "&#9;")
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _answer_and_tolerance(band: Band) -> tuple[Decimal, Decimal]:
    """A hair wider than the range, so that binary arithmetic cannot lose either end."""
    centre, margin = centre_and_margin(band)
    hair = Decimal(1).scaleb(max(centre.adjusted(), 0) - 13)
    return centre, margin and margin + hair


def _notes(quiz: Quiz) -> Iterator[str]:
    yield from common_notes(quiz, "Blackboard")
    yield "Blackboard's uploads have no place for feedback or solutions, so these are left out."
    if has_ticks(quiz):
        yield "Blackboard's uploads give no partial credit where several choices can be ticked."
    if any(shown_in(pool.example.variant, *pool.example.texts) for pool in quiz.pools):
        yield "Blackboard may remove the figures, which are inside the text: preview a question."
    yield from instructions_note(quiz)
