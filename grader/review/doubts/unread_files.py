"""Doubts and notes about what could not be read in a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.answers.file_names import file_clues, with_sender
from grader.answers.submission import Submission, first_few
from grader.ledger.entries import Ledger, Unread
from grader.review.decisions.file_bindings import remark_key
from grader.review.decisions.records import Decisions
from grader.review.doubts.records import Doubt, Kind, option
from grader.review.scripts.graded_script import GradedScript
from grader.students.filing import Filed, Filing
from grader.students.matching import Match
from grader.students.register import Register
from grader.students.senders import owner


def file_findings(
    ledger: Ledger,
    filing: Filing,
    scripts: Sequence[GradedScript],
    decisions: Decisions,
    register: Register,
) -> Iterator[Doubt | str]:
    """A doubt for each remark that could have cost a mark, and a note for each of the others."""
    graded = {each.script.student.id: each for each in scripts}
    in_file: dict[str, dict[str, Filed]] = defaultdict(dict)
    for whose, work in filing.by_student.items():
        for each in work:
            if each.hand_in.is_current:
                in_file[each.hand_in.file][whose] = each
        absent = graded[whose].never_offered
        if absent and work[-1].submission.spill is not None:
            yield f"{work[-1].shown.file}: There is no column for {first_few(list(absent))}."
    # A file that several downloads repeat is listed once, as it first came.
    firsts = {remark_key(each): each for each in reversed(ledger.unread.values())}
    for key, unread in firsts.items():
        rows = in_file[unread.name]
        if decisions.on("withdraw", key) or decisions.on("noted", key):
            continue
        lacking = tuple(
            student
            for student, each in rows.items()
            if each.submission.spill is not None and graded[student].never_offered
        )
        student = _whose(unread, list(rows), register)
        for remark in unread.remarks:
            if remark.minor and not (lacking and remark.may_be_a_part):
                yield f"{unread.name}: {remark.text}"
                continue
            holds = lacking if remark.may_be_a_part else ()
            if student and not remark.minor:
                work = filing.by_student.get(student, ())
                holds = (student,) if _could_gain(graded.get(student), work, unread) else ()
            noted = (option("If it holds no answer", "noted", unread.name),)
            about = (key, remark.text)
            yield Doubt(
                Kind.UNREAD, remark.text, unread.name, "", student, None, holds, noted, about
            )


def _whose(unread: Unread, students: Sequence[str], register: Register) -> str | None:
    """The file's only student or, where it has no answers, the one that its name gives."""
    if students:
        return students[0] if len(students) == 1 else None
    match = owner(with_sender(Submission((), {}), unread.name), file_clues(unread.name), register)
    if isinstance(match, Match):
        return match.student.id if register.ids else None
    return match.sender or None  # a file with no answers names no lettered version either


def _could_gain(graded: GradedScript | None, work: Sequence[Filed], unread: Unread) -> bool:
    """Whether the unread text could raise the score. A file sent with a full script cannot."""
    if graded is None:
        return True
    script = graded.script
    is_complete = all(m.label in script.dropped for m in script.marks if m.is_empty)
    is_attached = all(each.hand_in.file != unread.name for each in work) and any(
        each.hand_in.run >= unread.run for each in work
    )
    return script.score < script.max and not (is_complete and is_attached)
