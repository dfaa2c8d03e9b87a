"""Doubts about the answers of one attempt: unreadable, awaiting a person, or out of place."""

from collections.abc import Iterable, Iterator

from grader.answers.paper_points import is_points
from grader.answers.submission import first_few, quoted
from grader.ledger.entries import digest
from grader.ledger.papers import exam_label
from grader.marking.marks import Mark
from grader.review.decisions.records import IN_EXAM
from grader.review.doubts.answer_order import emptied_cell_doubts, order_doubts
from grader.review.doubts.decisions import conflict
from grader.review.doubts.pages import page_doubts
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, release
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.garbled_answers import out_of_step
from grader.review.scripts.marker import MarkedPaper
from problems.sheet import ChoicePart, Verdict


def unsettled(marks: Iterable[Mark]) -> list[Mark]:
    """The marks that await a person."""
    return [mark for mark in marks if mark.verdict in (Verdict.UNREADABLE, Verdict.PENDING)]


def attempt_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """The doubts about the answers and pages of the attempt that counts."""
    yield from unmarked_answer_doubts(student, attempt, marked)
    yield from _cut_essays(student, attempt, marked)
    yield from page_doubts(student, attempt, marked)
    counted = {label: c for label, c in attempt.counted.items() if label not in marked.dropped}
    yield from order_doubts(student, counted)
    yield from emptied_cell_doubts(student, counted, marked)
    yield from _no_right_choice(student, attempt, marked)
    for label, (first, last) in marked.conflicts.items():
        yield conflict(first, last, student, label)
    if not attempt.work:
        return
    last_filed = attempt.work[-1]
    if reason := out_of_step(marked.marks, list(attempt.paper.parts.values())):
        yield doubt_on(last_filed, Kind.OUT_OF_STEP, reason, release(student), student=student)
    yield from _stray_answers(student, attempt)


def unmarked_answer_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """A doubt for each answer that awaits a person, but only one for a whole shifted row."""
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
    """A doubt for each written answer that may not be whole, unless it has earned full points."""
    for mark in marked.counted:
        why = attempt.cut_essays.get(mark.label)
        if why and mark.written is None and mark.points < attempt.paper.parts[mark.label].points:
            origin = attempt.counted[mark.label].answer.origin
            noted = option("If every answer in the file is whole", "noted", origin.shown.file)
            yield doubt_on(origin, Kind.UNREAD, why, noted, student=student, label=mark.label)


def _no_right_choice(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """A doubt for each part that a rekey left with no right choice, until a decision covers it."""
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


def _stray_answers(student: str, attempt: Attempt) -> Iterator[Doubt]:
    """A doubt for each hand-in with answers under labels that the paper lacks.

    It holds the student if a part is blank, since they may be its answers. An earlier hand-in is
    listed only then, and only if no corrected copy of it has come since.
    """
    paper, last = attempt.paper, attempt.work[-1]
    if len(paper.asked) < len(set(last.submission.quiz)):
        evidence = "Not marked: the variants that are not in this exam's key."
        noted = option("To agree", "noted", last.shown.ref)
        yield doubt_on(last, Kind.UNREAD, evidence, noted, student=student)
    if paper.asked:
        return
    holds = (student,) if len(attempt.counted) < len(paper.parts) else ()
    work = attempt.work if holds else [last]
    for index, each in enumerate(work):
        strays = [quoted(n) for n in each.hand_in.given if not (n in paper.labels or is_points(n))]
        if strays and not any(new.hand_in.repeats(each.hand_in) for new in work[index + 1 :]):
            evidence = f"Not marked, since the sheet has no such part: {first_few(strays)}."
            noted = option("To agree", "noted", each.shown.ref)
            yield doubt_on(each, Kind.UNREAD, evidence, noted, student=student, holds=holds)
