"""A QTI 1.2 package for Canvas's Classic and New Quizzes, with a random group for each part."""

from collections.abc import Iterator
from itertools import chain

from problems.sheet import NumberPart
from templates.archive import Member, write_zip
from templates.canvas.item import DIALECT, item
from templates.data_files import packaged_files
from templates.environment import render, stream
from templates.job import Job, Written
from templates.lms.figures import png_files
from templates.lms.notes import common_notes, has_ticks
from templates.lms.pools import Quiz, one_by_one
from templates.lms.scale import digits
from templates.wording import listed

_KEPT_PLACES = 4  # older versions of Classic Quizzes round a typed number to these
_STEPS = (
    "In the course's Settings, choose Import Course Content and QTI .zip file, and upload the zip. "
    "For New Quizzes, tick the box that imports quizzes as New Quizzes.",
    "Open the quiz, which already draws one question from each group. Set its dates, and publish. "
    "In New Quizzes, also turn on Restrict student result view.",
    "The quiz hides its results. After it closes, tick Let Students See Their Quiz Responses, and "
    "The Correct Answers, to show the feedback and the solutions.",
    "For half credit and feedback pages, download Student Analysis from the quiz's statistics, and "
    "give it to `riskdrill grade`.",
)


def write(job: Job) -> Written:
    quiz = Quiz(job, job.file("canvas"), alone=True)
    write_zip(quiz.path, _members(quiz))
    return Written((quiz.path,), _STEPS, tuple(_notes(quiz)))


def _members(quiz: Quiz) -> Iterator[Member]:
    overrides, name = quiz.overrides, f"riskdrill_{quiz.code}"
    values = {"quiz": quiz, "name": name, "digits": digits}
    with quiz.filled(one_by_one(item)) as pools:
        yield f"{name}/{name}.xml", stream("canvas/quiz.xml", overrides, pools=pools, **values)
    instructions = DIALECT.html.block(quiz.job.key.exam.instructions)
    settings = render("canvas/settings.xml", overrides, instructions=instructions, **values)
    yield f"{name}/assessment_meta.xml", settings
    images, sheets = [], quiz.job.key.sheets
    for image, content in chain(png_files(sheets), packaged_files(sheets)):
        images.append(image)
        yield image, content
    yield "imsmanifest.xml", stream("canvas/manifest.xml", overrides, images=images, name=name)


def _pools_needing_more_places(quiz: Quiz) -> list[str]:
    """The labels of the pools in which some variant asks for more than four decimal places."""
    slots = {
        (variant.slot, part.letter)
        for sheet in quiz.job.key.sheets
        for variant in sheet.problems
        for part in variant.parts
        if isinstance(part, NumberPart) and part.places > _KEPT_PLACES
    }
    examples = ((pool.label, pool.example) for pool in quiz.pools)
    return [label for label, each in examples if (each.variant.slot, each.parts[0].letter) in slots]


def _notes(quiz: Quiz) -> Iterator[str]:
    yield from common_notes(quiz, "Canvas")
    if any(pool.example.has_number for pool in quiz.pools):
        yield "Canvas cannot tell wrong numbers apart, so its feedback lists every named mistake."
    if labels := _pools_needing_more_places(quiz):
        yield (
            "Older versions of Classic Quizzes round a typed number to four places, and so would "
            f"mark a right answer wrong in {listed(labels)}. Preview such a question."
        )
    if has_ticks(quiz):
        yield "Canvas takes off as much for a wrong tick as it gives for a right one."
        yield (
            "Where most choices are right, Canvas would reward ticking them all, so students type "
            "the letters instead, with no partial credit."
        )
