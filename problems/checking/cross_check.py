"""Checking a key against the solver and a simulation, neither of which sees its formulas."""

import math
from collections.abc import Iterator

from problems.checking.report import FaultError
from problems.errors import UserError
from problems.file.definitions import Scope
from problems.problem import Problem
from problems.sheet import NumberPart, Variant
from problems.solver import solve

_RUNS = 10_000
_SPARE_PLACES = 5  # a key must agree with the solver this far beyond the places that it asks for


def compare_with_solver(problem: Problem, values: Scope, variant: Variant) -> None:
    if variant.model is None:
        return
    try:
        solved = solve(variant.model).quantities
    except UserError as error:
        raise FaultError(problem.location.at("model").error(str(error)), variant) from None
    for part, quantity in _parts_with_quantity(variant):
        if quantity not in solved:
            reason = f"this model has no {quantity}. Count candidates from 0, and list their risks."
            raise _fault(problem, variant, part, "quantity", reason)
        expected, tolerance = solved[quantity].value, 10.0 ** -(part.places + _SPARE_PLACES)
        if not math.isclose(part.answer, expected, rel_tol=1e-13, abs_tol=tolerance):
            reason = (
                f"the key is {part.answer:.12g}, but the solver's {quantity} is {expected:.12g}. "
                "Mend the formula, or else the `model` or the `quantity`."
            )
            raise _fault(problem, variant, part, "answer", reason)
    if problem.optimism:
        stated, expected = problem.optimism.as_float(values), solved["optimism"].value
        if not math.isclose(stated, expected, rel_tol=1e-4, abs_tol=1e-9):
            reason = f"it gives {stated:.6g}, but the model's is {expected:.6g}. Mend one."
            raise FaultError(problem.optimism.location.error(reason), variant)


def compare_with_simulation(problem: Problem, variant: Variant, seed: int) -> None:
    from problems.solver.simulate import simulate  # and with it NumPy

    parts = list(_parts_with_quantity(variant))
    estimates = simulate(variant.model, seed, _RUNS) if variant.model and parts else {}
    for part, quantity in parts:
        if not (estimate := estimates[quantity]).contains(part.answer):
            reason = (
                f"the key is {part.answer:.6g}, but {_RUNS:,} simulated test sets give "
                f"{estimate.mean:.6g} ± {estimate.margin:.2g}."
            )
            raise _fault(problem, variant, part, "answer", reason)


def _parts_with_quantity(variant: Variant) -> Iterator[tuple[NumberPart, str]]:
    for part in variant.parts:
        if isinstance(part, NumberPart) and part.quantity:
            yield part, part.quantity


def _fault(problem: Problem, variant: Variant, part: NumberPart, key: str, why: str) -> FaultError:
    return FaultError(problem.location.at("parts", part.name, key).error(why), variant)
