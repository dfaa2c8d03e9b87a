"""Grading a class: the stages in order, from the key, the ledger and the decisions to the results.

Nothing here writes a file.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.ledger.entries import Ledger
from grader.ledger.hand_ins import hand_ins
from grader.ledger.timestamps import Clock
from grader.results import Results
from grader.review.assignment_doubts import assignment_doubts
from grader.review.bindings import bind_files
from grader.review.class_doubts import contributions, correction_doubts, table_doubts
from grader.review.decision_checks import check_names, check_shuffled_labels, idle_decisions
from grader.review.decisions import Decisions
from grader.review.doubts import Doubt
from grader.review.file_doubts import file_findings
from grader.review.holding import bind_releases, with_holds
from grader.review.other_sheets import other_sheet_doubts
from grader.review.owner_doubts import owner_doubts
from grader.review.scripts import Examined, Examiner
from grader.review.sittings import sittings
from grader.statistics.lookalikes import lookalikes
from grader.statistics.right_answers import Right, rights
from grader.students.filing import file_all, identify_all
from grader.students.register import Register
from problems.exam.key import Key
from problems.runtime.workers import Workers, chunks

_SCRIPTS_PER_TASK = 64


def grade_class(
    key: Key, ledger: Ledger, decisions: Decisions, reported: int, workers: Workers
) -> tuple[Results, Ledger]:
    """The results, and the ledger with the work that each new decision met.

    `reported` is the last run whose results the instructor has seen.
    """
    register = Register(key)

    # Whose is each hand-in?
    identified = identify_all(hand_ins(ledger), register)
    decisions = bind_files(decisions.remembered(ledger.bindings), identified, ledger, reported)
    filing = file_all(identified, decisions, register)
    check_names(decisions, key, identified, filing)

    # Which answers count, and what do they earn?
    clock = Clock.of(entry.timestamp for entry in ledger.entries.values())
    examiner = Examiner(key.sheets, register.codes, key.exam.credits, decisions, clock, reported)
    batches = chunks(list(sittings(filing, decisions, register)), _SCRIPTS_PER_TASK)
    examined = [each for batch in workers.map(examiner.examine_all, batches) for each in batch]
    decisions = decisions.bound({d: met for each in examined for d, met in each.bindings.items()})
    decisions = check_shuffled_labels(decisions, examined, key, reported)

    # What is in doubt?
    counting, sheets = contributions(examined, filing), list(_right_answers(key, examined))
    misfiled = list(other_sheet_doubts(counting, sheets, register))
    findings = list(file_findings(ledger, filing, examined, decisions, register))
    doubts = [
        *owner_doubts(filing, {each.filed.work for each in counting}, decisions, register),
        *correction_doubts(counting, filing),
        *misfiled,
        *table_doubts(counting, {doubt.student for doubt in misfiled}),
        *(doubt for each in examined for doubt in each.doubts),
        *(each for each in findings if isinstance(each, Doubt)),
        *assignment_doubts(key.students, [each.script for each in examined]),
        *idle_decisions(decisions, examined, identified),
    ]

    # Who is held?
    decisions = bind_releases(decisions, doubts, reported)
    results = with_holds(examined, doubts, decisions, examiner, register)

    notes = tuple(sorted({each for each in findings if isinstance(each, str)}))
    results = replace(results, notes=notes, lookalikes=lookalikes(sheets, results.answered))
    return results, replace(ledger, bindings=decisions.bindings())


def _right_answers(key: Key, examined: Sequence[Examined]) -> Iterator[Sequence[Right]]:
    """Of each sheet. Only those that nobody sat are read again."""
    known = {each.script.sheet: each.rights for each in examined}
    for index in range(len(key.sheets)):
        yield known.get(index) or rights(key.sheets[index].problems)
