"""Marking one student's answers, with the instructor's decisions."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from grader.answers.submission import quoted
from grader.ledger.collation import Answer
from grader.ledger.papers import Paper, exam_label, exam_labels
from grader.marking.marks import RIGHT, Mark
from grader.marking.variant_marks import mark_variant
from grader.review.decisions import EVERYONE, Decision, Decisions
from grader.review.traps import damage
from grader.typed import FormulaError, read_number
from problems.exam.settings import Credits
from problems.formula.rounding import rounded
from problems.sheet import NumberPart, Part, Variant, Verdict

_AWARDED = (Verdict.CORRECT, Verdict.PARTIAL)


@dataclass(frozen=True)
class Marker:
    student: str
    group: str  # the version that they sat, or again their ID
    paper: Paper
    credits: Credits
    decisions: Decisions
    applied: set[Decision] = field(default_factory=set)  # each `accept` that fitted an answer

    def marks(self, answers: Mapping[str, Answer]) -> Iterator[Mark]:
        read = {decision.part: decision.answer for decision in self._own("read")}
        typed = {label: each.typed for label, each in answers.items() if not each.doubt} | read
        given = {decision.part: decision for decision in self._own("mark")}

        def decided(variant: Variant, credited: Container[str] = ()) -> Iterator[Mark]:
            from_lms = bool(self.paper.asked)
            marks = mark_variant(variant, typed, self.credits, from_lms=from_lms, credited=credited)
            for part, mark in zip(variant.parts, marks, strict=True):
                if part.label in read:
                    mark = replace(mark, reason=mark.reason or "As your instructor read it.")
                elif part.label in answers:
                    mark = self._screened(mark, part, answers[part.label])
                if self._accepts(mark, variant, part) and part.label not in given:
                    points = self.credits.correct * part.points
                    mark = _overruled(mark, Verdict.CORRECT, points, "Accepted by your instructor.")
                yield _with_points(mark, part, given[part.label]) if part.label in given else mark

        for variant in self.paper.variants:
            marks = list(decided(variant))
            if credited := [m.label for m in marks if m.reason and m.verdict in _AWARDED]:
                marks = list(decided(variant, credited))
            yield from (replace(m, points=0.0) if m.label in self.dropped else m for m in marks)

    @cached_property
    def dropped(self) -> tuple[str, ...]:
        labels = {decision.part for decision in self.decisions.about("drop", EVERYONE)}
        both = zip(self.paper.parts, exam_labels(self.paper.variants), strict=True)
        return tuple(own for own, in_exam in both if in_exam in labels)

    def unsettled(self, marks: Iterable[Mark]) -> list[Mark]:
        return [m for m in marks if m.verdict is Verdict.UNREADABLE and m.label not in self.dropped]

    def _own(self, verb: str) -> list[Decision]:
        """Decisions about this student or their version, whose labels are those of the sheet."""
        found = self.decisions.about(verb, self.student, self.group)
        for decision in found:
            if decision.part not in self.paper.parts:
                known = ", ".join(self.paper.parts)
                raise decision.error(f"{self.student} has no part {decision.part}, only {known}.")
        return found

    def _screened(self, mark: Mark, part: Part, answer: Answer) -> Mark:
        doubt = answer.doubt or (mark.verdict not in RIGHT and damage(part, answer.typed))
        if not doubt:
            return mark
        points = self.credits.unreadable * part.points
        return Mark(part.label, answer.typed, Verdict.UNREADABLE, points, reason=doubt)

    @cached_property
    def _accepted(self) -> tuple[list[Decision], list[Decision]]:
        return self._own("accept"), self.decisions.about("accept", EVERYONE)

    def _accepts(self, mark: Mark, variant: Variant, part: Part) -> bool:
        own, general = self._accepted
        if not own and not general:
            return False
        about = [each for each in own if each.part == part.label]
        about += [each for each in general if each.part == exam_label(variant, part)]
        fitting = [each for each in about if _is(mark, part, each.answer)]
        self.applied.update(fitting)
        return bool(fitting) and mark.verdict is not Verdict.CORRECT


def _with_points(mark: Mark, part: Part, decision: Decision) -> Mark:
    try:
        points = float(read_number(decision.points)[0].value)
    except FormulaError:
        points = -1
    if not 0 <= points <= part.points + 0.005:  # a sheet shows 2/3 of a point as 0.67
        raise decision.error(
            f"{quoted(decision.points)} is not a number of points from 0 to {part.points:.4g}."
        )
    reason = f"Marked by your instructor. {decision.note}".strip()
    if points >= part.points - 0.005:
        return _overruled(mark, Verdict.CORRECT, part.points, reason)
    if points == 0 and mark.verdict in (Verdict.MISTAKE, Verdict.BLANK):
        return replace(mark, points=points, reason=reason)
    return _overruled(mark, Verdict.PARTIAL if points else Verdict.WRONG, points, reason)


def _overruled(mark: Mark, verdict: Verdict, points: float, reason: str) -> Mark:
    return replace(mark, verdict=verdict, points=points, mistake=None, feedback="", reason=reason)


def _is(mark: Mark, part: Part, answer: str) -> bool:
    """Whether the student gave this answer: the same text, letters, number or named mistake."""
    if answer == mark.mistake or _bare(answer) == _bare(mark.typed):
        return True
    if not isinstance(part, NumberPart):
        return sorted(_bare(answer).replace(",", "")) == _bare(mark.read_as).split(",")
    try:
        values = {rounded(reading.value, part.places) for reading in read_number(answer)}
    except FormulaError:
        return False
    return mark.value is not None and rounded(mark.value, part.places) in values


def _bare(text: str) -> str:
    return "".join(text.split()).casefold()
