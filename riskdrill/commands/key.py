"""`riskdrill key`."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from riskdrill.commands import options

if TYPE_CHECKING:
    from problems.sheet import Part, Sheet


def key(folder: options.Folder, as_json: options.Json = False) -> None:
    """Show every sheet's answers, accepted ranges and named mistakes."""
    from problems.key import read_key
    from problems.storage import ExamFolder

    (_print_json if as_json else _print_text)(read_key(ExamFolder(folder)).sheets)


def _print_json(sheets: "Iterable[Sheet]") -> None:
    """A sheet at a time, so that memory stays flat."""
    from problems.key_json import sheet_json

    print('{"sheets": [', end="")
    for index, sheet in enumerate(sheets):
        print("," if index else "")
        print(json.dumps(sheet_json(sheet), ensure_ascii=False), end="")
    print("\n]}")


def _print_text(sheets: "Iterable[Sheet]") -> None:
    for sheet in sheets:
        print(" ".join(f"{sheet.student.id} {sheet.student.name} (sheet {sheet.code})".split()))
        for variant in sheet.problems:
            print(f"  {variant.number}. {variant.problem}")
            for part in variant.parts:
                print(f"     {part.label:<4}{_answer(part)}")
        print()


def _answer(part: "Part") -> str:
    from problems.formula.rounding import fixed
    from problems.sheet import NumberPart

    if not isinstance(part, NumberPart):
        return part.answer
    mistakes = [f"{b.mistake} {fixed(b.value or 0, part.places)}" for b in part.mistakes]
    accepted = f"accept {part.accept.low:f} to {part.accept.high:f}"
    return f"{fixed(part.answer, part.places):>10}  {'; '.join([accepted, *mistakes])}"
