"""The table for points that are given on paper."""

from collections.abc import Mapping, Sequence

from grader.answers.paper_points import points_name, seal
from problems.exam.key import Key
from templates.wording import short

MAX_OF = "max of "  # before a label, it heads a column that `grade` passes over

Maxima = Mapping[str, Mapping[str, float]]  # by sheet code and label


def points_table(key: Key, answers: Sequence[Sequence[str]], maxima: Maxima) -> list[list[str]]:
    """The blank table of answers, with each part's maximum in its heading, and the exam's seal.

    Where shuffled sheets give a label different maxima, each row has its own in further columns.
    """
    heading, *rows = answers
    labels = {label for each in maxima.values() for label in each}
    stated = {label: _stated_maximum(key, label, maxima) for label in labels}
    top = [f"{points_name(c)} (max {stated[c] or 'varies'})" if c in labels else c for c in heading]
    varying = [cell for cell in heading if cell in labels and not stated[cell]]
    top += [*(MAX_OF + label for label in varying), seal(key)]
    if not varying:
        return [top, *map(list, rows)]
    table = [top]
    for row in rows:
        own = maxima[row[-1]]
        table.append([*row, *[""] * len(labels), *(_maximum(own, label) for label in varying)])
    return table


def _stated_maximum(key: Key, label: str, maxima: Maxima) -> str:
    """The maximum for a heading, or each version's. Empty where students' own sheets differ."""
    if len(different := {_maximum(each, label) for each in maxima.values()}) == 1:
        return different.pop()
    if not key.exam.versions:
        return ""
    return ", ".join(f"{e.student.id} {_maximum(maxima[e.code], label)}" for e in key.entries)


def _maximum(sheet: Mapping[str, float], label: str) -> str:
    return short(sheet[label]) if label in sheet else "none"
