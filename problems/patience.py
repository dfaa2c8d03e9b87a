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
    from problems.file.place import Place

SECONDS = 1.5  # to read a problem or to draw a variant; a thousand times what a variant needs
_GRACE = 0.05  # seconds before the processor's clock is first read, which is slow


@dataclass(slots=True)
class _Budget:
    seconds: float
    look_after: float  # on the wall clock, which a busy machine makes useless as the limit itself
    ends: float | None = None  # on the processor's clock


_UNLIMITED = _Budget(inf, inf)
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


@contextmanager
def time_limit(place: "Place", seconds: float = SECONDS) -> Iterator[None]:
    token = _budget.set(_Budget(seconds, monotonic() + min(seconds, _GRACE)))
    try:
        yield
    except OutOfTimeError as error:
        advice = "Shorten its lists, formulas and loops, or loosen `require`."
        message = (error.place or place).error(f"this is over the limit of {seconds:g} s. {advice}")
        raise OutOfTimeError(message) from None
    finally:
        _budget.reset(token)
