"""What the page simulates: a model, the solver's means for it, and the scale of its scores."""

from collections.abc import Sequence

from problems.sheet import NumberPart, SolveOptions, Variant
from problems.solver import solve
from problems.solver.model import Normal
from problems.solver.options import read_model
from templates.practice.marking_data import Json

LOWEST_WINS: Json = {"name": "lowest"}
_ROUNDING = 0.0051  # a choice shows its value to two places or more
_TOPS = (100, 1, 0)  # a model's risk is one of these minus a percentage, a share or a gain


def simulation(options: SolveOptions, scale: Json = LOWEST_WINS) -> Json:
    model, solution = read_model(options), solve(options)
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
        "scale": scale,
    }


def score_scale(variants: Sequence[Variant]) -> Json:
    """How one problem's scores relate to its model's, in which the lowest always wins.

    A model with risks of 0 describes only luck, whichever way its scores run. Where the
    problem never shows the model's risks, but always shows `top` minus them, the highest score
    wins. In both cases a score is shown as `top` minus the model's.
    """
    risks = [(v, [*map(float, read_model(v.model).risks)]) for v in variants if v.model]
    if not any(any(values) for _, values in risks):
        return {"name": "luck", "top": 0}
    if not all(_has_numbers(variant, values) for variant, values in risks):
        for top in _TOPS:
            if all(_has_numbers(v, [top - risk for risk in values]) for v, values in risks):
                return {"name": "highest", "top": top}
    return LOWEST_WINS


def _has_numbers(variant: Variant, wanted: Sequence[float]) -> bool:
    """Whether the question shows, or asks for, every one of these."""
    numbers = list(variant.given)
    for part in variant.asked:
        if isinstance(part, NumberPart):
            numbers.append(part.answer)
        else:
            numbers += [c.value for c in part.choices if c.right and c.value is not None]
    return all(any(abs(each - number) <= _ROUNDING for number in numbers) for each in wanted)
