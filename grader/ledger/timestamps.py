"""Reading the timestamps of LMSs and forms, and the numbers that a browser adds to file names."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_MONTH_FIRST, _DAY_FIRST = ("%m %d %Y", "%m %d %y"), ("%d %m %Y", "%d %m %y")
_TIMES = ("%H %M %S", "%H %M", "%I %M %S %p", "%I %M %p")
_ZONE = re.compile(
    r"(?:\s+(?![AP]M)[A-Z]{2,5}|(?<=:\d\d)Z)(?:[+-][\d:]+)?$|(?<=:\d\d) ?[+-][\d:]+$"
)
_WEEKDAY = re.compile(r"^[A-Z][a-z]+day,")
_RUN_TOGETHER = re.compile(r" (\d{1,2})(\d\d)((?: [AP]M)?)$")  # Brightspace's "926 PM"
_NUMERIC = re.compile(r"(\d\d?)([/.-])(\d\d?)\2")
_COPY_NUMBER = re.compile(r" ?\((\d{1,9})\)(?=(?:\.\w+)?$)")
_MONTHS = 12


@dataclass(frozen=True)
class Clock:
    """Reads timestamps both day first and month first, until one of them shows which is meant."""

    day_first: tuple[bool, ...] = (False, True)

    @classmethod
    def of(cls, timestamps: Iterable[str]) -> "Clock":
        dates = [found for text in timestamps if (found := _NUMERIC.match(text))]
        days_lead = any(int(date[1]) > _MONTHS or date[2] == "." for date in dates)
        months_lead = any(int(date[3]) > _MONTHS for date in dates)
        return cls() if days_lead == months_lead else cls((days_lead,))

    def compare(self, first: str, second: str) -> int:
        """1 if the first is later under every reading, -1 if the second is, and else 0."""
        if not (first and second) or first == second:
            return 0
        pairs = [(_time(first, each), _time(second, each)) for each in self.day_first]
        orders = {(a > b) - (a < b) for a, b in pairs if a and b}
        return orders.pop() if len(orders) == 1 else 0

    def time(self, timestamp: str) -> datetime | None:
        """The time, without its zone, if it can be read in just one way."""
        times = {_time(timestamp, each) for each in self.day_first if timestamp} - {None}
        return times.pop() if len(times) == 1 else None


@lru_cache(maxsize=4096)
def _time(timestamp: str, day_first: bool) -> datetime | None:
    text = _RUN_TOGETHER.sub(r" \1:\2\3", _WEEKDAY.sub("", _ZONE.sub("", timestamp)))
    words = " ".join(re.findall(r"\d+|[^\W\d_]{2,}", re.sub(r"(?<=:\d\d)\.\d+", "", text)))
    for day in (*(_DAY_FIRST if day_first else _MONTH_FIRST), *_DAYS):
        for time in _TIMES:
            with suppress(ValueError):
                return datetime.strptime(words, f"{day} {time}")
    return None


def copy_numbers(name: str) -> tuple[str, tuple[int, ...]]:
    """Split off a browser's numbers: `a (2).zip/b.txt` gives `a.zip/b.txt` and (2, 0)."""
    steps = name.split("/")
    numbers = (int(found[1]) if (found := _COPY_NUMBER.search(step)) else 0 for step in steps)
    return "/".join(_COPY_NUMBER.sub("", step) for step in steps), tuple(numbers)
