"""Doubts about decisions: those that disagree, have lapsed or match no answer."""

from collections.abc import Collection, Iterator, Sequence

from grader.answers.submission import quoted
from grader.review.decisions.records import EVERYONE, Decision, Decisions
from grader.review.doubts.records import Doubt, Kind, option, overrule
from grader.review.scripts.answer_bindings import is_about
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.graded_script import GradedScript
from grader.students.filing import Identified


def idle_decisions(
    decisions: Decisions, graded: Sequence[GradedScript], identified: Sequence[Identified]
) -> Iterator[Doubt]:
    """Flag `accept` decisions that matched no answer, and decisions whose work is not there."""
    applied = {decision for each in graded for decision in each.applied}
    students = {each.script.student.id for each in graded}
    for each in decisions.all:
        has_no_work = each.student not in students if each.is_about_an_answer else not each.binding
        if each.fingerprint and each.verb != "release" and has_no_work:
            yield _lapsed(each)
            continue
        if each.verb == "accept" and each not in applied:
            evidence = f"Nobody's answer was accepted as {quoted(each.answer)}. Mend or remove it."
            options = (overrule("To take it back", each),)
            yield Doubt(Kind.UNUSED, evidence, each.source, label=each.part, options=options)
    yield from _changed_since_withdrawn(decisions, identified)


def _changed_since_withdrawn(
    decisions: Decisions, identified: Sequence[Identified]
) -> Iterator[Doubt]:
    """Flag each `withdraw` whose file or row has since been changed, and so counts again."""
    current = {_row_identity(each): each for each in identified if each.hand_in.is_current}
    changed = {}
    for old in identified:
        for decision in decisions.on("withdraw", old.work):
            now = current.get(_row_identity(old), old)
            is_new = decision.binding and now.hand_in.since > decision.binding.run
            if is_new and not decisions.on("withdraw", now.work):
                changed[decision] = now.hand_in.ref
    for each, ref in changed.items():
        evidence = (
            f"`{each.unstamped}` ({each.where}) applies to the work that it was written for. "
            f"What {ref} now holds is new, and counts."
        )
        again = option("To withdraw that too", "withdraw", ref)
        yield Doubt(Kind.LAPSED, evidence, each.source, options=(again,))


def _row_identity(each: Identified) -> object:
    """What identifies a file, or a student's row of a table, after it is edited or re-sorted."""
    file, submission = each.hand_in.file, each.hand_in.submission
    return (file, submission.clues, submission.timestamp) if each.hand_in.place else file


def overruled_lines(decisions: Decisions) -> Iterator[str]:
    """A note on each typed line that has no effect, which its author could not otherwise tell."""
    for each in decisions.about("overrule", EVERYONE):
        if not each.overruled.startswith("["):
            yield f"`{each.overruled}` is overruled by {each.where}."


def conflict(first: Decision, last: Decision, student: str, label: str | None) -> Doubt:
    """The doubt between two decisions that disagree."""
    evidence = (
        f"Two decisions disagree: `{first.unstamped}` ({first.where}) and `{last.unstamped}` "
        f"({last.where}). Remove one."
    )
    options = (overrule("To keep the first", last), overrule("To keep the second", first))
    about, holds = (first.text, last.text), (student,)
    return Doubt(Kind.CONFLICT, evidence, last.source, "", student, label, holds, options, about)


def lapsed_on_answers(own: Sequence[Decision], attempts: Collection[Attempt]) -> Iterator[Doubt]:
    """Flag a student's decisions whose answer was replaced, unless the line has been repeated."""
    live = {each.text for each in own if any(is_about(each, attempt) for attempt in attempts)}
    return (_lapsed(each) for each in own if each.text not in live)


def _lapsed(decision: Decision) -> Doubt:
    """The remark on a decision whose work no longer counts or, in this folder, never did."""
    evidence = f"`{decision.unstamped}` ({decision.where}) has lapsed: "
    if decision.fingerprint:
        evidence += (
            "it was written for other work than counts now, in a stale tab, on a copy of the "
            "folder, or before new work came."
        )
    else:
        evidence += (
            "the answer that it was written for has been replaced. Remove the line or, to apply "
            "it to the new answer, repeat it."
        )
    student = decision.student if decision.is_about_an_answer else None
    options = (overrule("To take it back", decision),)
    label = decision.part or None
    return Doubt(Kind.LAPSED, evidence, decision.source, "", student, label, (), options)
