"""A limit on the processor time that a problem file may take, since it may be anyone's."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from time import monotonic, thread_time
from typing import TYPE_CHECKING

from problems.errors import UserError

if TYPE_CHECKING:
    from problems.file.location import Place

SECONDS = 1.5  # to read a problem or to draw a variant; a thousand times what a variant needs
_GRACE = 0.05  # seconds before the processor's clock is first read, which is slow


@dataclass(slots=True)
class _Budget:
    seconds: float
    reserve: float  # what `extend` may add in all
    look_after: float  # on the wall clock, which a busy machine makes useless as the limit itself
    ends: float | None = None  # on the processor's clock
    added: float = 0


_UNLIMITED = _Budget(inf, 0, inf)
_budget = ContextVar("budget", default=_UNLIMITED)


class OutOfTimeError(UserError):
    """Raised bare by `check_time`, and then again with a message by `time_limit`."""

    place: "Place | None" = None  # of the innermost formula that was being worked out


def check_time() -> None:
    """Called from whatever can repeat."""
    budget = _budget.get()
    if monotonic() > budget.look_after:
        budget.ends = budget.ends or thread_time() + budget.seconds
        if (left := budget.ends - thread_time()) < 0:
            raise OutOfTimeError
        budget.look_after = monotonic() + left


def extend(steps: int) -> None:
    """Allow for one of so many steps. No time is saved up, so a slow step is still stopped soon.

    Each step gets twice its share of the reserve, since some cost more than others.
    """
    budget = _budget.get()
    if budget.ends and budget.added < budget.reserve:
        ends = min(budget.ends + 2 * budget.reserve / steps, thread_time() + budget.seconds)
        budget.ends, budget.added = ends, budget.added + ends - budget.ends


@contextmanager
def time_limit(place: "Place", seconds: float = SECONDS, reserve: float = 0) -> Iterator[None]:
    token = _budget.set(_Budget(seconds, reserve, monotonic() + min(seconds, _GRACE)))
    try:
        yield
    except OutOfTimeError as error:
        advice = "Shorten its lists, formulas and loops, or loosen `require`."
        message = (error.place or place).error(f"this is over the limit of {seconds:g} s. {advice}")
        raise OutOfTimeError(message) from None
    finally:
        _budget.reset(token)
