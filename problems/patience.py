"""A limit on the processor time that a problem file may take, since it may be anyone's."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic, thread_time
from typing import TYPE_CHECKING

from problems.errors import UserError

if TYPE_CHECKING:
    from problems.file.place import Place

SECONDS = 1.5  # to read a problem or to draw a variant; a thousand times what a variant needs
_deadlines = ContextVar("deadlines", default=(inf, inf))


class OutOfTimeError(UserError):
    """Raised bare by `check_time`, and then again with a message by `time_limit`."""

    place: "Place | None" = None  # of the innermost formula that was being worked out


def check_time() -> None:
    """Called from whatever can repeat. Reading the wall clock first is what makes it cheap."""
    wall, processor = _deadlines.get()
    if monotonic() > wall and thread_time() > processor:
        raise OutOfTimeError


@contextmanager
def time_limit(place: "Place", seconds: float = SECONDS) -> Iterator[None]:
    token = _deadlines.set((monotonic() + seconds, thread_time() + seconds))
    try:
        yield
    except OutOfTimeError as error:
        advice = "Shorten its lists, formulas and loops, or loosen `require`."
        message = (error.place or place).error(f"this is over the limit of {seconds:g} s. {advice}")
        raise OutOfTimeError(message) from None
    finally:
        _deadlines.reset(token)
