"""Finding the progress that pages of format version 1 left in a browser or an LMS.

Such a page stored it under a fingerprint of its problems' sources, and listed the problems by
position. version-1.json has the fingerprints of that version's bank, whose sources have changed.

Version 1 drew a `practice --web` page from a random seed that it did not keep. The answers typed on
that page fit no other, so it is kept as a copy, to which the new page links.
"""

import html
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from problems.course import header_of
from problems.exam.settings import Exam, Slot
from problems.sheet import Record
from templates.environment import render
from templates.practice.fingerprint import fingerprint

COPY_NAME = "practice-0.1.0.html"

_SETTINGS = re.compile(r'<script type="application/json" id="settings">(.*?)</script>', re.DOTALL)
_TITLE = re.compile(r'<span class="ring">\d+</span>\s*<span>(.*?)</span>', re.DOTALL)
_BANK = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))


class EarlierPage(Record, frozen=True):
    id: str
    names: tuple[str, ...]  # of its problems, in its order
    file: str = ""  # the name of its copy beside the new page, if one is kept


def page_of(exam: Exam, slots: Sequence[Slot], seed: str, scorm: bool) -> EarlierPage:
    """The page that version 1 made from these problems. `seed` is empty for `practice --web`."""
    fields = ("name", "source", "points", "path")
    stored = [{name: value for name in fields if (value := getattr(s, name))} for s in slots]
    identity = fingerprint(seed, scorm, exam.title, exam.course, stored)
    return EarlierPage(identity, tuple(slot.name for slot in slots))


def bank_pages() -> list[EarlierPage]:
    """The `practice --web` pages of the whole bank, and of each of its problems alone."""
    whole = EarlierPage(_BANK["bank"], tuple(each["name"] for each in _BANK["problems"]))
    return [whole, *(EarlierPage(each["alone"], (each["name"],)) for each in _BANK["problems"])]


def pages_known_to(page: str, slots: Iterable[Slot]) -> list[EarlierPage]:
    """The version 1 pages that this HTML lists, or the page itself if it is of version 1."""
    settings = _settings(page)
    if settings is None:
        return []
    if settings.earlier is not None:
        return settings.earlier
    names = {each["title"]: each["name"] for each in _BANK["problems"]}
    names |= {header_of(slot).title: slot.name for slot in slots}
    titles = map(html.unescape, _TITLE.findall(page))
    return [EarlierPage(settings.id, tuple(names.get(title, "") for title in titles), COPY_NAME)]


def copy_to_keep(page: str) -> str | None:
    """What to save as `COPY_NAME` before this HTML is replaced, if it is of version 1."""
    settings = _settings(page)
    if settings is None or settings.earlier is not None:
        return None
    return page + render("practice/version-1-copy.html", id=settings.id)


class _Settings(msgspec.Struct):
    id: str
    earlier: list[EarlierPage] | None = None  # version 1 had no such list


def _settings(page: str) -> _Settings | None:
    found = _SETTINGS.search(page)
    try:
        return msgspec.json.decode(found[1], type=_Settings) if found else None
    except msgspec.DecodeError:
        return None
