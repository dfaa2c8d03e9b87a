"""Slow, plain answers to compare the solver with."""

from fractions import Fraction
from itertools import product
from math import prod

import mpmath as mp


def enumerated(risks, errors, probs, ties):
    """Every outcome, listed."""
    lowest, chances = 0, [Fraction(0)] * len(risks)
    for outcome in product(zip(errors, probs, strict=True), repeat=len(risks)):
        scores = [risk + error for risk, (error, _) in zip(risks, outcome, strict=True)]
        chance = prod(prob for _, prob in outcome)
        winners = [j for j, score in enumerate(scores) if score == min(scores)]
        winners = winners if ties == "split" else winners[:1]
        lowest += chance * min(scores)
        for j in winners:
            chances[j] += chance / len(winners)
    return _quantities(risks, lowest, chances)


@mp.workdps(20)
def integrated(risks, sds):
    """Independent normal scores with positive spreads, by mpmath's adaptive quadrature."""
    pairs = [(mp.mpf(risk), mp.mpf(sd)) for risk, sd in zip(risks, sds, strict=True)]
    top = min(risk + 9 * sd for risk, sd in pairs)
    cuts = sorted({min(risk + k * sd, top) for risk, sd in pairs for k in (-9, -3, 0, 3, 9)})

    def above(x, skipped=None):
        return prod(mp.ncdf((r - x) / s) for j, (r, s) in enumerate(pairs) if j != skipped)

    def area(function):
        return mp.quad(function, cuts, method="gauss-legendre", maxdegree=4)

    chances = [area(lambda x, j=j: mp.npdf(x, *pairs[j]) * above(x, j)) for j in range(len(pairs))]
    return _quantities([risk for risk, _ in pairs], cuts[0] + area(above), chances)


@mp.workdps(25)
def expected_max(count):
    """∫ P(max > x) dx from a point that the maximum never falls below."""
    return -12 + mp.quad(lambda x: 1 - mp.ncdf(x) ** count, mp.linspace(-12, 12, 25), maxdegree=5)


def _quantities(risks, lowest, chances):
    selected = sum(risk * chance for risk, chance in zip(risks, chances, strict=True))
    return {
        "expected_min": lowest,
        "expected_selected_risk": selected,
        "optimism": selected - lowest,
        "gap_to_best": lowest - min(risks),
        "regret": selected - min(risks),
        **{f"p_selected[{j}]": chance for j, chance in enumerate(chances)},
    }
