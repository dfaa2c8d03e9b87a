"""What checking a problem finds."""

from typing import Literal

from msgspec import Struct

from problems.errors import UserError
from problems.sheet import Variant


class FaultError(UserError):
    """A fault in a problem, with the variant that shows it."""

    def __init__(self, message: object, variant: Variant) -> None:
        super().__init__(message)
        self.variant = variant


class Count(Struct, frozen=True):
    count: int
    kind: Literal["exact", "about", "at least"]


class Rejection(Struct, frozen=True):
    reason: str
    share: float  # of all draws


class Findings(Struct, frozen=True):
    drawn: int  # variants that were built, and compared with the solver where it applies
    rendered: int  # of those, how many were also simulated and rendered
    swept: int  # draws on which a division, root, logarithm or index was tried
    variants: Count
    answers: Count  # different sets of answers
    rejected: tuple[Rejection, ...]
    verified: tuple[str, ...]  # the parts that the solver and the simulation confirmed
    unverified: tuple[str, ...]
    notes: tuple[str, ...]


class Report(Struct, frozen=True):
    """Either findings, or a fault with the variant that shows it, where one could be built."""

    problem: str
    findings: Findings | None = None
    fault: str | None = None
    variant: Variant | None = None
