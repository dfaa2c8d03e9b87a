"""The review list as the summary and the class report show it."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from grader.review.doubts.records import Doubt


def review_list(doubts: Iterable[Doubt]) -> list[Doubt]:
    """The doubts, with those that one line would settle for a whole file shown as one."""
    alike: dict[object, list[Doubt]] = defaultdict(list)
    for each in doubts:
        alike[each.kind, each.file, each.label, each.evidence].append(each)
    return [each for group in alike.values() for each in _merged(group)]


def _merged(group: list[Doubt]) -> list[Doubt]:
    first, *rest = group
    shared = tuple(option for option in first.options if all(option in d.options for d in rest))
    if not (rest and shared):
        return group
    holds = tuple(dict.fromkeys(student for each in group for student in each.holds))
    return [replace(first, student=None, place="", holds=holds, options=shared)]
