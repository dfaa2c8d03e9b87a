"""How many days late each student's work is."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import ceil

from grader.ledger.timestamps import Clock
from grader.term.people import Person


def days_late(people: Sequence[Person], exam: int, due: datetime | None) -> dict[Person, int]:
    """Days or parts of one, for each student whose work has a timestamp that can be read.

    Times are as the LMS shows them, so a zone is ignored. Where dates such as 3/4/2027 could have
    the day or the month first, they are read the way that puts the class nearer to the due date.
    """
    if due is None:
        return {}
    stamps = {each: each.sittings[exam].timestamps for each in people if exam in each.exams_sat}
    orders = Clock.of(stamp for own in stamps.values() for stamp in own).day_first
    readings = (_delays(stamps, Clock((order,)), due.replace(tzinfo=None)) for order in orders)
    delays = min(readings, key=lambda each: sum(map(abs, each.values()), timedelta()))
    return {person: max(ceil(delay / timedelta(days=1)), 0) for person, delay in delays.items()}


def _delays(
    stamps: Mapping[Person, Sequence[str]], clock: Clock, due: datetime
) -> dict[Person, timedelta]:
    """The time from the due date to each student's latest timestamp."""
    times = {person: [*filter(None, map(clock.time, own))] for person, own in stamps.items()}
    return {person: max(own) - due for person, own in times.items() if own}
