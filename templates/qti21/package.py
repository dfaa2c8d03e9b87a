"""A QTI package. The templates write version 2.1, and `Version.respell` converts that to 3.0."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import assert_never

from problems.formula.rounding import fixed
from problems.sheet import Band, Choice, ChoicePart, NumberPart, RubricPart, Verdict
from templates.archive import Member, write_zip
from templates.data_files import packaged_files, packaged_path
from templates.environment import render, stream
from templates.job import Job, Written
from templates.lms.dialect import Dialect, Shown
from templates.lms.figures import png_files, png_path
from templates.lms.notes import common_notes
from templates.lms.pools import Question, Quiz, QuizPart
from templates.lms.scale import digits
from templates.markup.html import MATHML2
from templates.markup.plain import PLAIN
from templates.wording import rubric

_DIALECT = Dialect(MATHML2, png_path, "bare", file_address=packaged_path)
_CREDITED = (Verdict.IMPRECISE, Verdict.MISTAKE, Verdict.WRONG, Verdict.BLANK)


@dataclass(frozen=True)
class Version:
    number: str
    namespace: str
    manifest_namespace: str
    schema: str
    schema_version: str
    respell: Callable[[str], str] = str  # from 2.1's XML to this version's


def write_package(job: Job, path: Path, version: Version) -> Written:
    quiz, system = Quiz(job, path, alone=False), f"QTI {version.number}"
    write_zip(path, _members(quiz, version))
    steps = (
        f"Import the zip, unopened, as a {system} test. It draws one item from each section.",
        "The test shows no feedback or solutions. Turn them on once everybody has finished.",
    )
    return Written((path,), steps, tuple(common_notes(quiz, system, _CREDITED)))


def _members(quiz: Quiz, version: Version) -> Iterator[Member]:
    overrides = quiz.overrides
    values = {"quiz": quiz, "version": version, "html": MATHML2}
    # For each pool, its items' codes and the files that each needs.
    pools: list[dict[str, set[str]]] = [{} for _ in quiz.pools]
    for question in quiz.questions():
        figures, files = question.variant.figures, question.variant.files
        pools[question.pool][question.code] = {*map(png_path, figures), *map(packaged_path, files)}
        yield f"{question.code}.xml", version.respell(_item(quiz, version, question))
    yield from png_files(quiz.job.key.sheets)
    yield from packaged_files(quiz.job.key.sheets)
    yield "test.xml", version.respell(render("qti21/test.xml", overrides, pools=pools, **values))
    yield "imsmanifest.xml", stream("qti21/manifest.xml", overrides, pools=pools, **values)


def _item(quiz: Quiz, version: Version, question: Question) -> str:
    feedback = {
        f"FEEDBACK_{part.letter}{number}": (part, row.feedback)
        for part in question.parts
        for number, row in enumerate(_rows(part), 1)
        if row.feedback
    }
    return render(
        "qti21/essay.xml" if question.essay else "qti21/item.xml",
        quiz.overrides,
        question=question,
        feedback=feedback,
        shown=Shown(question, _DIALECT),
        version=version,
        scale=quiz.scale,
        digits=digits,
        fixed=fixed,
        plain_guide=_plain_guide,
    )


def _plain_guide(part: RubricPart) -> str:
    """A written part's model answer and rubric, as plain text."""
    return PLAIN.block(f"{part.answer}\n\n{rubric(part)}")


def _rows(part: QuizPart) -> Sequence[Band | Choice]:
    """The ranges or choices of a part, each of which may have feedback."""
    match part:
        case NumberPart():
            return part.table
        case ChoicePart():
            return part.choices
        case RubricPart():
            return ()
        case _:
            assert_never(part)
