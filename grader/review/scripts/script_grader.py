"""From one student's work to their script. A batch of students is a task for a worker."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from grader.ledger.collation import Work
from grader.ledger.entries import Binding
from grader.ledger.papers import sheet_paper
from grader.ledger.timestamps import Clock
from grader.marking.marks import Mark
from grader.results import Script
from grader.review.decisions.records import ABOUT_AN_ANSWER, EVERYONE, Decision, Decisions
from grader.review.doubts.answers import answer_doubts, script_doubts, unordered, unsettled
from grader.review.doubts.decisions import lapsed
from grader.review.doubts.pages import pending_readings
from grader.review.doubts.paper_points import paper_doubts
from grader.review.doubts.quiz_attempts import below_lms
from grader.review.doubts.records import Doubt, option, release
from grader.review.scripts.attempt_choice import last_of
from grader.review.scripts.attempts import Attempt, attempts
from grader.review.scripts.marker import MarkedPaper, by_label, mark_paper
from grader.review.scripts.records import GradedScript, Sitting
from grader.statistics.right_answers import rights
from problems.exam.settings import Credits
from problems.sheet import Sheet

_FOR_EVERYONE = (*ABOUT_AN_ANSWER, "worth", "accept", "drop")


@dataclass(frozen=True)
class ScriptGrader:
    sheets: Sequence[Sheet]
    codes: Mapping[str, int]  # each sheet's index
    credits: Credits
    decisions: Decisions
    clock: Clock
    reported: int  # the last run whose results the instructor has seen

    def grade_scripts(self, sittings: Iterable[Sitting]) -> list[GradedScript]:
        return list(map(self.grade_script, sittings))

    def inputs(self, sitting: Sitting) -> object:
        """With the same key and ledger, equal inputs are graded alike."""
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
        return [each for verb in _FOR_EVERYONE for each in self.decisions.about(verb, EVERYONE)]

    def grade_script(self, sitting: Sitting) -> GradedScript:
        student = sitting.student.id
        own = self.decisions.on_answers(student)
        bindings = self._bind(sitting, own)
        own = [replace(each, met=each.met or bindings[each]) for each in own]
        marked = self._marked(sitting, sitting.work, own)
        if outdated := self._outdated(sitting, own, marked):
            own = [replace(each, met=None) if each in outdated else each for each in own]
            marked = self._marked(sitting, sitting.work, own)
        attempt, rival = self._choose(marked)
        doubts = [*script_doubts(student, attempt, marked[attempt]), *_lapsed(own, marked)]
        doubts += paper_doubts(student, attempt, marked, sitting.work)
        if rival:
            differ = "answer different questions"
            doubts.append(unordered(student, attempt.work[-1], rival.work[-1], differ))
        eligible = marked if self._rule == "best" else [attempt]
        doubts += below_lms(student, attempt, marked[attempt], eligible)
        if self._rule == "best":
            doubts += _in_other_attempts(student, attempt, marked)
        paper = attempt.paper
        offered = {paper.labels.get(name) for e in attempt.work for name in e.submission.answers}
        offered |= attempt.on_paper.keys()
        return GradedScript(
            script=self._script(sitting, attempt, marked[attempt]),
            doubts=doubts,
            origins={label: each.answer.origin.work for label, each in attempt.counted.items()},
            on_paper=frozenset(each.answer.origin.work for each in attempt.on_paper.values()),
            points={label: part.points for label, part in paper.parts.items()},
            in_exam=paper.exam_labels,
            never_offered=[label for label in paper.parts if label not in offered],
            bindings=bindings,
            applied=frozenset().union(*(each.applied for each in marked.values())),
            rights=[] if paper.asked else rights(paper.variants),
            keys={label: attempt.keys(label) for label in paper.parts},
        )

    def _marked(
        self, sitting: Sitting, work: Work, own: Sequence[Decision]
    ) -> dict[Attempt, MarkedPaper]:
        """Each attempt's marks, with those of the student's own decisions that are about it."""
        several = attempts(work, self.sheets, self.codes, self.clock) or [
            Attempt(sheet_paper(self.sheets[sitting.sheet], sitting.sheet), (), {})
        ]
        marked = {}
        for attempt in several:
            paper = attempt.paper
            accepts = self.decisions.about("accept", sitting.student.id, paper.owner)
            live = [each for each in own if _is_about(each, attempt)]
            decisions = by_label(paper, self._general, [*accepts, *live])
            for each in accepts if len(several) == 1 else ():
                _label(each, attempt, sitting.student.id)
            pending = pending_readings(attempt, decisions, self.credits)
            marked[attempt] = mark_paper(
                paper,
                attempt.typed,
                attempt.faults,
                decisions,
                self.credits,
                pending,
                attempt.paper_points,
            )
        return marked

    def _outdated(
        self, sitting: Sitting, own: Sequence[Decision], marked: Mapping[Attempt, MarkedPaper]
    ) -> list[Decision]:
        """The decisions that cost points on an answer which has since been handed in again.

        The others stand while the answer's text does, so that nothing has to be marked twice.
        """
        attempt = self._choose(marked)[0]
        resent = {
            each: label
            for each in own
            if each.met
            and not each.fingerprint  # the marking screen's do not record their run
            and _is_about(each, attempt)
            and attempt.arrived(label := _own_label(each, attempt)) > each.met.run
        }
        if not resent:
            return []
        free = self._marked(sitting, sitting.work, [each for each in own if each not in resent])
        undecided = dict(zip(marked, free.values(), strict=True))[attempt]
        pairs = zip(marked[attempt].marks, undecided.marks, strict=True)
        lowered = {decided.label for decided, plain in pairs if decided.points < plain.points}
        return [each for each, label in resent.items() if label in lowered]

    @property
    def _rule(self) -> str:
        return next((d.rule for d in reversed(self.decisions.about("attempts", EVERYONE))), "best")

    def _choose(self, marked: Mapping[Attempt, MarkedPaper]) -> tuple[Attempt, Attempt | None]:
        """The attempt that counts, and one that cannot be shown to be earlier."""
        quizzes = [each for each in marked if each.paper.asked]
        on_sheets = [each for each in marked if not each.paper.asked]
        on_sheets.sort(key=lambda each: each.paper.sheet or 0)
        others = [*{each.paper.owner: each for each in on_sheets}.values()]  # a make-up replaces
        if len(quizzes) > 1 and not others and self._rule == "last":
            return last_of(quizzes, self.clock)
        if len(quizzes) > 1 and self._rule == "best":
            quizzes = [max(reversed(quizzes), key=lambda each: _score(marked[each].counted))]
        elif len(quizzes) > 1 and self._rule == "first":
            while len(quizzes) > 1:
                quizzes.remove(last_of(quizzes, self.clock)[0])
        return (
            last_of(others + quizzes, self.clock) if len(marked) > 1 else (next(iter(marked)), None)
        )

    def _bind(self, sitting: Sitting, own: Sequence[Decision]) -> dict[Decision, Binding]:
        """A new decision is about the answer that was last reported or, failing one, today's."""
        if all(each.met for each in own):
            return {}
        bound = [each for each in own if each.met]
        seen = [each for each in sitting.work if each.hand_in.run <= self.reported]
        now = before = self._choose(self._marked(sitting, sitting.work, bound))[0]
        if 0 < len(seen) < len(sitting.work):
            before = self._choose(self._marked(sitting, seen, bound))[0]
        bindings = {}
        for each in (each for each in own if not each.met):
            was_seen = _own_label(each, before) in before.typed.keys() | before.on_paper.keys()
            attempt = before if was_seen else now
            label = _label(each, attempt, sitting.student.id)
            run = max(self.reported, attempt.arrived(label))
            bindings[each] = Binding(run, (attempt.keys(label).of(each.verb),))
        return bindings

    def _script(self, sitting: Sitting, attempt: Attempt, marked: MarkedPaper) -> Script:
        paper, dropped = attempt.paper, marked.dropped
        stamps = (self.clock.time(each.submission.timestamp) for each in attempt.origins.values())
        senders = (each.submission.sender for each in sitting.work)
        counted = {**attempt.on_paper, **attempt.counted}
        refs = {label: each.answer.origin.shown.ref for label, each in counted.items()}
        return Script(
            student=sitting.student,
            sheet=paper.sheet,
            file=sitting.file,
            marks=tuple(
                structs.replace(m, points=0.0) if m.label in dropped else m for m in marked.marks
            ),
            score=_score(marked.counted),
            max=round(sum(p.points for label, p in paper.parts.items() if label not in dropped), 9),
            dropped=dropped,
            asked=paper.asked,
            dropped_points=tuple(mark.points for mark in marked.marks if mark.label in dropped),
            files=tuple(refs.get(label, "") for label in paper.parts),
            senders=tuple(reversed(dict.fromkeys(reversed(list(filter(None, senders)))))),
            pages=attempt.booklet.pages,
            boxes={label: box.page for label, box in attempt.scanned.items()},
            handed_in=max(filter(None, stamps), default=None),
        )


def _score(marks: Iterable[Mark]) -> float:
    return round(sum(mark.points for mark in marks), 9)


def _own_label(decision: Decision, attempt: Attempt) -> str:
    """The label, on the student's own paper, of the part that their decision names."""
    return attempt.paper.own_labels.get(decision.part, "") if decision.in_exam else decision.part


def _label(decision: Decision, attempt: Attempt, student: str) -> str:
    if (label := _own_label(decision, attempt)) not in attempt.paper.parts:
        known = ", ".join(attempt.paper.parts)
        raise decision.error(f"{student} has no part {decision.part}, only {known}.")
    return label


def _is_about(decision: Decision, attempt: Attempt) -> bool:
    return decision.is_for(attempt.keys(_own_label(decision, attempt)).of(decision.verb))


def _lapsed(own: Iterable[Decision], several: Iterable[Attempt]) -> Iterator[Doubt]:
    """A line that has been repeated for the new answer is no longer listed."""
    live = {each.text for each in own if any(_is_about(each, attempt) for attempt in several)}
    return (lapsed(each) for each in own if each.text not in live)


def _in_other_attempts(
    student: str, best: Attempt, marked: Mapping[Attempt, MarkedPaper]
) -> Iterator[Doubt]:
    """Unread answers in another attempt at a quiz matter if they could make it the best."""
    for attempt, each in marked.items():
        waiting = sum(attempt.paper.parts[mark.label].points for mark in unsettled(each.counted))
        could_win = _score(each.counted) + waiting > _score(marked[best].counted)
        if attempt is not best and attempt.paper.asked and waiting and could_win:
            if not (doubt := next(answer_doubts(student, attempt, each), None)):
                continue
            evidence = f"{doubt.evidence} It is in another attempt, which could be the best."
            use = option("To mark that attempt", "withdraw", best.work[-1].shown.ref, student)
            yield structs.replace(doubt, evidence=evidence, options=(use, release(student)))
