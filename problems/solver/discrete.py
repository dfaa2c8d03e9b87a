"""Models with discrete errors, solved in exact fractions without listing the outcomes."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from problems.solver.model import Discrete, Effect, Model, Number

MAX_BITS = 14_000  # of a fraction worth printing; Python refuses integers of over 4,300 digits


class _Step(NamedTuple):
    """One error, with P(ε = error) and P(ε ≥ error) as whole weights."""

    error: Fraction
    at: int
    at_least: int


def effect(model: Model, noise: Discrete) -> Effect:
    if model.copies > 1:
        return Effect(Fraction(0), -_expected_min_error(noise, model.copies))
    return _unequal_risks(model, noise)


def _steps(noise: Discrete) -> list[_Step]:
    scale = math.lcm(*(prob.denominator for prob in noise.probs))
    weights = [int(prob * scale) for prob in noise.probs]
    below = accumulate(weights, initial=0)
    return [_Step(e, w, scale - b) for e, w, b in zip(noise.errors, weights, below, strict=False)]


def _expected_min_error(noise: Discrete, count: int) -> Number:
    """The lowest error, plus each rise to the next one times P(min ≥ next) = P(ε ≥ next)^M."""
    steps = _steps(noise)
    scale = steps[0].at_least

    def all_reach(step: _Step) -> Number:
        if count * math.log2(scale) <= MAX_BITS:
            return Fraction(step.at_least, scale) ** count
        below = (scale - step.at_least) / scale
        return math.exp(count * math.log1p(-below)) if below < 1 else 0.0

    rises = ((step.error - last.error) * all_reach(step) for last, step in pairwise(steps))
    return steps[0].error + sum(rises)


def _unequal_risks(model: Model, noise: Discrete) -> Effect:
    """Go up through the possible scores x, sharing P(min = x) among the candidates that have x."""
    steps = _steps(noise)
    by_score: defaultdict[Fraction, dict[int, _Step]] = defaultdict(dict)
    for j, risk in enumerate(model.risks):
        for step in steps:
            by_score[risk + step.error][j] = step
    # Chances are whole numbers out of `total`, which is a multiple of any number that can tie.
    total = steps[0].at_least ** model.count * math.lcm(*range(1, model.count + 1))
    survival = total  # P(min ≥ x)
    wins = [0] * model.count
    by_error: Counter[Fraction] = Counter()
    share = _ties_split if model.split_ties else _first_listed_wins
    for score in sorted(by_score):
        tied = by_score[score]
        for (j, step), won in zip(tied.items(), share(survival, [*tied.values()]), strict=True):
            wins[j] += won
            by_error[step.error] += won
            survival -= won
        if not survival:
            break
    best = model.best
    regret = sum((risk - best) * won for risk, won in zip(model.risks, wins, strict=True))
    optimism = -sum(error * won for error, won in by_error.items())
    return Effect(regret / total, optimism / total, tuple(Fraction(won, total) for won in wins))


def _first_listed_wins(survival: int, tied: list[_Step]) -> list[int]:
    """Each candidate in turn wins if it scores x, given that it scores no less."""
    wins = []
    for step in tied:
        wins.append(survival // step.at_least * step.at)
        survival -= wins[-1]
    return wins


def _ties_split(survival: int, tied: list[_Step]) -> list[int]:
    """Break ties by a uniform draw v: j wins with P(T_j = x)·∫₀¹ H_j(v) dv.

    Here f_k(v) = P(T_k ≥ x) − v·P(T_k = x), Q = ∏ f_k and H_j = Q/f_j. The coefficients of v^n,
    q and h, follow one from the other by f_j·H_j = Q and Q′ = −Σ P(T_j = x)·H_j.
    """
    copies = Counter(tied)
    q, h, areas = survival, [0] * len(copies), [0] * len(copies)
    for n in range(1, len(tied) + 1):
        h = [(q + step.at * last) // step.at_least for step, last in zip(copies, h, strict=True)]
        terms = [step.at * each // n for step, each in zip(copies, h, strict=True)]
        areas = [area + term for area, term in zip(areas, terms, strict=True)]
        q = -sum(count * term for count, term in zip(copies.values(), terms, strict=True))
    wins = dict(zip(copies, areas, strict=True))
    return [wins[step] for step in tied]
