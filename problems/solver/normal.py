"""Normal errors: by formula for two candidates, and otherwise by one integral."""

import math
from fractions import Fraction

from problems.solver.model import Effect, Model, Normal


def effect(model: Model, noise: Normal) -> Effect:
    if model.count == 1 or _certain(noise):
        return Effect(Fraction(0), Fraction(0), model.shares(model.risks))
    if model.count == 2:
        return _pair(model, noise)
    from problems.solver.integral import expected_max, integrate

    # The shared term moves all scores alike, which leaves independent errors of spread τ√(1 − ρ).
    sds = [sd * math.sqrt(1 - noise.rho) for sd in noise.sds]
    if not _alike(model, noise):
        return integrate(model, sds)
    chances = (Fraction(1, model.count),) * len(model.risks)
    return Effect(Fraction(0), sds[0] * expected_max(model.count), chances)


def has_closed_form(model: Model, noise: Normal) -> bool:
    return model.count == 2 or (model.count <= 5 and _alike(model, noise))


def _alike(model: Model, noise: Normal) -> bool:
    return len(set(model.risks)) == len(set(noise.sds)) == 1


def _certain(noise: Normal) -> bool:
    """Whether all errors are one and the same, so that the best candidate always wins."""
    return len(set(noise.sds)) == 1 and (noise.rho == 1 or noise.sds[0] == 0)


def _pair(model: Model, noise: Normal) -> Effect:
    first, second = noise.sds[0], noise.sds[-1]
    # s² = τ₁² + τ₂² − 2ρτ₁τ₂, as two terms that cannot cancel.
    s = math.hypot(first - second, math.sqrt(2 * (1 - noise.rho)) * math.sqrt(first * second))
    lead = model.risks[-1] - model.risks[0]
    z = lead / s
    chances = (math.erfc(-z / math.sqrt(2)) / 2, math.erfc(z / math.sqrt(2)) / 2)
    optimism = s * math.exp(-z * z / 2) / math.sqrt(math.tau)
    return Effect(min(abs(lead) * min(chances), optimism), optimism, chances)
