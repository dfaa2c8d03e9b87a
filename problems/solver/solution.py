"""`solve`, and the six quantities that it gives for a model."""

from dataclasses import dataclass, field
from fractions import Fraction

from problems.sheet import SolveOptions
from problems.solver import discrete, normal
from problems.solver.model import Effect, Model, Normal, Number
from problems.solver.options import read_model

QUANTITIES = ("expected_min", "expected_selected_risk", "optimism", "gap_to_best", "regret")


@dataclass(frozen=True)
class Quantity:
    name: str = field(repr=False)
    number: Number  # a Fraction where it is known to be one
    model: Model = field(repr=False)

    @property
    def value(self) -> float:
        return float(self.number) + 0.0  # never −0.0

    @property
    def exact(self) -> str | None:
        """A fraction or closed form that SymPy can read, or None. Only this imports SymPy."""
        if isinstance(self.number, Fraction):
            size = max(abs(self.number.numerator), self.number.denominator).bit_length()
            return str(self.number) if size <= discrete.MAX_BITS else None
        noise = self.model.noise
        if not isinstance(noise, Normal) or not normal.has_closed_form(self.model, noise):
            return None
        from problems.solver.closed_forms import closed_forms

        return str(closed_forms(self.model, noise)[self.name])


@dataclass(frozen=True)
class Solution:
    expected_min: Quantity
    expected_selected_risk: Quantity
    optimism: Quantity
    gap_to_best: Quantity
    regret: Quantity
    p_selected: tuple[Quantity, ...]  # empty where `count` was given

    @property
    def quantities(self) -> dict[str, Quantity]:
        """All of them, by the names that a part's `quantity` uses, such as "p_selected[0]"."""
        everything = [*(getattr(self, name) for name in QUANTITIES), *self.p_selected]
        return {quantity.name: quantity for quantity in everything}


def solve(options: SolveOptions) -> Solution:
    model = read_model(options)
    noise = model.noise
    effect = (
        normal.effect(model, noise) if isinstance(noise, Normal) else discrete.effect(model, noise)
    )
    regret = effect.regret if len(set(model.risks)) > 1 else Fraction(0)
    chances = () if "count" in options else effect.p_selected
    numbers = Effect(regret, effect.optimism, chances).quantities(model.best)
    found = {name: Quantity(name, number, model) for name, number in numbers.items()}
    return Solution(
        **{name: found.pop(name) for name in QUANTITIES}, p_selected=tuple(found.values())
    )
