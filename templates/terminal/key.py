"""What `riskdrill key` prints, a sheet at a time so that memory stays flat."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from grader.students.identifiers import shown_name
from problems.formula.rounding import fixed
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, Sheet, TextPart
from templates import wording
from templates.key_json import sheet_json


def json_lines(sheets: Sequence[Sheet]) -> Iterator[str]:
    yield '{"sheets": ['
    for number, sheet in enumerate(sheets, start=1):
        comma = "," if number < len(sheets) else ""
        yield json.dumps(sheet_json(sheet), ensure_ascii=False) + comma
    yield "]}"


def text_lines(sheets: Iterable[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        yield " ".join(
            f"{sheet.student.id} {shown_name(sheet.student)} (sheet {sheet.code})".split()
        )
        for variant in sheet.problems:
            yield f"  {variant.number}. {variant.problem}"
            for part in variant.parts:
                yield f"     {part.label:<4}{_answer(part)}"
        yield ""


def _answer(part: Part) -> str:
    match part:
        case NumberPart():
            named = [f"{b.mistake} {fixed(b.value or 0, part.places)}" for b in part.mistakes]
            accepted = f"accept {part.accept.low:f} to {part.accept.high:f}"
            return f"{fixed(part.answer, part.places):>10}  {'; '.join([accepted, *named])}"
        case ChoicePart() | FormulaPart() | TextPart():
            return part.answer
        case RubricPart():
            return " ".join(wording.rubric(part).split())
        case _:
            assert_never(part)
