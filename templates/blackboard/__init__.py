"""One zip for Blackboard: its own package of a test and pools, and the same pools as text files.

A test has a random block for each pool. The text files are for a site that refuses the package.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import count, islice

from problems.exam.codes import file_names
from problems.sheet import Band, ChoicePart, NumberPart
from templates.archive import Member, write_zip
from templates.environment import render, stream
from templates.job import Job, Written
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import png_uri, shown_in
from templates.lms.notes import common_notes, has_ticks, marks_list
from templates.lms.pools import Question, Quiz, one_by_one
from templates.lms.right_choices import refuse_two_right_choices
from templates.lms.scale import centre_and_margin, digits
from templates.markup.html import MATHML2_RULED

MAX_ROWS = 250  # what Blackboard advises for one text file
_SECTION_IDS = 100_000  # questions are numbered after the pools and their sections

_DIALECT = Dialect(MATHML2_RULED, png_uri, "bare")


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("blackboard"), alone=True)
    write_zip(quiz.path, _members(quiz))
    steps = (
        "In Original, choose Tests and Import Test, and upload the zip, unopened. The test draws "
        "one question from each pool.",
        "In Ultra, choose Manage banks and Import from file, and upload the zip, unopened. Make a "
        "test with a question pool that shows one question from each bank, and set the points to "
        f"{marks_list(quiz)}.",
        "Allow one attempt, and show correct answers only after the due date.",
    )
    return Written((quiz.path,), steps, tuple(_notes(quiz)))


def _members(quiz: Quiz) -> Iterator[Member]:
    yield from _package(quiz)
    # The package has already reported each sheet to the progress bar.
    yield from _text_files(replace(quiz, job=replace(quiz.job, advance=lambda _sheets: None)))


def _package(quiz: Quiz) -> Iterator[Member]:
    overrides, ids = quiz.overrides, count(1)
    # A resource for each pool, and a last one for the test.
    names = [f"res{number:05}" for number in range(1, len(quiz.pools) + 2)]
    values = {"quiz": quiz, "next_id": ids.__next__, "digits": digits, "type_of": _question_type}
    instructions = _DIALECT.html.block(quiz.job.key.exam.instructions)
    yield "imsmanifest.xml", render("blackboard/manifest.xml", overrides, quiz=quiz, names=names)
    yield ".bb-package-info", "cx.package.info.version=6.0\n"
    with quiz.filled(one_by_one(_item)) as pools:
        for name, (pool, items) in zip(names, pools, strict=False):
            text = stream("blackboard/pool.xml", overrides, pool=pool, items=items, **values)
            yield f"{name}.dat", text
    test = render(
        "blackboard/test.xml", overrides, names=names, instructions=instructions, **values
    )
    yield f"{names[-1]}.dat", test


def _item(quiz: Quiz, question: Question) -> str:
    refuse_two_right_choices(question.code, question.parts[0], "Blackboard")
    return render(
        "blackboard/item.xml",
        quiz.overrides,
        question=question,
        question_type=_question_type(question),
        points=digits(quiz.scale.worth(*question.parts)),
        shown=Shown(question, _DIALECT),
        id=_SECTION_IDS + question.serial,
        answer_and_tolerance=_answer_and_tolerance,
    )


def _question_type(question: Question) -> str:
    match question.parts[0]:
        case NumberPart():
            return "Numeric"
        case ChoicePart(several=several):
            return "Multiple Answer" if several else "Multiple Choice"
        case _:
            return "Essay"


def _text_files(quiz: Quiz) -> Iterator[Member]:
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
    """HTML as one line of ASCII, since an upload has no way to state its encoding."""
    text = html.strip().replace(">\n<", "><").replace("\n", "&#10;").replace("\t", "&#9;")
    return text.encode("ascii", "xmlcharrefreplace").decode()


def _answer_and_tolerance(band: Band) -> tuple[Decimal, Decimal]:
    """The range, widened in its 14th digit so that binary arithmetic cannot lose either end."""
    centre, margin = centre_and_margin(band)
    allowance = Decimal(1).scaleb(max(centre.adjusted(), 0) - 13)
    return centre, margin + allowance if margin else margin


def _notes(quiz: Quiz) -> Iterator[str]:
    yield from common_notes(quiz, "Blackboard")
    yield (
        "The file cannot tell Blackboard to hide feedback and solutions while the test is open, "
        "so these are left out."
    )
    if has_ticks(quiz):
        yield "Blackboard gives no partial credit here where several choices can be ticked."
    if any(shown_in(pool.example.variant, *pool.example.texts) for pool in quiz.pools):
        yield "Blackboard may remove the figures, which are inside the text: preview a question."
