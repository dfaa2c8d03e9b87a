"""Monte Carlo estimates of the solver's quantities: draw scores, pick the lowest, and average."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from problems.sheet import SolveOptions
from problems.solver.model import Discrete, Effect, Model, Normal
from problems.solver.options import read_model

RUNS = 20_000
_MOST_DRAWN = 10  # of more copies than this, only the lowest score is drawn
_LOG_ODDS = 25  # a correct value falls outside the margin about once in e^25 times

_Winners = tuple[NDArray[Any], NDArray[Any]]  # for each run: who won, and with what error


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float

    def contains(self, value: float) -> bool:
        return abs(value - self.mean) <= self.margin + 4 * math.ulp(value)


def simulate(options: SolveOptions, seed: int, runs: int = RUNS) -> dict[str, Estimate]:
    """Estimates by the names of `Solution.quantities`."""
    model, rng = read_model(options), np.random.default_rng(seed)
    best, noise = model.best, model.noise
    excess = np.array([float(risk - best) for risk in model.risks] * min(model.copies, _MOST_DRAWN))
    if isinstance(noise, Normal):
        winner, error = _normal(model, noise, excess, rng, runs)
        span = float(max(noise.sds))
    else:
        winner, error = _discrete(model, noise, rng, runs)
        span = float(noise.errors[-1] - noise.errors[0])
    listed = 0 if "count" in options else len(model.risks)
    outcomes = Effect(excess[winner], -error, tuple(winner == j for j in range(listed)))
    levels = Effect(0, 0).quantities(float(best))
    return {
        name: _estimate(sample, levels.get(name, 0), span + excess.max() if name in levels else 1)
        for name, sample in outcomes.quantities(0).items()
    }


def _estimate(sample: NDArray[Any], level: float, span: float) -> Estimate:
    """Bernstein's bound. Its second term allows for outcomes too rare to have been seen."""
    share = _LOG_ODDS / len(sample)
    margin = sample.std() * math.sqrt(2 * share) + span * share
    return Estimate(level + float(sample.mean()), float(margin))


def _normal(
    model: Model, noise: Normal, excess: NDArray[Any], rng: np.random.Generator, runs: int
) -> _Winners:
    if model.copies > _MOST_DRAWN:
        # The least of M uniforms is Beta(1, M).
        own = np.vectorize(NormalDist().inv_cdf)(rng.beta(1, model.copies, (runs, 1)))
    else:
        own = rng.standard_normal((runs, model.count))
    shared = rng.standard_normal((runs, 1)) * math.sqrt(abs(noise.rho))
    if noise.rho < 0 and model.count == 2:
        shared = shared * [1, -1]
    errors = (shared + own * math.sqrt(1 - abs(noise.rho))) * np.array(noise.sds, dtype=float)
    return _lowest(model, excess[: errors.shape[1]] + errors, errors, rng)


def _discrete(model: Model, noise: Discrete, rng: np.random.Generator, runs: int) -> _Winners:
    errors, probs = np.array(noise.errors, dtype=float), np.array(noise.probs, dtype=float)
    if model.copies > 1:
        seen = rng.multinomial(model.copies, probs, runs) > 0
        return np.zeros(runs, dtype=int), errors[seen.argmax(axis=1)]
    # Scores are compared by their exact ranks, since floats would miss that 0.1 + 0.2 ties 0.3.
    scores = [[risk + error for error in noise.errors] for risk in model.risks]
    ranks = np.unique(np.array(scores), return_inverse=True)[1].reshape(model.count, -1)
    drawn = rng.choice(len(errors), (runs, model.count), p=probs)
    return _lowest(model, ranks[np.arange(model.count), drawn], errors[drawn], rng)


def _lowest(
    model: Model, scores: NDArray[Any], errors: NDArray[Any], rng: np.random.Generator
) -> _Winners:
    tied = scores == scores.min(axis=1, keepdims=True)
    winner = (tied * (1 + rng.random(tied.shape)) if model.split_ties else tied).argmax(axis=1)
    return winner, errors[np.arange(len(winner)), winner]
