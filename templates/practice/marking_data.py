"""The rules and marking tables that js/marking/ reads, as JSON. Feedback is already HTML."""

from typing import assert_never

import msgspec

from grader.marking import allowance
from grader.marking.equivalence import values_of
from grader.marking.number_marks import may_be_in_percent
from problems.exam.settings import Credits
from problems.formula import critical_values, tables
from problems.formula.parse import parse
from problems.formula.tree import Call, Const, Name, Node
from problems.sheet import (
    Band,
    Choice,
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    TextPart,
    Variant,
)
from templates.markup.page import with_figures
from templates.wording import mistake_title

Json = dict[str, object]
_PROBES = 2  # how many points two formulas are compared at


def rules(credits: Credits) -> Json:
    return {
        "credits": msgspec.to_builtins(credits),
        "allowance": {
            "correctForEach": allowance.CORRECT_FOR_EACH,
            "farOff": with_figures(allowance.FAR_OFF, ()),
            "suspect": with_figures(allowance.SUSPECT, ()),
        },
        "tables": {
            "zPlaces": tables.Z_PLACES,
            "zEnd": tables.Z_ROWS / 10,
            "places": tables.PLACES,
            "counts": [1, *tables.COUNTS],
            "critical": {
                "qt": [critical_values.T_ROWS, critical_values.T_PLACES],
                "qchisq": [critical_values.CHISQ_ROWS, critical_values.CHISQ_PLACES],
                "qf": [critical_values.F_ROWS, critical_values.F_PLACES],
            },
        },
    }


def marking(variant: Variant) -> Json:
    parts = (_part(variant, part) for part in variant.parts)
    return {"parts": [part for part in parts if part], "given": variant.given}


def _part(variant: Variant, part: Part) -> Json | None:
    match part:
        case NumberPart():
            return _number(variant, part)
        case ChoicePart():
            return _choice(variant, part)
        case FormulaPart():
            return _chosen_formula(variant, part)
        case TextPart():
            return _choice(variant, part.as_choice())
        case RubricPart():
            return None
        case _:
            assert_never(part)


def _number(variant: Variant, part: NumberPart) -> Json:
    copied = ("name", "points", "answer", "places", "integer", "least", "most", "leeway")
    return {
        **{field: getattr(part, field) for field in copied},
        "inPercent": may_be_in_percent(variant, part),
        "near": allowance.near_reach(variant, part),
        "follow": [tree(parse(route)) for route in part.follow],
        "table": [
            {
                "low": format(band.low, "f"),
                "high": format(band.high, "f"),
                "verdict": band.verdict,
                "credit": band.credit,
                **_feedback(variant, band),
            }
            for band in part.table
        ],
    }


def _choice(variant: Variant, part: ChoicePart) -> Json:
    return {
        "name": part.name,
        "points": part.points,
        "several": part.several,
        "choices": [
            {
                "letter": choice.letter,
                "right": choice.right,
                "value": choice.value,
                **({"follow": tree(parse(choice.follow))} if choice.follow else {}),
                **({"formula": tree(parse(choice.formula))} if choice.formula else {}),
                **_feedback(variant, choice),
            }
            for choice in part.choices
        ],
    }


def _chosen_formula(variant: Variant, part: FormulaPart) -> Json:
    """A formula part as a choice. `probes` are the points at which formulas are compared."""
    asked = _choice(variant, part.as_choice())
    if not all(choice.formula for choice in part.choices):  # from a version 1 key
        return asked
    return asked | {
        "symbols": [symbol.name for symbol in part.symbols],
        "follow": [tree(parse(route)) for route in part.follow],
        "probes": [point for point, _ in values_of(parse(part.answer), part.symbols)[:_PROBES]],
    }


def _feedback(variant: Variant, row: Band | Choice) -> Json:
    return {
        "mistake": row.mistake and mistake_title(row.mistake),
        "feedback": with_figures(row.feedback, variant.figures),
    }


def tree(node: Node) -> object:
    """A formula as js/maths/formula.js reads it. Exact numbers are text, since JSON has floats."""
    match node:
        case Const(str(text)):
            return {"text": text}
        case Const(int(whole)):
            return f"{whole:d}"
        case Const(fraction):
            return ["/", *str(fraction).split("/")]
        case Name(name):
            return {"name": name}
        case Call(function, args):
            return [function, *map(tree, args)]
