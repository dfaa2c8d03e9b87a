"""Independent normal scores: each candidate's density times the others' upper tails, integrated.

The lowest score is below top = min(R_j + REACH·τ_j), so a candidate that can win has |R_j − top|
within REACH·τ_j. Measured down from `top`, candidates with a small spread therefore lie near zero,
where floats are dense. Quadrature panels that widen with depth then resolve every spread.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from problems.solver.model import Effect, Model

Array = NDArray[np.float64]

REACH = 11  # 10⁹ candidates put a chance of 2e-19 beyond 11 standard deviations
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(32)
_erfc = np.vectorize(math.erfc, otypes=[float])


@lru_cache(maxsize=4096)
def expected_max(count: int) -> float:
    """a_M, the expected largest of M standard normals."""
    return _wins_and_optimism(np.array([float(REACH)]), np.ones(1), count)[1]


def integrate(model: Model, sds: Sequence[float]) -> Effect:
    reaches = [REACH * Fraction(sd) for sd in sds]
    top = min(risk + reach for risk, reach in zip(model.risks, reaches, strict=True))
    contenders = [j for j, risk in enumerate(model.risks) if risk - reaches[j] < top]
    depths = np.array([float(top - model.risks[j]) for j in contenders])
    spreads = np.array([sds[j] for j in contenders])
    wins, optimism = _wins_and_optimism(depths, spreads, 1)
    # A candidate with no spread and a risk of `top` wins when all the others score above it.
    pairs = zip(model.risks, sds, strict=True)
    fixed = [top if pair == (top, 0) else None for pair in pairs]
    unbeaten = math.exp(_log_upper_tail(depths / spreads).sum())
    chances = [share * unbeaten for share in model.shares(fixed)]
    for j, won in zip(contenders, wins, strict=True):
        chances[j] = min(float(won), 1.0)
    best = model.best
    regret = math.fsum((risk - best) * p for risk, p in zip(model.risks, chances, strict=True))
    return Effect(regret, max(optimism, regret), tuple(chances))


def _wins_and_optimism(depths: Array, sds: Array, copies: int) -> tuple[Array, float]:
    """For candidates at `depths` below the top: each one's chance of winning, and the optimism."""
    wins, optimism = np.zeros(len(sds)), 0.0
    for start, width, live in reversed([*_panels(depths + REACH * sds, sds)]):
        sd = sds[live, None]
        z = (depths[live, None] - start - width * (_NODES + 1) / 2) / sd
        tails = _log_upper_tail(z)
        log_survival = copies * tails.sum(axis=0)  # log P(min > x)
        density = np.exp(log_survival - tails - z * z / 2) / math.sqrt(math.tau)
        mass = copies * density * _WEIGHTS * (width / 2 / sd)
        wins[live] += mass.sum(axis=1)
        optimism -= float((mass * z * sd).sum())
        if log_survival.min() < -(REACH**2) / 2:
            break
    return wins, optimism


def _panels(ends: Array, sds: Array) -> Iterator[tuple[float, float, NDArray[np.bool_]]]:
    """Each panel's start and width, and the candidates that reach down to it."""
    start = 0.0
    while (live := ends > start).any():
        width = float(sds[live].min())
        yield start, width, live
        start += width


def _log_upper_tail(z: Array) -> Array:
    """log(1 − Φ(z)), to full relative precision on both sides."""
    small = _erfc(np.abs(z) / math.sqrt(2)) / 2
    logs: Array = np.where(z < 0, np.log1p(-small), np.log(small))
    return logs
