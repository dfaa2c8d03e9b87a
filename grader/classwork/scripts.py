"""Marking one student's work, with the instructor's decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.answers.responses import VARIANT_CODE
from grader.answers.submission import Submission, quoted
from grader.classwork.decisions import EVERYONE, Decision, Decisions, suggested
from grader.classwork.traps import damage
from grader.marking import mark_variant
from grader.marks import Mark
from grader.results import Asked
from grader.typed import FormulaError, read_number
from problems.exam import Credits
from problems.formula.rounding import rounded
from problems.sheet import NumberPart, Part, Sheet, Variant, Verdict

_RIGHT = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)


@dataclass(frozen=True)
class Paper:
    """The questions that one student had."""

    variants: Sequence[Variant]
    labels: Mapping[str, str]  # each part's label, by what an answer file may call it
    asked: tuple[Asked, ...] = ()

    @property
    def parts(self) -> dict[str, Part]:
        return {part.label: part for variant in self.variants for part in variant.parts}


def sheet_paper(sheet: Sheet) -> Paper:
    """A problem with one part can be answered by its number alone."""
    sole = {str(v.number): v.parts[0].label for v in sheet.problems if len(v.parts) == 1}
    return Paper(sheet.problems, sole | {part.label: part.label for part in sheet.parts()})


def quiz_paper(submission: Submission, sheets: Sequence[Sheet], codes: Mapping[str, int]) -> Paper:
    """The variants that an LMS drew, numbered in the exam's order. Unknown codes are left out."""
    asked, variants, labels = [], [], dict[str, str]()
    for found in filter(None, map(VARIANT_CODE.match, dict.fromkeys(submission.quiz))):
        code, number, letter = found[1], int(found[2]), found[3]
        sheet = sheets[codes[code]] if code in codes else None
        if sheet is None or not 0 < number <= len(sheet.problems):
            continue
        whole = sheet.problems[number - 1]
        question = Asked(codes[code], number - 1, whole.slot + 1, letter)
        while f"{question.number}{letter or 'a'}" in labels.values():  # a problem drawn twice
            question = replace(question, number=question.number + len(sheet.problems))
        variant = question.of(whole)
        asked.append(question)
        variants.append(variant)
        labels |= {f"{code}-{number}{part.letter}": part.label for part in variant.parts}
    return Paper(variants, labels, tuple(asked))


def exam_label(variant: Variant, part: Part) -> str:
    """The part's label in the exam's own order, which a shuffled sheet does not follow."""
    return f"{variant.slot + 1}{part.letter}"


@dataclass(frozen=True)
class Marker:
    student: str
    group: str  # the version that they sat, or again their ID
    paper: Paper
    credits: Credits
    decisions: Decisions

    def marks(self, typed: dict[str, str], doubts: dict[str, str]) -> Iterator[tuple[Mark, bool]]:
        """Each part's mark, and whether the instructor has settled it."""
        read = {d.part: d.answer for d in self._checked("read")}
        typed = typed | read
        doubts = {label: why for label, why in doubts.items() if label not in read}
        clear = {label: text for label, text in typed.items() if label not in doubts}
        given = {d.part: d for d in self._checked("mark")}
        accepted = self._checked("accept")
        for variant in self.paper.variants:
            marks = mark_variant(variant, clear, self.credits, from_lms=bool(self.paper.asked))
            for part, mark in zip(variant.parts, marks, strict=True):
                if part.label in read:
                    mark = replace(mark, reason=mark.reason or "As your instructor read it.")
                elif part.label in doubts:
                    mark = self._unreadable(part, typed.get(part.label, ""), doubts[part.label])
                elif mark.verdict not in _RIGHT and (found := damage(part, mark.typed)):
                    hint = f" It would be right as {found[1]}." if found[1] else ""
                    mark = self._unreadable(part, mark.typed, found[0] + hint)
                decided = self._decided(mark, variant, part, given.get(part.label), accepted)
                yield decided or mark, decided is not None

    def dropped(self) -> tuple[str, ...]:
        labels = {decision.part for decision in self.decisions.about("drop", EVERYONE)}
        variants = self.paper.variants if labels else ()
        return tuple(p.label for v in variants for p in v.parts if exam_label(v, p) in labels)

    def _checked(self, verb: str) -> list[Decision]:
        """This student's own decisions, whose labels are those of their sheet."""
        found = self.decisions.about(verb, self.student, self.group)
        for decision in found:
            if decision.part not in self.paper.labels.values():
                known = ", ".join(self.paper.parts)
                raise decision.error(f"{self.student} has no part {decision.part}, only {known}.")
        return found

    def _unreadable(self, part: Part, typed: str, reason: str) -> Mark:
        points = self.credits.unreadable * part.points
        return Mark(part.label, typed, Verdict.UNREADABLE, points, reason=reason)

    def _decided(
        self, mark: Mark, variant: Variant, part: Part, given: Decision | None, own: list[Decision]
    ) -> Mark | None:
        if given:
            return _with_points(mark, part, given)
        label, general = exam_label(variant, part), self.decisions.about("accept", EVERYONE)
        answers = [d.answer for d in own if d.part == part.label]
        answers += [d.answer for d in general if d.part == label]
        if mark.verdict is not Verdict.CORRECT and any(_is(mark, part, a) for a in answers):
            points = self.credits.correct * part.points
            return _overruled(mark, Verdict.CORRECT, points, "Accepted by your instructor.")
        return None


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


def unreadable_reason(student: str, mark: Mark) -> str:
    why = mark.reason if mark.reason.endswith(".") else f"{mark.reason}."
    return (
        f"{quoted(mark.typed)} was not marked: {why[:1].lower()}{why[1:]} To settle it: "
        f"{suggested('read', student, mark.label, 'ANSWER')} or "
        f"{suggested('mark', student, mark.label, 'POINTS')}."
    )
