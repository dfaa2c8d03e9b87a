"""Grading one student: binding their decisions, marking each attempt, and finding the doubts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.ledger.collation import Work
from grader.ledger.entries import Binding
from grader.ledger.papers import sheet_paper
from grader.ledger.timestamps import Clock
from grader.review.decisions.records import ABOUT_AN_ANSWER, EVERYONE, Decision, Decisions
from grader.review.doubts.answer_order import unordered
from grader.review.doubts.answers import attempt_doubts
from grader.review.doubts.decisions import lapsed_on_answers
from grader.review.doubts.new_rubric_items import new_item_doubts
from grader.review.doubts.pages import pending_readings
from grader.review.doubts.paper_points import paper_doubts
from grader.review.doubts.quiz_attempts import quiz_doubts
from grader.review.doubts.records import Doubt
from grader.review.scripts.answer_bindings import (
    checked_label,
    in_force,
    new_binding,
    on_resent_answers,
    own_label,
)
from grader.review.scripts.attempt_choice import choose_attempt
from grader.review.scripts.attempts import Attempt, attempts
from grader.review.scripts.graded_script import GradedScript, graded_script
from grader.review.scripts.marker import MarkedPaper, by_label, mark_paper
from grader.review.scripts.sittings import Sitting
from problems.exam.settings import Credits
from problems.sheet import Sheet

_FOR_EVERYONE = (*ABOUT_AN_ANSWER, "worth", "accept", "drop")

_Marked = Mapping[Attempt, MarkedPaper]


@dataclass(frozen=True)
class ScriptGrader:
    """What every student of a class is graded with. It is sent to worker processes."""

    sheets: Sequence[Sheet]
    codes: Mapping[str, int]  # each sheet's index
    credits: Credits
    decisions: Decisions
    clock: Clock
    reported: int  # the last run whose results the instructor has seen

    def grade_scripts(self, sittings: Iterable[Sitting]) -> list[GradedScript]:
        return list(map(self.grade_script, sittings))

    def grade_script(self, sitting: Sitting) -> GradedScript:
        own = self.decisions.on_answers(sitting.student.id)
        bindings = self._new_bindings(sitting, own)
        own = [replace(each, binding=each.binding or bindings[each]) for each in own]
        marked = self._mark_attempts(sitting, sitting.work, own)
        if lapsing := self._deductions_on_resent_answers(sitting, own, marked):
            own = [replace(each, binding=None) if each in lapsing else each for each in own]
            marked = self._mark_attempts(sitting, sitting.work, own)
        attempt, rival = self._choose(marked)
        doubts = list(self._doubts(sitting, own, marked, attempt, rival))
        return graded_script(sitting, attempt, marked, doubts, bindings)

    def inputs(self, sitting: Sitting) -> object:
        """All that a student's result depends on, beside the key and the ledger."""
        work = [(each.hand_in, each.match, each.used) for each in sitting.work]
        own = self.decisions.on_answers(sitting.student.id)
        return work, sitting.file, sitting.sheet, own, self._shared

    @cached_property
    def _shared(self) -> list[Decision]:
        """The decisions that may bear on anybody's marks."""
        every = self.decisions.all
        return [*self._general, *(each for each in every if each.verb in ("accept", "attempts"))]

    @cached_property
    def _general(self) -> list[Decision]:
        """The decisions about a part, for the whole class."""
        return [each for verb in _FOR_EVERYONE for each in self.decisions.about(verb, EVERYONE)]

    def _choose(self, marked: _Marked) -> tuple[Attempt, Attempt | None]:
        return choose_attempt(marked, self.decisions.attempt_rule, self.clock)

    def _mark_attempts(self, sitting: Sitting, work: Work, own: Sequence[Decision]) -> _Marked:
        """Each attempt's marks. A student with no work has one empty attempt, on their sheet."""
        several = attempts(work, self.sheets, self.codes, self.clock) or [
            Attempt(sheet_paper(self.sheets[sitting.sheet], sitting.sheet), (), {})
        ]
        marked = {}
        for attempt in several:
            paper = attempt.paper
            accepts = self.decisions.about("accept", sitting.student.id, paper.owner)
            decisions = by_label(paper, self._general, [*accepts, *in_force(own, attempt)])
            if len(several) == 1:
                for each in accepts:
                    checked_label(each, attempt, sitting.student.id)
            marked[attempt] = mark_paper(
                paper,
                attempt.typed,
                attempt.faults,
                decisions,
                self.credits,
                pending_readings(attempt, decisions, self.credits),
                attempt.paper_points,
            )
        return marked

    def _new_bindings(self, sitting: Sitting, own: Sequence[Decision]) -> dict[Decision, Binding]:
        """A binding for each of the student's decisions that has none yet."""
        if not (new := [each for each in own if not each.binding]):
            return {}
        bound = [each for each in own if each.binding]
        seen_work = [each for each in sitting.work if each.hand_in.run <= self.reported]
        now = seen = self._choose(self._mark_attempts(sitting, sitting.work, bound))[0]
        if 0 < len(seen_work) < len(sitting.work):
            seen = self._choose(self._mark_attempts(sitting, seen_work, bound))[0]
        return {each: new_binding(each, seen, now, self.reported) for each in new}

    def _deductions_on_resent_answers(
        self, sitting: Sitting, own: Sequence[Decision], marked: _Marked
    ) -> list[Decision]:
        """The decisions that cost points on an answer which has since been handed in again.

        These lapse. The others stand while the answer's text does, so that nothing has to be
        marked twice.
        """
        attempt = self._choose(marked)[0]
        if not (resent := on_resent_answers(own, attempt)):
            return []
        without = self._mark_attempts(sitting, sitting.work, [d for d in own if d not in resent])
        undecided = dict(zip(marked, without.values(), strict=True))[attempt]
        pairs = zip(marked[attempt].marks, undecided.marks, strict=True)
        lowered = {decided.label for decided, plain in pairs if decided.points < plain.points}
        return [each for each in resent if own_label(each, attempt) in lowered]

    def _doubts(
        self,
        sitting: Sitting,
        own: Sequence[Decision],
        marked: _Marked,
        attempt: Attempt,
        rival: Attempt | None,
    ) -> Iterator[Doubt]:
        student = sitting.student.id
        yield from attempt_doubts(student, attempt, marked[attempt])
        yield from new_item_doubts(student, attempt, marked[attempt])
        yield from lapsed_on_answers(own, marked)
        yield from paper_doubts(student, attempt, marked, sitting.work)
        if rival:
            yield unordered(student, attempt.work[-1], rival.work[-1], "answer different questions")
        yield from quiz_doubts(student, attempt, marked, self.decisions.attempt_rule)
