"""Marking one student's answers, with the instructor's decisions."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.answers.submission import quoted
from grader.ledger.papers import Paper, exam_label
from grader.marking.choice_marks import mark_choice
from grader.marking.marks import RIGHT, Mark
from grader.marking.variant_marks import mark_script
from grader.review.decisions import Decision
from grader.review.traps import damage
from grader.typed import FormulaError, read_number
from problems.exam.settings import Credits
from problems.formula.rounding import rounded
from problems.sheet import ChoicePart, NumberPart, Part, Verdict

_AWARDED = (Verdict.CORRECT, Verdict.PARTIAL)
_SHOWN_ROUNDING = 0.005  # a sheet shows 2/3 of a point as 0.67

ByLabel = Mapping[str, Sequence[Decision]]


@dataclass(frozen=True)
class MarkedPaper:
    marks: tuple[Mark, ...]  # the dropped parts' too, with their points
    dropped: tuple[str, ...]
    applied: frozenset[Decision]  # each `accept` that fitted an answer
    conflicts: Mapping[str, tuple[Decision, Decision]]  # by label
    pending: Mapping[str, str]  # why a scanned answer awaits a person, by label

    @property
    def counted(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.label not in self.dropped]


def by_label(paper: Paper, general: Sequence[Decision], own: Sequence[Decision]) -> ByLabel:
    """Each part's decisions, the student's own last, under the label on their sheet."""
    found: dict[str, list[Decision]] = {}
    if general or own:
        labels = {exam_label(v, part): part.label for v in paper.variants for part in v.parts}
        for each in (*general, *own):
            label = labels.get(each.part, "") if each.is_general or each.in_exam else each.part
            found.setdefault(label, []).append(each)
    return found


def mark_paper(
    paper: Paper,
    typed: Mapping[str, str],
    faults: Mapping[str, str],
    decisions: ByLabel,
    credits: Credits,
    pending: Mapping[str, str] = {},
) -> MarkedPaper:
    """`faults` says, by label, why an answer cannot be marked as it stands.

    `pending` says why a scanned one is not sure. It earns nothing, but later parts follow from it.
    """
    reads, given = _strongest(decisions, "read"), _strongest(decisions, "mark")
    texts = {label: text for label, text in typed.items() if label not in faults}
    texts |= {label: each[-1].answer for label, each in reads.items()}
    applied = set()

    def decided(credited: Container[str] = ()) -> Iterator[Mark]:
        from_lms = bool(paper.asked)
        marks = mark_script(paper.variants, texts, credits, from_lms=from_lms, credited=credited)
        for (label, part), mark in zip(paper.parts.items(), marks, strict=True):
            if label in reads:
                reason = mark.reason or "As your instructor read it."
                mark = replace(mark, reason=reason, written=typed.get(label, ""))
            elif label in pending:
                mark = Mark(label, mark.typed, Verdict.PENDING, 0, reason=pending[label])
            elif label in typed:
                mark = _screened(mark, part, typed[label], faults.get(label, ""), credits)
            own = decisions.get(label, ())
            fitting = [d for d in own if d.verb == "accept" and _is(mark, part, d.answer, credits)]
            applied.update(fitting)
            if label in given:
                mark = _with_points(mark, part, given[label][-1])
            elif fitting and mark.verdict is not Verdict.CORRECT and label not in pending:
                mark = _accepted(mark, credits.correct * part.points)
            yield mark

    marks = tuple(decided())
    if credited := [mark.label for mark in marks if mark.reason and mark.verdict in _AWARDED]:
        marks = tuple(decided(credited))
    dropped = tuple(label for label in paper.parts if label in _strongest(decisions, "drop"))
    return MarkedPaper(
        marks, dropped, frozenset(applied), dict(_conflicts(paper, reads, given)), pending
    )


def _strongest(decisions: ByLabel, verb: str) -> dict[str, list[Decision]]:
    """That verb's decisions on each part. A student's own override those for everyone."""
    found = {}
    for label, each in decisions.items():
        if same := [decision for decision in each if decision.verb == verb]:
            found[label] = [d for d in same if d.is_general == same[-1].is_general]
    return found


def _conflicts(
    paper: Paper, reads: ByLabel, given: ByLabel
) -> Iterator[tuple[str, tuple[Decision, Decision]]]:
    for label, part in paper.parts.items() if reads or given else ():
        said: dict[object, Decision] = {
            points_of(each, part): each for each in given.get(label, ())
        }
        said = said or {each.answer: each for each in reads.get(label, ())}
        if len(said) > 1:
            first, *_, last = said.values()
            yield label, (first, last)


def _screened(mark: Mark, part: Part, typed: str, fault: str, credits: Credits) -> Mark:
    fault = fault or ("" if mark.verdict in RIGHT else damage(part, typed))
    if not fault:
        return mark
    points = credits.unreadable * part.points
    return Mark(part.label, typed, Verdict.UNREADABLE, points, reason=fault)


def points_of(decision: Decision, part: Part) -> float:
    """The points that a `mark` gives: a number, or a percentage of the part's."""
    number = decision.points.removesuffix("%")
    try:
        points = float(read_number(number)[0].value)
    except FormulaError:
        points = -1
    if number != decision.points:
        points *= part.points / 100
    if not 0 <= points <= part.points + _SHOWN_ROUNDING:
        raise decision.error(
            f"{quoted(decision.points)} is not a number of points from 0 to {part.points:.4g}."
        )
    return part.points if points >= part.points - _SHOWN_ROUNDING else points


def _with_points(mark: Mark, part: Part, decision: Decision) -> Mark:
    """A named mistake keeps its explanation, whatever it earns."""
    points = points_of(decision, part)
    if points == part.points:
        verdict = Verdict.CORRECT
    elif points:
        verdict = Verdict.PARTIAL
    else:
        verdict = (
            mark.verdict if mark.verdict in (Verdict.MISTAKE, Verdict.BLANK) else Verdict.WRONG
        )
    reason = f"Marked by your instructor. {decision.note}".strip()
    feedback = mark.feedback if mark.mistake else ""
    return replace(mark, verdict=verdict, points=points, feedback=feedback, reason=reason)


def _accepted(mark: Mark, points: float) -> Mark:
    reason = "Accepted by your instructor."
    verdict = Verdict.CORRECT
    return replace(mark, verdict=verdict, points=points, mistake=None, feedback="", reason=reason)


def _is(mark: Mark, part: Part, answer: str, credits: Credits) -> bool:
    """Whether the student gave this answer: the same text, choices, number or named mistake."""
    if answer == mark.mistake or _bare(answer) == _bare(mark.typed):
        return True
    try:
        if isinstance(part, ChoicePart):
            return mark_choice(part, answer, credits).read_as == mark.read_as
        if isinstance(part, NumberPart) and mark.value is not None:
            values = {rounded(reading.value, part.places) for reading in read_number(answer)}
            return rounded(mark.value, part.places) in values
    except FormulaError:
        pass
    return False


def _bare(text: str) -> str:
    return "".join(text.split()).casefold()
