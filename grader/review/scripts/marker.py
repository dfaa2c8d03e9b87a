"""Marking one student's answers, with the instructor's decisions."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from msgspec.structs import replace

from grader.ledger.papers import Paper
from grader.marking.choice_marks import mark_choice
from grader.marking.marks import RIGHT, Mark
from grader.marking.variant_marks import mark_script
from grader.review.decisions.points import given_points, item_points, points_of
from grader.review.decisions.records import Decision
from grader.review.scripts.garbled_answers import spreadsheet_damage
from grader.typed import FormulaError, read_number
from problems.exam.settings import Credits
from problems.formula.rounding import rounded
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, TextPart, Verdict

_AWARDED = (Verdict.CORRECT, Verdict.PARTIAL)

ByLabel = Mapping[str, Sequence[Decision]]


@dataclass(frozen=True)
class MarkedPaper:
    """The marks of one attempt."""

    marks: tuple[Mark, ...]  # the dropped parts' too, with their points
    dropped: tuple[str, ...]
    applied: frozenset[Decision]  # each `accept` that fitted an answer
    conflicts: Mapping[str, tuple[Decision, Decision]]  # by label
    pending: Mapping[str, str]  # why a scanned answer awaits a person, by label
    given: ByLabel  # the `mark` and `tick` decisions that set each part's points

    @property
    def counted(self) -> list[Mark]:
        """The marks of the parts that are not dropped."""
        return [mark for mark in self.marks if mark.label not in self.dropped]

    @property
    def score(self) -> float:
        return round(sum(mark.points for mark in self.counted), 9)


def by_label(paper: Paper, general: Sequence[Decision], own: Sequence[Decision]) -> ByLabel:
    """Each part's decisions, the student's own last, under the label on their sheet."""
    found: dict[str, list[Decision]] = {}
    if general or own:
        labels = paper.own_labels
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
    on_paper: Mapping[str, float | None] = {},
) -> MarkedPaper:
    """Mark the typed answers, and apply the decisions. Every mapping is by label.

    `faults` says why an answer cannot be marked as it stands.
    `pending` says why a scanned one is unsure. It earns nothing, but later parts follow from it.
    `on_paper` has the points that a person gave there, or None for those that cannot be right.
    """
    reads, given = _strongest(decisions, "read"), _strongest(decisions, "mark", "tick")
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
                mark = _unreadable_if_damaged(
                    mark, part, typed[label], faults.get(label, ""), credits
                )
            own = decisions.get(label, ())
            fitting = [
                d for d in own if d.verb == "accept" and _gave(mark, part, d.answer, credits)
            ]
            applied.update(fitting)
            if label in given:
                mark = _with_given(mark, part, given[label], own)
            elif fitting and mark.verdict is not Verdict.CORRECT and label not in pending:
                mark = _accepted(mark, credits.correct * part.points)
            elif label in on_paper and not fitting:
                mark = _marked_on_paper(mark, part, on_paper[label])
            if comments := [each.note for each in own if each.verb == "comment"]:
                mark = replace(mark, comments=tuple(dict.fromkeys(comments)))
            yield mark

    marks = tuple(decided())
    # Later parts may follow through from an answer to which a person gave points.
    if credited := [mark.label for mark in marks if mark.decided and mark.verdict in _AWARDED]:
        marks = tuple(decided(credited))
    drops = _strongest(decisions, "drop")
    dropped = tuple(label for label in paper.parts if label in drops)
    conflicts = dict(_conflicts(paper, decisions, reads, given))
    return MarkedPaper(marks, dropped, frozenset(applied), conflicts, pending, given)


def _strongest(decisions: ByLabel, *verbs: str) -> dict[str, list[Decision]]:
    """Each part's decisions with these verbs. A student's own override those for everyone."""
    found = {}
    for label, each in decisions.items():
        if same := [decision for decision in each if decision.verb in verbs]:
            found[label] = [d for d in same if d.is_general == same[-1].is_general]
    return found


def _conflicts(
    paper: Paper, decisions: ByLabel, reads: ByLabel, given: ByLabel
) -> Iterator[tuple[str, tuple[Decision, Decision]]]:
    """For each part whose ticks, items' worths, points or readings disagree: two that do."""
    if not (reads or given):
        return
    for label, part in paper.parts.items():
        own, scoring = decisions.get(label, ()), given.get(label, ())
        ticks = {each.items: each for each in scoring if each.verb == "tick"}
        worths = [d for d in own if d.verb == "worth" and any(d.items[0] in t for t in ticks)]
        statements: list[Mapping[Any, Decision]] = [
            ticks,
            *({points_of(d, part): d for d in worths if d.items == w.items} for w in worths),
            {given_points(each, part, own): each for each in scoring},
            {} if scoring else {each.answer: each for each in reads.get(label, ())},
        ]
        if said := next((each for each in statements if len(each) > 1), None):
            first, *_, last = said.values()
            yield label, (first, last)


def _unreadable_if_damaged(
    mark: Mark, part: Part, typed: str, fault: str, credits: Credits
) -> Mark:
    fault = fault or ("" if mark.verdict in RIGHT else spreadsheet_damage(part, typed))
    if not fault:
        return mark
    points = credits.unreadable * part.points
    return Mark(part.label, typed, Verdict.UNREADABLE, points, reason=fault)


def _with_given(
    mark: Mark, part: Part, scoring: Sequence[Decision], own: Sequence[Decision]
) -> Mark:
    """The mark with the points of the last `mark` or `tick`, and any ticks that agree."""
    last = scoring[-1]
    points = given_points(last, part, own)
    for each in scoring:
        if each.verb == "tick" and given_points(each, part, own) == points:
            items = enumerate(item_points(part, own), 1)
            mark = replace(mark, rubric=tuple((worth, n in each.items) for n, worth in items))
    return _with_points(mark, part, points, f"Marked by your instructor. {last.note}".strip())


def _marked_on_paper(mark: Mark, part: Part, points: float | None) -> Mark:
    if points is None:
        reason = "The points given on paper need checking."
        return replace(mark, verdict=Verdict.PENDING, points=0.0, reason=reason)
    # The answer is on the paper, even where none was typed.
    mark = replace(mark, verdict=Verdict.WRONG) if mark.verdict is Verdict.BLANK else mark
    return _with_points(mark, part, points, "Marked on paper.")


def _with_points(mark: Mark, part: Part, points: float, reason: str) -> Mark:
    """The mark with a person's points. A named mistake keeps its explanation."""
    if points == part.points:
        verdict = Verdict.CORRECT
    elif points:
        verdict = Verdict.PARTIAL
    else:
        verdict = (
            mark.verdict if mark.verdict in (Verdict.MISTAKE, Verdict.BLANK) else Verdict.WRONG
        )
    feedback = mark.feedback if mark.mistake else ""
    return replace(
        mark, verdict=verdict, points=points, feedback=feedback, reason=reason, decided=True
    )


def _accepted(mark: Mark, points: float) -> Mark:
    reason = "Accepted by your instructor."
    mark = replace(mark, mistake=None, feedback="", decided=True)
    return replace(mark, verdict=Verdict.CORRECT, points=points, reason=reason)


def _gave(mark: Mark, part: Part, answer: str, credits: Credits) -> bool:
    """Whether the student gave this answer: the same text, choices, number or named mistake."""
    if answer == mark.mistake or _bare(answer) == _bare(mark.typed):
        return True
    try:
        match part:
            case ChoicePart():
                return mark_choice(part, answer, credits).read_as == mark.read_as
            case NumberPart():
                values = {rounded(reading.value, part.places) for reading in read_number(answer)}
                return mark.value is not None and rounded(mark.value, part.places) in values
            case FormulaPart() | TextPart() | RubricPart():
                return False
            case _:
                assert_never(part)
    except FormulaError:
        return False


def _bare(text: str) -> str:
    return "".join(text.split()).casefold()
