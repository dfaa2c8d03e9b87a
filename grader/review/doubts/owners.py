"""Doubts about whose a hand-in is: it has no owner, or a disputed or uncertain one."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from grader.answers.submission import first_few, quoted
from grader.ledger.collation import Work
from grader.review.decisions.records import Decisions
from grader.review.doubts.decisions import conflict
from grader.review.doubts.pages import unplaced_page_doubts
from grader.review.doubts.records import Doubt, Kind, doubt_on, option, withdraw
from grader.review.scripts.sittings import countable
from grader.students.filing import Filed, Filing, Identified
from grader.students.matching import Unplaced
from grader.students.register import Register, normal_id

_MOST_COMPARED = 50  # copies or drafts of one hand-in; a correction is among the latest


def owner_doubts(
    filing: Filing, counting: Container[str], decisions: Decisions, register: Register
) -> Iterator[Doubt]:
    """Doubts about owners. `counting` has the keys of the work that some answer counts from."""
    yield from _unplaced(filing, register)
    yield from unplaced_page_doubts(filing, register)
    for student, work in filing.by_student.items():
        yield from _disputed(work)
        for each in {each.work: each for each in work}.values():
            if each.work in counting and not each.match.dispute:
                yield from _identity(each, filing.by_student)
            placements = {d.student + d.sheet: d for d in decisions.on("place", each.work)}
            if len(placements) > 1:
                first, *_, last = placements.values()
                yield conflict(first, last, student, None)
    if not register.ids:
        yield from _near_ids(filing.by_student)


def _unplaced(filing: Filing, register: Register) -> Iterator[Doubt]:
    """A doubt for each typed hand-in with no owner, unless a corrected copy has replaced it."""
    if not filing.unplaced:
        return
    placed = [each for work in filing.by_student.values() for each in work]
    by_answers: dict[frozenset[tuple[str, str]], list[Identified]] = defaultdict(list)
    by_clues: dict[object, list[Identified]] = defaultdict(list)
    for each in (*placed, *filing.unplaced):
        by_answers[frozenset(each.hand_in.given.items())].append(each)
        by_clues[each.hand_in.file, each.hand_in.submission.clues].append(each)
    accounts: dict[tuple[str, str], set[str]] = defaultdict(set)
    for own in placed:
        if (sender := own.submission.sender) and not own.match.dispute:
            accounts[sender.system, own.match.student.id].add(sender.id)
    foreign: dict[int, list[Identified]] = defaultdict(list)
    for each in {each.work: each for each in filing.unplaced}.values():
        hand_in, why = each.hand_in, each.match
        assert isinstance(why, Unplaced)
        if hand_in.submission.page:
            continue
        copies = by_answers[frozenset(hand_in.given.items())][-_MOST_COMPARED:]
        same_row = by_clues[hand_in.file, hand_in.submission.clues] if hand_in.place else []
        drafts = same_row[-_MOST_COMPARED:]
        if any(_supersedes(other, each) for other in (*copies, *drafts)):
            continue
        if why.is_other_exam and not why.sender:
            foreign[hand_in.arrival].append(each)
            continue
        # A row that was placed by hand, and then corrected, is likely the same student's.
        earlier = [d for d in drafts if isinstance(d, Filed) and hand_in.repeats(d.hand_in)]
        candidates = why.candidates or tuple(old.match.student.id for old in earlier[-1:])
        if (sender := hand_in.submission.sender) and sender.system != "form":
            # An LMS gives a student one account, so a student who used another did not send it.
            candidates = tuple(
                c for c in candidates if sender.id in accounts.get((sender.system, c), [sender.id])
            )
        likely = candidates[0] if len(candidates) == 1 else "STUDENT"
        place = option(
            "To place it", "place", each.shown.ref, likely, "VERSION" * register.versions
        )
        leave_out = option("To leave it out", "withdraw", each.shown.ref)
        if why.is_other_exam:
            holds: tuple[str, ...] = () if why.sender in filing.by_student else (why.sender,)
            kind, options = Kind.OTHER_EXAM, [leave_out]
        else:
            kind, options, holds = Kind.UNPLACED, [place, leave_out], candidates
        evidence, student = f"Not marked. {why.reason}", why.sender or None
        yield doubt_on(each, kind, evidence, *options, student=student, holds=holds)
    yield from map(_other_exam, foreign.values())


def _supersedes(new: Identified, old: Identified) -> bool:
    """Whether the unplaced work has since been corrected, or sent again with its owner's name."""
    later, earlier = new.hand_in, old.hand_in
    if not later.repeats(earlier):
        return False
    if later.follows == earlier.arrival or (
        later.file == earlier.file and later.arrival > earlier.arrival
    ):
        return new.work != old.work or isinstance(new, Filed)
    if sender := earlier.submission.sender:
        is_resent = sender == later.submission.sender
    else:
        is_resent = later.arrival != earlier.arrival
    numbers = {text for text in earlier.given.values() if any(map(str.isdigit, text))}
    is_own_sheet = isinstance(new, Filed) and not new.match.is_shared_sheet
    return is_resent and is_own_sheet and len(numbers) > 1 and later.given == earlier.given


def _other_exam(rows: Sequence[Identified]) -> Doubt:
    """One doubt for all of a file's rows with another exam's codes.

    None of them is marked, so it holds nobody.
    """
    first = rows[0]
    assert isinstance(first.match, Unplaced)
    ref = first.shown.file if len(rows) > 1 else first.shown.ref
    more = f" The same goes for {len(rows) - 1:,} more of its rows." if len(rows) > 1 else ""
    evidence = f"Not marked. {first.match.reason}{more}"
    noted = option("To take it off this list", "noted", ref)
    return doubt_on(first, Kind.OTHER_EXAM, evidence, noted, student=None)


def _disputed(work: Work) -> Iterator[Doubt]:
    """A doubt for each of a student's hand-ins whose sender may be somebody else."""
    counted = set(countable(work))
    undisputed_run = max((own.hand_in.since for own in work if not own.match.dispute), default=0)
    for each in {each.work: each for each in work if each.match.dispute}.values():
        match, ref, student = each.match, each.shown.ref, each.match.student.id
        if match.is_sender and undisputed_run > each.hand_in.since:
            continue  # they have since handed in their own
        sender = each.submission.sender
        suspect = match.suspects if len(match.suspects) == 1 else ()
        # An unknown email may be the student's own, but an LMS gives a student one account.
        is_form = sender is not None and sender.system == "form"
        holds = (student, *suspect) if match.is_sender or is_form or not undisputed_run else suspect
        counts = "It counts for now." if each in counted else "It is not counted."
        options = [option(f"If it is {s}'s", "place", ref, s) for s in (student, *suspect)]
        evidence = f"{match.dispute} {counts}"
        yield doubt_on(
            each, Kind.SENDER, evidence, *options, withdraw(each), student=student, holds=holds
        )


def _identity(each: Filed, graded: Container[str]) -> Iterator[Doubt]:
    """Doubts about a hand-in that is marked as a student's, though something does not fit."""
    match, ref, student = each.match, each.shown.ref, each.match.student.id
    agree = option("To agree", "noted", ref)
    if match.is_guest:
        evidence = "Not on the roster, but marked."
        yield doubt_on(each, Kind.IDENTITY, evidence, agree, student=student, holds=())
    if match.doubt:
        holds = () if match.is_sender else (student,)
        yield doubt_on(each, Kind.IDENTITY, match.doubt, agree, student=student, holds=holds)
    if absent := sorted(twin for twin in match.twins if twin not in graded):
        evidence = (
            f"Marked as theirs, but it is {first_few(absent)}'s if the ID lost its leading zeros."
        )
        place = option("In that case", "place", ref, absent[0])
        yield doubt_on(each, Kind.IDENTITY, evidence, place, agree, student=student)


def _near_ids(by_student: Mapping[str, Work]) -> Iterator[Doubt]:
    """A doubt for IDs such as `u1` and `U1`, which with no roster may be one student or two."""
    firsts: dict[str, str] = {}
    for student, work in by_student.items():
        if (first := firsts.setdefault(normal_id(student), student)) != student:
            ref = work[-1].shown.ref
            yield doubt_on(
                work[-1],
                Kind.IDENTITY,
                f"Marked apart from {quoted(first)}, whose ID is almost the same.",
                option("If they are one student", "place", ref, first),
                option("If they are two", "noted", ref),
                student=student,
                holds=(student, first),
            )
