"""The points that a person gives: as a number, or by ticking the items of a rubric."""

from collections.abc import Iterable, Sequence

from grader.answers.submission import quoted
from grader.review.decisions.records import Decision
from grader.typed import FormulaError, read_number
from problems.sheet import Part, RubricPart

_SHOWN_ROUNDING = 0.005  # a sheet shows 2/3 of a point as 0.67


def read_points(typed: str, part: Part) -> float | None:
    """Read a number or a percentage as points. None unless they are from 0 to the part's."""
    number = typed.removesuffix("%")
    try:
        points = float(read_number(number)[0].value)
    except (FormulaError, OverflowError):
        return None
    if number != typed:
        points *= part.points / 100
    return _capped(points, part) if 0 <= points <= part.points + _SHOWN_ROUNDING else None


def _capped(points: float, part: Part) -> float:
    return part.points if points >= part.points - _SHOWN_ROUNDING else round(points, 9)


def points_of(decision: Decision, part: Part) -> float:
    """The points that a `mark` or a `worth` states."""
    if (points := read_points(decision.points, part)) is None:
        raise decision.error(
            f"{quoted(decision.points)} is not a number of points from 0 to {part.points:.4g}."
        )
    return points


def item_points(part: Part, decisions: Iterable[Decision]) -> list[float]:
    """What each rubric item is worth, after the `worth` lines among the part's decisions."""
    points = [item.points for item in part.rubric] if isinstance(part, RubricPart) else []
    for each in decisions:
        if each.verb in ("tick", "worth") and not points:
            raise each.error(f"{each.part} is not a written part, so it has no rubric.")
        if each.items and each.items[-1] > len(points):
            raise each.error(f"the rubric of {each.part} has no item {each.items[-1]}.")
        if each.verb == "worth":
            points[each.items[0] - 1] = points_of(each, part)
    return points


def given_points(decision: Decision, part: Part, decisions: Sequence[Decision]) -> float:
    """What a `mark` or a `tick` gives. Ticks never give more than the part's points."""
    if decision.verb == "mark":
        return points_of(decision, part)
    worth = item_points(part, decisions)
    return _capped(sum(worth[item - 1] for item in decision.items), part)
