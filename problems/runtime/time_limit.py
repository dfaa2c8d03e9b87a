"""A limit on the processor time that a problem file may take, since it is untrusted input."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic, thread_time
from typing import TYPE_CHECKING

from problems.errors import UserError

if TYPE_CHECKING:
    from problems.file.location import Location

SECONDS = 1.5  # to read a problem or to try one draw; a thousand times what a variant needs

# The deadline in processor time, and the soonest that it can come by the wall clock. Processor time
# needs a system call, and reading it for every formula made drawing a sixth slower.
_deadline = ContextVar("deadline", default=(inf, inf))


class OutOfTimeError(UserError):
    """Raised bare by `check_time`, and then again with a message by `time_limit`."""

    location: "Location | None" = None  # of the innermost formula that was being worked out


def check_time() -> None:
    """Raise if the deadline has passed. Call it from whatever can repeat."""
    deadline, soonest = _deadline.get()
    if monotonic() > soonest and thread_time() > deadline:
        raise OutOfTimeError


@contextmanager
def time_limit(location: "Location", seconds: float = SECONDS) -> Iterator[None]:
    """Set a deadline for `check_time`. Limits nest, and the earliest deadline counts."""
    deadline = thread_time() + seconds
    outer, soonest = _deadline.get()
    token = _deadline.set((min(deadline, outer), min(monotonic() + seconds, soonest)))
    try:
        yield
    except OutOfTimeError as error:
        if thread_time() <= deadline:  # another limit ran out
            raise
        advice = "Shorten its lists, formulas and loops, or loosen `require`."
        timed_out = OutOfTimeError(
            (error.location or location).error(f"this is over the limit of {seconds:g} s. {advice}")
        )
        timed_out.location = error.location
        raise timed_out from None
    finally:
        _deadline.reset(token)
