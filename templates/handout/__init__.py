"""The lessons as a PDF handout, which ends with a one-page formula sheet."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import asdict

from problems.course import header_of, lesson_slots
from problems.errors import UserError
from problems.exam.settings import DEFAULT_TITLE, Layout
from problems.formula.tables import printed_table
from problems.lesson import Lesson
from problems.runtime.storage import write_file
from templates.environment import render
from templates.markup.figures import svg
from templates.markup.lessons import checked_text
from templates.markup.typst import TYPST, string
from templates.pdf.typesetter import Project

_STYLE = Path(__file__).parent.parent / "pdf"


def write_handout(
    out: Path, lessons: Sequence[tuple[int, Lesson]], paper: Literal["a4", "letter"]
) -> None:
    """Write the PDF. `lessons` pairs each lesson with its number on the path."""
    if out.suffix.lower() != ".pdf":
        raise UserError(f"{out}: end the name of a handout with .pdf.")
    table = printed_table("a")
    source = render(
        "handout/handout.typ",
        title=TYPST.text(DEFAULT_TITLE),
        lessons=[_lesson_values(number, lesson) for number, lesson in lessons],
        table=table,
        inline=TYPST.inline,
    )
    files = {"main.typ": source, "layout.json": json.dumps(asdict(Layout(paper=paper)))}
    write_file(out, Project(files, _STYLE, system_fonts=True, target=out).pdf())


def _lesson_values(number: int, lesson: Lesson) -> dict[str, object]:
    text, header = checked_text(lesson).variant, lesson.header

    def figure(name: str, alt: str) -> str:
        return f"#picture({string(svg(text.figure(name)))}, {string(alt)})"

    slots = lesson_slots(lesson)[: len(header.problems)]
    return {
        "number": number,
        "title": TYPST.text(header.title),
        "summary": TYPST.text(header.summary),
        "idea": TYPST.block(text.stem, figure),
        "example": TYPST.block(text.solution, figure),
        "problems": [TYPST.text(header_of(slot).title) for slot in slots],
        "formulas": [TYPST.inline(formula) for formula in header.formulas],
    }
