"""Which answer each `mark`, `read`, `tick` and `comment` is bound to."""

from collections.abc import Iterable, Sequence

from grader.ledger.entries import Binding
from grader.review.decisions.records import Decision
from grader.review.scripts.attempts import Attempt


def own_label(decision: Decision, attempt: Attempt) -> str:
    """The label, on the student's own paper, of the part that their decision names."""
    return attempt.paper.own_labels.get(decision.part, "") if decision.in_exam else decision.part


def checked_label(decision: Decision, attempt: Attempt, student: str) -> str:
    """As `own_label`, but a part that the paper lacks is refused."""
    if (label := own_label(decision, attempt)) not in attempt.paper.parts:
        known = ", ".join(attempt.paper.parts)
        raise decision.error(f"{student} has no part {decision.part}, only {known}.")
    return label


def new_binding(decision: Decision, seen: Attempt, now: Attempt, reported: int) -> Binding:
    """Bind a new decision to the answer that the instructor saw or, with none, to today's.

    `seen` is the attempt as run `reported` showed it.
    """
    was_seen = own_label(decision, seen) in seen.typed.keys() | seen.on_paper.keys()
    attempt = seen if was_seen else now
    label = checked_label(decision, attempt, decision.student)
    return Binding(max(reported, attempt.arrived(label)), (attempt.keys(label).of(decision.verb),))


def is_about(decision: Decision, attempt: Attempt) -> bool:
    """Whether the decision is bound to an answer that counts in this attempt."""
    keys = attempt.keys(own_label(decision, attempt))
    if decision.verb == "mark":
        return decision.is_for(keys.marked)
    return any(map(decision.is_for, (keys.answer, *keys.by_rubric_size.values())))


def in_force(decisions: Iterable[Decision], attempt: Attempt) -> list[Decision]:
    """The decisions about this attempt. A tick gives way to one made on a longer rubric."""
    about = [each for each in decisions if is_about(each, attempt)]
    ticks = {d: (own_label(d, attempt), items_seen(d, attempt)) for d in about if d.verb == "tick"}
    latest = dict(sorted(ticks.values()))  # the largest size, by label
    return [each for each in about if each not in ticks or ticks[each] in latest.items()]


def items_seen(tick: Decision, attempt: Attempt) -> int:
    """How many items the rubric had when the tick was made."""
    sizes = attempt.keys(own_label(tick, attempt)).by_rubric_size
    return next((size for size, key in sizes.items() if tick.is_for(key)), 0)


def on_resent_answers(decisions: Sequence[Decision], attempt: Attempt) -> list[Decision]:
    """The typed decisions whose answer has since been handed in again, with the same text.

    The marking screen's decisions do not record their run, so they are never among these.
    """
    return [
        each
        for each in decisions
        if each.binding
        and not each.fingerprint
        and is_about(each, attempt)
        and attempt.arrived(own_label(each, attempt)) > each.binding.run
    ]
