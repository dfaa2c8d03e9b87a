"""The doubts that one student's own work raises."""

from collections.abc import Iterable, Iterator, Mapping

from grader.answers.paper_points import is_points
from grader.answers.submission import first_few, quoted
from grader.ledger.collation import Counted
from grader.ledger.entries import digest
from grader.ledger.papers import exam_label
from grader.marking.marks import Mark
from grader.review.attempts import Attempt
from grader.review.decisions import IN_EXAM, Decision
from grader.review.doubts import Doubt, Kind, Option, doubt_on, option
from grader.review.marker import MarkedPaper
from grader.review.page_doubts import page_doubts
from grader.review.traps import out_of_step
from grader.students.filing import Filed
from problems.formula.rounding import trimmed
from problems.sheet import ChoicePart, Verdict

_LMS_ROUNDING = 0.005  # of a grade, and of the share that an LMS stores for each answer


def unsettled(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.verdict in (Verdict.UNREADABLE, Verdict.PENDING)]


def script_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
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


def release(student: str) -> Option:
    return option("To post the score as it stands", "release", student)


def withdraw(filed: Filed, purpose: str = "To take it back") -> Option:
    return option(purpose, "withdraw", filed.shown.ref, filed.match.student.id)


def conflict(first: Decision, last: Decision, student: str, label: str | None) -> Doubt:
    evidence = (
        f"Two decisions disagree: `{first.unstamped}` ({first.where}) and `{last.unstamped}` "
        f"({last.where}). Remove one."
    )
    options = (overrule("To keep the first", last), overrule("To keep the second", first))
    about, holds = (first.text, last.text), (student,)
    return Doubt(Kind.CONFLICT, evidence, last.source, "", student, label, holds, options, about)


def overrule(purpose: str, decision: Decision) -> Option:
    return Option(purpose, f"overrule {decision.text}")


def lapsed(decision: Decision) -> Doubt:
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


def below_lms(
    student: str, attempt: Attempt, marked: MarkedPaper, eligible: Iterable[Attempt]
) -> Iterator[Doubt]:
    """A teacher may have raised the grade in the LMS, which posting would undo.

    The LMS keeps the highest grade of the `eligible` attempts. A decision about one of the
    student's own answers shows that the instructor has looked.
    """
    most = sum(part.points for part in attempt.paper.parts.values())
    lasts = (each.work[-1] for each in eligible if each.work)
    grades = {each: each.submission.lms_grade for each in lasts if each.submission.lms_grade}
    was_marked = any(not each[-1].is_general for each in marked.given.values())
    was_read = any(mark.written is not None for mark in marked.marks)
    if not (attempt.paper.asked and grades and most) or was_marked or was_read:
        return
    highest = max(grades, key=lambda each: grades[each][0] / grades[each][1])
    (grade, out_of), score = grades[highest], sum(mark.points for mark in marked.marks)
    if score / most < (grade - _LMS_ROUNDING) / out_of - _LMS_ROUNDING:
        evidence = (
            f"The LMS has {trimmed(grade, 2)} out of {trimmed(out_of, 2)}, but the answers earn "
            f"{trimmed(score, 2)} out of {trimmed(most, 2)}. Somebody may have raised it there."
        )
        give = option("To give points", "mark", student, "PART", "POINTS")
        yield doubt_on(highest, Kind.BELOW_LMS, evidence, give, release(student), student=student)
