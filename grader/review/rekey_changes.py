"""Whose marks differ between two keys, for the same hand-ins and decisions."""

from collections.abc import Iterator

from grader.results import Change, Results, Script


def mark_changes(before: Results, after: Results) -> Iterator[Change]:
    old, new = ({each.student.id: each for each in side.answered} for side in (before, after))
    for student in old | new:
        was, now = _points(old.get(student)), _points(new.get(student))
        if labels := tuple(label for label in was | now if was.get(label) != now.get(label)):
            scores = (side[student].score if student in side else None for side in (old, new))
            yield Change(student, next(scores), next(scores), labels, "the new key")


def new_rubric_items(before: Results, after: Results) -> Iterator[str]:
    """A note, if answers were ticked against fewer items than their rubric now has."""
    old, new = (
        {(s.student.id, m.label): len(m.rubric) for s in side.scripts for m in s.marks if m.rubric}
        for side in (before, after)
    )
    if count := sum(new.get(answer, 0) > items for answer, items in old.items()):
        yield (
            f"Answers that were ticked before their rubric gained an item: {count:,}. They count "
            "as missing it until you look at them again, with `riskdrill mark`."
        )


def _points(script: Script | None) -> dict[str, float]:
    marks = script.marks if script else ()
    return {m.label: m.points for m in marks if script and m.label not in script.dropped}
