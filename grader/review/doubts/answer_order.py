"""Doubts about which of a student's answers counts: no order in time, or an emptied cell."""

from collections.abc import Iterator, Mapping

from grader.answers.submission import first_few, quoted
from grader.ledger.collation import Counted
from grader.ledger.entries import digest
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release
from grader.review.scripts.marker import MarkedPaper
from grader.students.filing import Filed


def order_doubts(student: str, counted: Mapping[str, Counted]) -> Iterator[Doubt]:
    """A doubt for each pair of hand-ins that disagree, where neither is known to be later."""
    pairs: dict[tuple[str, str], list[str]] = {}
    for label, each in counted.items():
        if each.rival:
            pairs.setdefault((each.answer.origin.work, each.rival.origin.work), []).append(label)
    for labels in pairs.values():
        answer, rival = counted[labels[0]].answer, counted[labels[0]].rival
        assert rival
        differ = f"differ in {first_few(labels)}, such as {quoted(rival.typed)}"
        differ += f" and {quoted(answer.typed)}"
        yield unordered(student, answer.origin, rival.origin, differ, rival.has_returned)


def unordered(
    student: str, counted: Filed, rival: Filed, differ: str, has_returned: bool = False
) -> Doubt:
    """The doubt between two hand-ins. `differ` ends the sentence "A and B …"."""
    ref, other = counted.shown.ref, rival.shown.ref
    why = "Nothing shows which is later."
    if has_returned:
        why = f"{other} repeats earlier answers, and may be an old copy or a return to them."
    return doubt_on(
        rival,
        Kind.RETURNED if has_returned else Kind.UNORDERED,
        f"{other} and {ref} {differ}. {why} For now {ref} counts.",
        option("To keep that", "use", ref, student),
        option("To count the other", "use", other, student),
        student=student,
        about=(counted.work, rival.work),
    )


def emptied_cell_doubts(
    student: str, counted: Mapping[str, Counted], marked: MarkedPaper
) -> Iterator[Doubt]:
    """A doubt for each undecided answer whose cell is empty in a corrected table."""
    decided = marked.given.keys() | {m.label for m in marked.marks if m.written is not None}
    for label, each in counted.items():
        if each.emptied_by and label not in decided:
            yield doubt_on(
                each.emptied_by,
                Kind.EMPTIED,
                f"The cell is now empty. The earlier {quoted(each.answer.typed)} still counts.",
                option("To make it blank", "read", student, label, "-"),
                release(student),
                student=student,
                label=label,
                about=(digest(each.answer.typed),),
            )
