"""A sheet as `riskdrill key --json` shows it. Scripts rely on this shape."""

from typing import Any, assert_never

from problems.sheet import (
    Choice,
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    Sheet,
    TextPart,
    Variant,
)

Json = dict[str, Any]


def sheet_json(sheet: Sheet) -> Json:
    return {
        "student": sheet.student.id,
        "name": sheet.student.name,
        "code": sheet.code,
        "file": sheet.file,
        "problems": [_variant(variant) for variant in sheet.problems],
    }


def _variant(variant: Variant) -> Json:
    parts = [_part(part) for part in variant.parts]
    return {"problem": variant.problem, "model": variant.model, "parts": parts}


def _part(part: Part) -> Json:
    shown: Json = {"label": part.label, "name": part.name, "kind": part.kind}
    shown |= {"points": _int_if_whole(part.points), "answer": part.answer}
    match part:
        case NumberPart():
            return shown | {
                "quantity": part.quantity,
                "places": part.places,
                "exact": part.exact,
                "accept": [float(part.accept.low), float(part.accept.high)],
                "mistakes": [
                    {"name": b.mistake, "value": b.value, "range": [float(b.low), float(b.high)]}
                    for b in part.mistakes
                ],
            }
        case ChoicePart():
            choices = [_choice(choice) for choice in part.choices]
            return shown | {"quantity": part.quantity, "several": part.several, "choices": choices}
        case FormulaPart():
            return shown | {
                "symbols": [symbol.name for symbol in part.symbols],
                "mistakes": [{"name": m.mistake, "formula": m.formula} for m in part.mistakes],
            }
        case TextPart():
            named = [{"name": w.mistake, "text": w.text} for w in part.wrong if w.mistake]
            return shown | {"accept": part.accepted, "mistakes": named}
        case RubricPart():
            items = [
                {"points": _int_if_whole(item.points), "for": item.text} for item in part.rubric
            ]
            return shown | {"rubric": items}
        case _:
            assert_never(part)


def _choice(choice: Choice) -> Json:
    optional = {"value": choice.value, "mistake": choice.mistake}
    present = {name: value for name, value in optional.items() if value is not None}
    return {"letter": choice.letter, "text": choice.text} | present


def _int_if_whole(points: float) -> float:
    return int(points) if points == int(points) else points
