"""The closed forms of normal models, in SymPy: two candidates, or up to five that are alike."""

from functools import lru_cache
from typing import Any

from sympy import Rational, asin, erf, exp, expand, pi, sqrt

from problems.solver.model import Effect, Model, Normal

_EXPECTED_MAX = {
    3: 3 / (2 * sqrt(pi)),
    4: 3 / (2 * sqrt(pi)) * (1 + 2 * asin(Rational(1, 3)) / pi),
    5: 5 / (4 * sqrt(pi)) * (1 + 6 * asin(Rational(1, 3)) / pi),
}


@lru_cache(maxsize=64)
def closed_forms(model: Model, noise: Normal) -> dict[str, Any]:
    """Each quantity as a SymPy expression, by its name."""
    if model.count == 2:
        effect = _pair(model, noise)
    else:
        spread = Rational(noise.sds[0]) * sqrt(1 - Rational(noise.rho))
        effect = Effect(0, spread * _EXPECTED_MAX[model.count])
    return effect.quantities(Rational(model.best))


def _pair(model: Model, noise: Normal) -> Effect:
    first, second = noise.sds[0], noise.sds[-1]
    s = sqrt(Rational(first**2 + second**2 - 2 * noise.rho * first * second))
    lead = Rational(model.risks[-1] - model.risks[0])
    z = lead / s
    p = (1 + erf(z / sqrt(2))) / 2
    regret = expand(lead * (1 - p) if lead > 0 else -lead * p)
    return Effect(regret, s * exp(-(z**2) / 2) / sqrt(2 * pi), (p, 1 - p))
