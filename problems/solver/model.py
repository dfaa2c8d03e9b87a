"""Candidates with true risks R_j and scores T_j = R_j + ε_j, and what choosing the lowest does."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Number = Fraction | float  # a Fraction is exact


@dataclass(frozen=True)
class Normal:
    sds: tuple[Fraction, ...]  # one for each of the model's risks
    rho: Fraction


@dataclass(frozen=True)
class Discrete:
    """Independent errors from one distribution: distinct, in ascending order, each possible."""

    errors: tuple[Fraction, ...]
    probs: tuple[Fraction, ...]


@dataclass(frozen=True)
class Model:
    risks: tuple[Fraction, ...]
    noise: Normal | Discrete
    copies: int = 1  # above 1, a single risk stands for this many candidates
    split_ties: bool = True  # at random; otherwise the first listed wins

    @property
    def count(self) -> int:
        return len(self.risks) * self.copies

    @property
    def best(self) -> Fraction:
        return min(self.risks)

    def shares(self, scores: Sequence[Fraction | None]) -> tuple[Fraction, ...]:
        """Each candidate's chance when the scores are certain. A score of None cannot win."""
        lowest = min((score for score in scores if score is not None), default=None)
        tied = [j for j, score in enumerate(scores) if score is not None and score == lowest]
        winners = set(tied if self.split_ties else tied[:1])
        return tuple(Fraction(j in winners, len(winners) or 1) for j in range(len(scores)))


@dataclass(frozen=True)
class Effect:
    """The effects of selection, without the best risk, since adding that would lose their digits.

    The fields are numbers, SymPy expressions or arrays of simulated outcomes.
    """

    regret: Any
    optimism: Any
    p_selected: tuple[Any, ...] = ()

    def quantities(self, best: Any) -> dict[str, Any]:
        gap = self.regret - self.optimism
        return {
            "expected_min": best + gap,
            "expected_selected_risk": best + self.regret,
            "optimism": self.optimism,
            "gap_to_best": gap,
            "regret": self.regret,
            **{f"p_selected[{j}]": p for j, p in enumerate(self.p_selected)},
        }
