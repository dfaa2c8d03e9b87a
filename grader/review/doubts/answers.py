"""The doubts that one student's own work raises."""

from collections.abc import Iterable, Iterator, Mapping

from grader.answers.paper_points import is_points
from grader.answers.submission import first_few, quoted
from grader.ledger.collation import Counted
from grader.ledger.entries import digest
from grader.ledger.papers import exam_label
from grader.marking.marks import Mark
from grader.review.decisions.records import IN_EXAM
from grader.review.doubts.decisions import conflict
from grader.review.doubts.pages import page_doubts
from grader.review.doubts.records import (
    Doubt,
    Kind,
    doubt_on,
    option,
    release,
)
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.garbled_answers import out_of_step
from grader.review.scripts.marker import MarkedPaper
from grader.students.filing import Filed
from problems.sheet import ChoicePart, Verdict


def unsettled(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.verdict in (Verdict.UNREADABLE, Verdict.PENDING)]


def script_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    yield from _cut_essays(student, attempt, marked)
    yield from answer_doubts(student, attempt, marked)
    yield from page_doubts(student, attempt, marked)
    counted = {label: c for label, c in attempt.counted.items() if label not in marked.dropped}
    yield from order_doubts(student, counted)
    yield from _emptied(student, counted, marked)
    yield from _no_right_choice(student, attempt, marked)
    for label, (first, last) in marked.conflicts.items():
        yield conflict(first, last, student, label)
    if not attempt.work:
        return
    last_filed = attempt.work[-1]
    if reason := out_of_step(marked.marks, list(attempt.paper.parts.values())):
        yield doubt_on(last_filed, Kind.OUT_OF_STEP, reason, release(student), student=student)
    yield from _unmarked_answers(student, attempt)


def answer_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """One for each answer that awaits a person, but only one for all those of a shifted row."""
    waiting = unsettled(marked.counted)
    shifted = [m.label for m in waiting if m.label in attempt.shifted and m.written is None]
    for mark in waiting:
        label = mark.label
        if label in marked.pending or label in attempt.on_paper or label in shifted[1:]:
            continue
        options = [option("To give points", "mark", student, label, "POINTS")]
        if mark.verdict is Verdict.PENDING:
            kind, evidence = Kind.PENDING, "This answer is for a person to mark: `riskdrill mark`."
            options.append(option("To tick rubric items", "tick", student, label, "ITEMS"))
        else:
            kind, why = Kind.UNREADABLE, mark.reason.removesuffix(".")
            typed = f" ({quoted(mark.typed)})" if mark.typed else ""
            evidence = f"Not marked{typed}. {why[:1].upper()}{why[1:]}."
            options.insert(0, option("To say what it is", "read", student, label, "ANSWER"))
        about, counted = (attempt.answer_key(label), digest(mark.typed)), attempt.counted.get(label)
        if origin := counted.answer.origin if counted else next(reversed(attempt.work), None):
            yield doubt_on(
                origin, kind, evidence, *options, student=student, label=label, about=about
            )
        else:
            yield Doubt(kind, evidence, "", "", student, label, (student,), tuple(options), about)


def _cut_essays(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """One for each written answer that may not be whole, unless it has earned full points."""
    for mark in marked.counted:
        why = attempt.cut_essays.get(mark.label)
        if why and mark.written is None and mark.points < attempt.paper.parts[mark.label].points:
            origin = attempt.counted[mark.label].answer.origin
            noted = option("If every answer in the file is whole", "noted", origin.shown.file)
            yield doubt_on(origin, Kind.UNREAD, why, noted, student=student, label=mark.label)


def _no_right_choice(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """One for each part that a rekey left with no right choice, until a decision covers it."""
    parts = [(variant, part) for variant in attempt.paper.variants for part in variant.parts]
    for (variant, part), mark in zip(parts, marked.marks, strict=True):
        decided = part.label in marked.dropped or mark.decided
        if isinstance(part, ChoicePart) and not part.answer and not decided:
            options = (
                option("To count it for nobody", "drop", IN_EXAM + exam_label(variant, part)),
                option("To give points", "mark", student, part.label, "POINTS"),
            )
            evidence = "Since the key was mended, none of this part's printed choices is right."
            yield Doubt(
                Kind.NO_RIGHT_CHOICE, evidence, "", "", student, part.label, (student,), options
            )


def order_doubts(student: str, counted: Mapping[str, Counted]) -> Iterator[Doubt]:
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


def _emptied(student: str, counted: Mapping[str, Counted], marked: MarkedPaper) -> Iterator[Doubt]:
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


def _unmarked_answers(student: str, attempt: Attempt) -> Iterator[Doubt]:
    """Answers under labels that the paper lacks. They hold a student only if a part is blank."""
    paper, last = attempt.paper, attempt.work[-1]
    noted = option("To agree", "noted", last.shown.ref)
    if len(paper.asked) < len(set(last.submission.quiz)):
        evidence = "Not marked: the variants that are not in this exam's key."
        yield doubt_on(last, Kind.UNREAD, evidence, noted, student=student)
    elif strays := [
        quoted(n) for n in last.hand_in.given if not (n in paper.labels or is_points(n))
    ]:
        evidence = f"Not marked, since the sheet has no such part: {first_few(strays)}."
        holds = (student,) if len(attempt.counted) < len(paper.parts) else ()
        if not paper.asked:
            yield doubt_on(last, Kind.UNREAD, evidence, noted, student=student, holds=holds)
