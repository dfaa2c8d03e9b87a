"""Doubts about students who hand in another lettered version than the one that they were sent."""

from collections.abc import Container, Iterator, Sequence

from grader.review.decisions.records import Decisions
from grader.review.doubts.contributions import Contribution
from grader.review.doubts.records import Doubt, Kind, doubt_on, release, withdraw
from grader.students.filing import Filed
from grader.students.identifiers import participant_number
from grader.students.register import Register

# Versions that are handed round a room differ from the assigned ones for half the class or more.
_SHARE_THAT_DIFFER = 0.25


def other_version_doubts(
    counting: Sequence[Contribution],
    misfiled: Container[str | None],
    decisions: Decisions,
    register: Register,
) -> Iterator[Doubt]:
    """A doubt for each such student, where the versions were evidently sent out as assigned.

    The evidence is that nearly all the class have their assigned version, or that the work came
    back through the roster's own Moodle assignment, or that it is the only one that differs. A
    version that is assigned to nobody is a make-up. `misfiled` students already have a doubt about
    which version they sat.
    """
    assigned, in_use = register.assigned, set(register.assigned.values())
    sent = {each.student: each.filed for each in counting if _can_be_sent(each.filed, register)}
    differing = {
        student: filed
        for student, filed in sent.items()
        if filed.match.sheet != assigned[student] and filed.match.sheet in in_use
    }
    are_few = len(differing) <= max(1, _SHARE_THAT_DIFFER * len(sent))
    letters = {index: letter for letter, index in register.letters.items()}
    for student, filed in differing.items():
        is_decided = any(each.sheet for each in decisions.on("place", filed.work))
        was_sent_out = (are_few and not _is_from_paper(filed)) or _is_from_own_assignment(filed)
        if student in misfiled or is_decided or not was_sent_out:
            continue
        assert filed.match.sheet is not None
        evidence = (
            f"It answers version {letters[filed.match.sheet]}, and is marked on that, but version "
            f"{letters[assigned[student]]} is the one that Moodle or the mail merge sends them."
        )
        options = (release(student), withdraw(filed))
        yield doubt_on(filed, Kind.OTHER_VERSION, evidence, *options, student=student)


def _can_be_sent(filed: Filed, register: Register) -> bool:
    """Whether the student has a version, and an address that `generate` sends it to."""
    student = filed.match.student
    return student.id in register.assigned and bool(student.email or participant_number(student))


def _is_from_paper(filed: Filed) -> bool:
    """Whether it is a scanned page, or a row that somebody typed into a class table."""
    submission = filed.submission
    is_typed_row = filed.hand_in.place and not (submission.sender or submission.timestamp)
    return bool(submission.page or is_typed_row)


def _is_from_own_assignment(filed: Filed) -> bool:
    sender, number = filed.submission.sender, participant_number(filed.match.student)
    return sender is not None and (sender.system, sender.id) == ("moodle", number)
