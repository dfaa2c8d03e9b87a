"""The doubts that scanned pages raise, and the readings that await a person."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from grader.answers.submission import first_few, quoted
from grader.review.doubts.records import Doubt, Kind, doubt_on, option
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import ByLabel, MarkedPaper
from grader.scans.follow_through import wrong_dependants
from grader.scans.records import Flag, ScannedPage
from grader.scans.rescans import page_of
from grader.scans.settling import reasons_to_check
from grader.students.filing import Filing, Identified
from grader.students.matching import Unplaced
from grader.students.page_owners import written_id
from grader.students.register import Register
from problems.exam.settings import Credits
from problems.sheet import RubricPart, Verdict

_REASONS = {
    Flag.NOT_FOUND: "The box is not clear on the scan.",
    Flag.FAINT: "The writing is faint.",
    Flag.CROSSED_OUT: "It may be crossed out.",
    Flag.OVERFLOWING: "The writing runs outside the box.",
    Flag.STACKED: "It may be a stacked fraction, or two lines.",
    Flag.UNCLEAR_TICK: "It is not clear what is ticked.",
    Flag.NOT_A_NUMBER: "This handwriting is for a person to read.",
    Flag.WRITING_NEARBY: "The answer may be written outside the box.",
    Flag.BLACK_AND_WHITE: "The box looks empty, but a black-and-white scan loses pencil.",
    Flag.UNCLEAR: "The handwriting is not clear enough to mark.",
    Flag.NEAR_MISS: "It is close to an answer that earns more, and may be misread.",
    Flag.FOLLOW_THROUGH: "A misreading could cost a later part its follow-through.",
    Flag.SEVERAL_CHOICES: "Several may be ticked, so a cross may mean 'not this one'.",
    Flag.SCANS_DIFFER: "Two scans of it read differently.",
    Flag.NO_BOX: "Its box could not be located, so the answer must be read from the page.",
}


def pending_readings(attempt: Attempt, decisions: ByLabel, credits: Credits) -> dict[str, str]:
    """Why each scanned answer that nobody has read or marked awaits a person, by label."""
    if not attempt.scanned:
        return {}
    every = [(label, each) for label, some in decisions.items() for each in some]
    reads = {label: each.answer for label, each in every if each.verb == "read"}
    checked = {
        label for label, each in every if each.verb in ("mark", "tick") and not each.is_general
    }
    accepted = [(label, each.answer) for label, each in every if each.verb == "accept"]
    checked |= reads.keys() | attempt.on_paper.keys()
    readings = {
        label: box.reading for label, box in attempt.scanned.items() if label not in checked
    }
    typed = attempt.typed | reads
    flags = reasons_to_check(attempt.paper.variants, readings, typed, credits, accepted)
    return {label: " ".join(map(_REASONS.__getitem__, some)) for label, some in flags.items()}


def page_doubts(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """The doubts about one student's scanned pages."""
    yield from _pending_boxes(student, attempt, marked)
    yield from _pages_scanned_twice(student, attempt)
    yield from _missing_pages(student, attempt, marked)


def _pages_scanned_twice(student: str, attempt: Attempt) -> Iterator[Doubt]:
    for counted, rival in attempt.booklet.rivals:
        ref, other = counted.shown.ref, rival.shown.ref
        doubt = doubt_on(
            rival,
            Kind.PAGE_TWICE,
            f"Page {page_of(rival).number} was scanned twice with different writing, as {other} "
            f"and {ref}. For now {ref} counts.",
            option("To keep that", "use", ref),
            option("To count the other", "use", other),
            student=student,
            about=(counted.work, rival.work),
        )
        yield replace(doubt, pages=(page_of(counted).id, page_of(rival).id))


def _missing_pages(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """A doubt for each unscanned page that has a part with no other answer or mark."""
    undecided = {mark.label for mark in marked.counted if mark.is_empty}
    missing: dict[int, list[str]] = {}
    for label, number in attempt.booklet.missing().items():
        if label in undecided:
            missing.setdefault(number, []).append(label)
    for number, labels in missing.items():
        sheet = attempt.paper.name
        evidence = (
            f"Page {number} of sheet {sheet} is missing, with {first_few(labels)}. "
            "Scan it, and grade that file too."
        )
        options = (option("If it was never handed in", "release", student),)
        file, about = attempt.booklet.counting[0].shown.file, (sheet, str(number))
        yield Doubt(
            Kind.MISSING_PAGE, evidence, file, "", student, None, (student,), options, about
        )


def _pending_boxes(student: str, attempt: Attempt, marked: MarkedPaper) -> Iterator[Doubt]:
    """A doubt for each box that awaits a person.

    A part that is dropped, or marked for everyone, is asked about only if a later one follows it.
    """
    marks = {mark.label: mark for mark in marked.marks}
    waiting = {mark.label for mark in marked.counted if mark.verdict is Verdict.PENDING}
    for variant in attempt.paper.variants:
        for part in variant.parts:
            label = part.label
            if label not in marked.pending:
                continue
            if label not in waiting and not any(wrong_dependants(variant, part, marks)):
                continue
            box = attempt.scanned[label]
            evidence = marked.pending[label]
            if text := box.reading.text:
                evidence = f"Read as {quoted(text)}. {evidence}"
            options = [option("To give points", "mark", student, label, "POINTS")]
            if not isinstance(part, RubricPart):
                options.insert(0, option("To say what it is", "read", student, label, "ANSWER"))
            origin = next(e for e in attempt.work if (p := e.submission.page) and p.id == box.page)
            about = (attempt.answer_key(label),)
            yield doubt_on(
                origin, Kind.PENDING, evidence, *options, student=student, label=label, about=about
            )


def unplaced_page_doubts(filing: Filing, register: Register) -> Iterator[Doubt]:
    """A doubt for each page with no owner, and one for all of another exam's pages in a file."""
    filed = (each.submission.page for work in filing.by_student.values() for each in work)
    placed = {page.id for page in filed if page}
    other_exams: dict[str, list[Identified]] = {}
    for each in {each.work: each for each in filing.unplaced}.values():
        page, why = each.hand_in.submission.page, each.match
        assert isinstance(why, Unplaced)
        if not page or page.id in placed or not _may_have_answers(page):
            continue
        if why.is_other_exam:
            other_exams.setdefault(each.shown.file, []).append(each)
        else:
            yield _unplaced_page(each, page, why, register)
    yield from map(_other_exam, other_exams.values())


def _may_have_answers(page: ScannedPage) -> bool:
    """False for a page of this exam that has no writing, or only tables and room for working."""
    return not page.is_identified or (page.written_on and page.number in page.parts.values())


def _unplaced_page(each: Identified, page: ScannedPage, why: Unplaced, register: Register) -> Doubt:
    ref, evidence, version, options = each.shown.ref, why.reason, "", []
    if not page.is_identified:
        evidence = "No code can be read on this page. Scan it again, or place it and type it."
        version = "VERSION" if register.versions else ""
    elif register.versions and not each.hand_in.submission.sender:
        evidence = f"A person must check the ID at the top of this page {page.number}."
        if (read := written_id(page)) and (read in register.ids or not register.ids):
            options.append(option("If it was read rightly", "place", ref, read))
    likely = why.candidates[0] if len(why.candidates) == 1 else "STUDENT"
    options.append(option("To place it", "place", ref, likely, version))
    options.append(option("To leave it out", "withdraw", ref))
    evidence = f"Not marked. {evidence}"
    return doubt_on(each, Kind.UNPLACED, evidence, *options, student=None, holds=why.candidates)


def unwritten_page_notes(filing: Filing) -> Iterator[str]:
    """A note on the worksheets that were taken for unused, whose pencil may have been lost."""
    groups: list[Sequence[Identified]] = [*filing.by_student.values()]
    groups += (list(pages) for _, pages in groupby(filing.unplaced, lambda each: each.shown.file))
    unused = (each for work in groups if all(map(_is_unwritten, work)) for each in work)
    if refs := sorted({each.shown.ref for each in unused}):
        yield (
            f"No writing can be seen on {first_few(refs)}, so nothing there is marked. "
            "If they are not spare sheets, scan them again, darker and in grey."
        )


def _is_unwritten(each: Identified) -> bool:
    page = each.hand_in.submission.page
    return page is not None and page.is_identified and not page.written_on


def _other_exam(pages: Sequence[Identified]) -> Doubt:
    first = pages[0]
    assert isinstance(first.match, Unplaced)
    more = first_few([each.shown.place for each in pages[1:]])
    evidence = f"Not marked. {first.match.reason}"
    if more:
        evidence += f" The same goes for pages {more}."
    noted = option("To take it off this list", "noted", first.shown.ref)
    return doubt_on(first, Kind.OTHER_EXAM, evidence, noted, student=None)
