"""The solver. It never sees a problem's formulas, so it can check their keys."""

from problems.solver.solution import QUANTITIES, Quantity, Solution, solve

__all__ = ["QUANTITIES", "Quantity", "Solution", "solve"]
