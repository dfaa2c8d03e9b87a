"""Grading a class: the stages in order, from the key, the ledger and the decisions to the results.

Nothing here writes a file.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from grader.ledger.entries import Ledger
from grader.ledger.hand_ins import hand_ins
from grader.ledger.timestamps import Clock
from grader.results import Results
from grader.review.decisions.checks import check_names, check_shuffled_labels
from grader.review.decisions.file_bindings import bind_files
from grader.review.decisions.records import Decisions
from grader.review.doubts.contributions import contributions
from grader.review.doubts.corrected_tables import correction_doubts
from grader.review.doubts.decisions import idle_decisions, overruled_lines
from grader.review.doubts.other_assignment import assignment_doubts
from grader.review.doubts.other_exam import other_exam_doubts
from grader.review.doubts.other_sheet import other_sheet_doubts
from grader.review.doubts.other_version import other_version_doubts
from grader.review.doubts.owners import owner_doubts
from grader.review.doubts.pages import unwritten_page_notes
from grader.review.doubts.records import Doubt
from grader.review.doubts.unmarked_parts import unmarked_doubts
from grader.review.doubts.unread_files import file_findings
from grader.review.holding import bind_releases, with_holds
from grader.review.scripts.graded_script import GradedScript
from grader.review.scripts.script_grader import ScriptGrader
from grader.review.scripts.sittings import Sitting, sittings
from grader.statistics.lookalikes import lookalikes
from grader.statistics.right_answers import RightAnswer, right_answers
from grader.students.filing import Filing, file_all, identify_all
from grader.students.register import Register
from problems.exam.key import Key
from problems.runtime.workers import Workers, chunks

_SCRIPTS_PER_TASK = 64

GradeScripts = Callable[[ScriptGrader, Sequence[Sitting]], Iterable[GradedScript]]


def grade_class(
    grading: "Grading", decisions: Decisions, workers: Workers
) -> tuple[Results, Ledger]:
    """The results, and the ledger with the binding of each new decision."""

    def grade_all(grader: ScriptGrader, sat: Sequence[Sitting]) -> Iterable[GradedScript]:
        batches = workers.map(grader.grade_scripts, chunks(sat, _SCRIPTS_PER_TASK))
        return chain.from_iterable(batches)

    marked = grading.marked(decisions, grade_all)
    results, decisions = grading.reviewed(marked)
    results = replace(results, lookalikes=lookalikes(marked.right_answers, results.answered))
    return results, replace(grading.ledger, bindings=decisions.bindings())


@dataclass(frozen=True)
class MarkedClass:
    """Every student's marks, before the doubts that need the whole class."""

    decisions: Decisions
    filing: Filing
    script_grader: ScriptGrader
    graded: Sequence[GradedScript]

    @cached_property
    def right_answers(self) -> list[Sequence[RightAnswer]]:
        """Each sheet's right answers. Only the sheets that nobody sat are read again."""
        known, sheets = (
            {e.script.sheet: e.right_answers for e in self.graded},
            self.script_grader.sheets,
        )
        return [known.get(i) or right_answers(sheets[i].problems) for i in range(len(sheets))]


class Grading:
    """The stages, for one key and ledger. The marking screen repeats them with new decisions.

    `reported` is the last run whose results the instructor has seen. If files have come since,
    `listed` has the keys of its doubts.
    """

    def __init__(
        self, key: Key, ledger: Ledger, reported: int, listed: Container[str] | None = None
    ) -> None:
        self.key, self.ledger, self.reported, self._listed = key, ledger, reported, listed
        self.register = Register(key)
        self.identified = identify_all(hand_ins(ledger), self.register)
        self._clock = Clock.of(entry.timestamp for entry in ledger.entries.values())

    def marked(self, decisions: Decisions, grade_all: GradeScripts) -> MarkedClass:
        """Give each hand-in to its student, and mark every student."""
        key, ledger, register, reported = self.key, self.ledger, self.register, self.reported

        # Whose is each hand-in?
        decisions = decisions.remembered(ledger.bindings)
        decisions = bind_files(decisions, self.identified, ledger, reported)
        filing = file_all(self.identified, decisions, register)
        check_names(decisions, key, self.identified, filing, register)

        # Which answers count, and what do they earn?
        credits = key.exam.credits
        grader = ScriptGrader(key.sheets, register.codes, credits, decisions, self._clock, reported)
        graded = list(grade_all(grader, list(sittings(filing, decisions, register))))
        decisions = decisions.bound({d: b for e in graded for d, b in e.bindings.items()})
        decisions = check_shuffled_labels(decisions, graded, key, reported)
        return MarkedClass(decisions, filing, grader, graded)

    def reviewed(self, marked: MarkedClass) -> tuple[Results, Decisions]:
        """The results with their doubts and holds, and the decisions with all their bindings."""
        decisions, filing, graded = marked.decisions, marked.filing, marked.graded
        register = self.register

        # What is in doubt?
        counting = contributions(graded, filing)
        on_other_sheets = list(other_sheet_doubts(counting, marked.right_answers, register))
        misfiled = {doubt.student for doubt in on_other_sheets}
        findings = [
            *file_findings(self.ledger, filing, graded, decisions, register),
            *overruled_lines(decisions),
            *unwritten_page_notes(filing),
        ]
        doubts = [
            *owner_doubts(filing, {each.filed.work for each in counting}, decisions, register),
            *correction_doubts(counting, filing),
            *on_other_sheets,
            *other_exam_doubts(counting, misfiled),
            *other_version_doubts(counting, misfiled, decisions, register),
            *(doubt for each in graded for doubt in each.doubts),
            *unmarked_doubts(graded),
            *(each for each in findings if isinstance(each, Doubt)),
            *assignment_doubts(self.key.students, [each.script for each in graded]),
            *idle_decisions(decisions, graded, self.identified),
        ]

        # Who is held?
        decisions = bind_releases(decisions, doubts, self.reported, self._listed)
        results = with_holds(graded, doubts, decisions, marked.script_grader, register)
        notes = tuple(sorted({each for each in findings if isinstance(each, str)}))
        return replace(results, notes=notes), decisions
