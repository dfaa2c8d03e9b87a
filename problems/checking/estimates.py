"""The size of a space that is too large to list, from a random sample of its variants."""

import math
from collections import Counter
from decimal import Decimal

from problems.checking.report import Count
from problems.problem import Problem

Sharing = Counter[tuple[str, ...]]  # how many of the sample's variants have each set of answers
_ENOUGH = 10  # pairs with the same answers, for an estimate rather than a bound


def estimate_variants(problem: Problem, accepted: float, sharing: Sharing) -> Count:
    combinations = math.prod(
        len({tuple(row.get(name) for name in problem.deciding) for row in axis})
        for axis in problem.space.axes
    )
    return Count(max(_two_digits(combinations * accepted), sharing.total()), "about")


def estimate_answers(variants: int, sharing: Sharing) -> Count:
    """The number of different sets of answers, n, from how often two variants agree.

    1/n = P(the same variant) + P(different variants with the same answers).
    """
    pairs = max(math.comb(sharing.total(), 2), 1)
    agreeing = sum(math.comb(count, 2) for count in sharing.values())
    enough = agreeing >= _ENOUGH
    # Otherwise, about the upper 95% limit on the mean of a Poisson count.
    expected = agreeing if enough else agreeing + 2 * math.sqrt(agreeing) + 3
    count = max(_two_digits(1 / (1 / max(variants, 1) + expected / pairs)), len(sharing))
    return Count(count, "about" if enough else "at least")


def _two_digits(count: float) -> int:
    return int(Decimal(f"{count:.2g}"))
