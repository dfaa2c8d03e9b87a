"""An HTML worksheet's script, and its settings, which reveal no answer and no hidden draw."""

from pathlib import Path
from typing import assert_never

from grader.marking.number_marks import may_be_in_percent
from problems.exam.settings import Exam
from problems.formula.latex import symbol
from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    Sheet,
    TextPart,
    Variant,
)
from templates.markup.plain import PLAIN
from templates.practice.fingerprint import fingerprint
from templates.practice.script import script


def answer_page(exam: Exam, sheet: Sheet) -> dict[str, object]:
    shown = [(variant.problem, variant.given) for variant in sheet.problems]
    settings = {
        # Every page opened from a file may share one store, so a draft's key is the sheet's own.
        "draft": f"{sheet.code}-{fingerprint(exam.title, exam.course, sheet.student.id, shown)}",
        "title": " ".join(exam.title.split()),
        "code": sheet.code,
        "file": f"answers-{sheet.code}.txt",
        "parts": {
            p.label: _parser_settings(variant, p)
            for variant in sheet.problems
            for p in variant.parts
        },
    }
    return {"settings": settings, "script": script(Path(__file__).parent / "js")}


def _parser_settings(variant: Variant, part: Part) -> dict[str, object] | None:
    """What the page needs to parse a typed answer, or None for a part that it does not parse."""
    match part:
        case NumberPart():
            return {"integer": part.integer, "inPercent": may_be_in_percent(variant, part)}
        case FormulaPart():
            return {"symbols": {s.name: PLAIN.inline(f"${symbol(s.name)}$") for s in part.symbols}}
        case ChoicePart() | TextPart() | RubricPart():
            return None
        case _:
            assert_never(part)
