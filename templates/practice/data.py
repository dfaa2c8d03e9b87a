"""What the page's scripts read, as JSON. Feedback is already HTML."""

import msgspec

from grader.marking.number_marks import may_be_in_percent
from problems.exam.settings import Credits
from problems.formula import tables
from problems.formula.parse import parse
from problems.formula.tree import Call, Const, Name, Node, names
from problems.sheet import Band, Choice, ChoicePart, NumberPart, Variant
from problems.solver import solve
from problems.solver.model import Normal
from problems.solver.options import read_model
from templates.markup.page import with_figures
from templates.wording import mistake_title

Json = dict[str, object]


def rules(credits: Credits) -> Json:
    return {
        "credits": msgspec.to_builtins(credits),
        "tables": {
            "zPlaces": tables.Z_PLACES,
            "zEnd": tables.Z_ROWS / 10,
            "places": tables.PLACES,
            "counts": [1, *tables.COUNTS],
        },
    }


def marking(variant: Variant) -> Json:
    parts = [
        _number(variant, part) if isinstance(part, NumberPart) else _choice(variant, part)
        for part in variant.asked
    ]
    return {"parts": parts, "given": variant.given}


def _number(variant: Variant, part: NumberPart) -> Json:
    copied = ("name", "points", "answer", "places", "integer", "least", "most", "derived")
    return {
        **{field: getattr(part, field) for field in copied},
        "inPercent": may_be_in_percent(variant, part),
        "follow": [
            {"names": sorted(names(route)), "tree": tree(route)}
            for route in map(parse, part.follow)
        ],
        "table": [
            {
                "low": format(band.low, "f"),
                "high": format(band.high, "f"),
                "verdict": band.verdict,
                "credit": band.credit,
                **_told(variant, band),
            }
            for band in part.table
        ],
    }


def _choice(variant: Variant, part: ChoicePart) -> Json:
    return {
        "points": part.points,
        "choices": [
            {
                "letter": choice.letter,
                "right": choice.right,
                "weight": part.weight(choice) if part.several else int(choice.right),
                **_told(variant, choice),
            }
            for choice in part.choices
        ],
    }


def _told(variant: Variant, row: Band | Choice) -> Json:
    return {
        "mistake": row.mistake and mistake_title(row.mistake),
        "feedback": with_figures(row.feedback, variant.figures),
    }


def tree(node: Node) -> object:
    """In the form that js/formula.js evaluates. Exact numbers are text, since JSON's are floats."""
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


def simulation(variant: Variant) -> Json:
    if variant.model is None:
        return {}
    model, solution = read_model(variant.model), solve(variant.model)
    noise = model.noise
    errors: Json = (
        {"sd": list(map(float, noise.sds)), "rho": float(noise.rho)}
        if isinstance(noise, Normal)
        else {"errors": list(map(float, noise.errors)), "probs": list(map(float, noise.probs))}
    )
    return {
        "model": {
            "risks": list(map(float, model.risks)),
            "count": model.count,
            "splitTies": model.split_ties,
            **errors,
        },
        "exact": {
            "score": solution.expected_min.value,
            "risk": solution.expected_selected_risk.value,
        },
    }
