"""Doubts about points that were given on paper."""

from collections.abc import Iterator, Mapping

from grader.answers.paper_points import is_points, points_name
from grader.answers.submission import first_few, quoted
from grader.ledger.collation import Work
from grader.review.doubts.answer_order import order_doubts
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, overrule, release, withdraw
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import MarkedPaper
from problems.formula.rounding import trimmed

_PLACES = 4


def paper_doubts(
    student: str, attempt: Attempt, several: Mapping[Attempt, MarkedPaper], work: Work
) -> Iterator[Doubt]:
    """Doubts about one student's points on paper. `attempt` is the one of `several` that counts."""
    sealed = [each for each in work if not each.submission.unsealed]
    yield from _unsealed(student, work, sealed)
    yield from _unused(student, attempt, several, sealed)
    marked = several[attempt]
    open_points = {
        label: each
        for label, each in attempt.on_paper.items()
        if label not in marked.dropped
        and not any(decision.verb == "mark" for decision in marked.given.get(label, ()))
    }
    yield from order_doubts(student, open_points)
    for label in open_points:
        yield from _on_one_part(student, label, attempt, marked)


def _unsealed(student: str, work: Work, sealed: Work) -> Iterator[Doubt]:
    """A doubt for points that a student may have typed, unless a marker gave the same."""
    given = {cell for each in sealed for cell in each.hand_in.given.items()}
    for each in {each.shown.file: each for each in work}.values():
        if each.submission.unsealed and any(
            is_points(name) for name, _ in each.hand_in.given.items() - given
        ):
            evidence = (
                "These points do not count: they are not in this exam's points workbook, and "
                "anybody could have typed them. If you gave them for this exam, copy the `seal` "
                "heading of instructor/points.xlsx beside this table's, and grade it again."
            )
            undo = option("To take the whole file back", "withdraw", each.shown.file)
            yield doubt_on(
                each, Kind.PAPER_POINTS, evidence, release(student), undo, student=student
            )


def _on_one_part(
    student: str, label: str, attempt: Attempt, marked: MarkedPaper
) -> Iterator[Doubt]:
    """A doubt if the part's points differ from its ticks, are impossible, or are out of date."""
    cell, points = attempt.on_paper[label], attempt.paper_points[label]
    typed, origin, kind = quoted(cell.answer.typed), cell.answer.origin, Kind.PAPER_POINTS
    counted = next(mark.points for mark in marked.marks if mark.label == label)
    options = [option("To give points", "mark", student, label, "POINTS")]
    if ticks := marked.given.get(label):
        if points is None or points == counted:
            return
        kind, ticked = Kind.CONFLICT, trimmed(counted, _PLACES)
        evidence = (
            f"It was given {typed} on paper, but `{ticks[-1].unstamped}` ({ticks[-1].where}) "
            f"gives {ticked}."
        )
        options = [
            overrule("To keep the points on paper", ticks[-1]),
            option("To keep the ticks", "mark", student, label, ticked),
        ]
    elif points is None:
        most = trimmed(attempt.paper.parts[label].points, 2)
        faults = (text for name, text in origin.submission.doubts.items() if is_points(name))
        evidence = next(faults, f"{typed} is not a number of points from 0 to {most}.")
        evidence += " Correct the table and grade it again, or give the points."
    elif cell.emptied_by:
        kind, origin = Kind.EMPTIED, cell.emptied_by
        evidence = f"The cell of points is now empty. The earlier {typed} still counts."
        options.append(release(student))
    elif _is_replaced(label, attempt):
        evidence = f"The answer has been replaced since it was given {typed}, which still counts."
        options.append(release(student))
    else:
        return
    about = (origin.work, attempt.keys(label).marked)
    yield doubt_on(origin, kind, evidence, *options, student=student, label=label, about=about)


def _is_replaced(label: str, attempt: Attempt) -> bool:
    """Whether the answer has changed since its points. First entering it is no change."""
    run, counted = attempt.on_paper[label].answer.run, attempt.counted.get(label)
    if not counted or counted.answer.run <= run:
        return False
    earlier = [
        typed
        for each in attempt.work
        for name, typed in each.hand_in.given.items()
        if each.hand_in.run <= run and attempt.paper.labels.get(name) == label
    ]
    return bool(earlier) and counted.answer.typed != earlier[-1]


def _unused(
    student: str, attempt: Attempt, several: Mapping[Attempt, MarkedPaper], work: Work
) -> Iterator[Doubt]:
    """A doubt for points that are for another version, or for a part that the sheet lacks."""
    for other in several:
        is_other_sheet = not other.paper.asked and other.paper.owner != attempt.paper.owner
        if other.on_paper and is_other_sheet and not attempt.on_paper:
            row = next(iter(other.on_paper.values())).answer.origin
            evidence = "These points are for another sheet than the answers, and do not count."
            yield doubt_on(row, Kind.PAPER_POINTS, evidence, withdraw(row), student=student)
    rows = (each for each in reversed(work) if each.hand_in.has_points)
    if (last := next(rows, None)) and last.match.sheet == attempt.paper.sheet:
        known = set(map(points_name, attempt.paper.labels))
        if strays := [quoted(n) for n in last.hand_in.given if is_points(n) and n not in known]:
            evidence = f"Not counted, since the sheet has no such part: {first_few(strays)}."
            yield doubt_on(last, Kind.PAPER_POINTS, evidence, release(student), student=student)
