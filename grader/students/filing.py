"""Each hand-in with its owner, after the decisions that place, withdraw or prefer it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from grader.answers.file_names import file_clues
from grader.answers.submission import Clue, Submission, quoted
from grader.ledger.hand_ins import HandIn
from grader.review.decisions.records import Decision, Decisions
from grader.students.headings import Role
from grader.students.makeups import on_own_sheet
from grader.students.matching import Match, Unplaced, identify
from grader.students.page_owners import companions, page_owner
from grader.students.register import Register
from grader.students.senders import disputes, owner
from problems.exam.codes import normal_code


@dataclass(frozen=True, eq=False, slots=True)
class Identified:
    """A hand-in, and whose it is before any decision."""

    hand_in: HandIn
    match: Match | Unplaced
    work: str  # the key that binds decisions to it, which every copy of it shares
    shown: HandIn  # its latest copy, whose name the review list shows


@dataclass(frozen=True, eq=False, slots=True)
class Filed(Identified):
    """A hand-in that belongs to a student."""

    match: Match
    used: int = 0  # the run up to which a `use` decision puts it first

    @property
    def submission(self) -> Submission:
        return self.hand_in.submission


@dataclass(frozen=True)
class Filing:
    """All the hand-ins that are not withdrawn, in order of arrival."""

    by_student: Mapping[str, Sequence[Filed]]
    unplaced: Sequence[Identified]


def identify_all(hand_ins: Iterable[HandIn], register: Register) -> list[Identified]:
    """Each hand-in with the student whom its sender and its claims name."""

    @cache
    def named_after(file: str) -> tuple[Clue, ...]:
        """The file's name, if it is a student's. It is then a claim for every row in the file."""
        return tuple(clue for clue in file_clues(file)[:1] if register.fitting(*clue))

    matches: dict[tuple[str, tuple[Clue, ...]], Match | Unplaced] = {}
    found = []
    for each in hand_ins:
        submission, clues = each.submission, each.file_clues or named_after(each.file)
        if (key := (each.entry, clues)) not in matches:
            match = (
                page_owner(submission, each.file_clues, register)
                if submission.page
                else owner(submission, clues, register)
            )
            matches[key] = _on_sheet(match, each, register) if isinstance(match, Match) else match
        match = matches[key]
        # The same answers in 1001.txt and 1002.txt are one entry, and two students' work.
        says_whose = submission.sender or any(
            role is not Role.SHEET or not register.versions for role, _ in submission.clues
        )
        named = isinstance(match, Match) and not says_whose and match.student.id
        found.append((each, match, f"{each.entry}/{named}" if named else each.entry))
    shown = {work: each for each, _, work in found}
    return [Identified(each, match, work, shown[work]) for each, match, work in found]


def _on_sheet(match: Match, hand_in: HandIn, register: Register) -> Match:
    """The match, on the sheet that the hand-in answers."""
    page = hand_in.submission.page
    if page and page.is_identified:  # whoever wrote on it, its questions are the printed ones
        return replace(match, sheet=register.codes.get(page.sheet, match.sheet))
    clues = (*hand_in.submission.clues, *hand_in.file_clues)
    return on_own_sheet(match, clues, hand_in.submission.answers, register)


def file_all(identified: Iterable[Identified], decisions: Decisions, register: Register) -> Filing:
    """Apply `withdraw`, `place` and `use`, and note where senders contradict one another."""
    filed, unplaced, sent = [], [], {}
    for each in identified:
        if decisions.on("withdraw", each.work):
            continue
        placements = decisions.on("place", each.work)
        match = _placed(each, placements[-1], register) if placements else each.match
        if isinstance(match, Unplaced):
            unplaced.append(each)
            continue
        filed.append(_filed(each, match, decisions))
        if sender := each.hand_in.submission.sender:
            sent[each.work] = sender, match
    if register.versions:
        placed = {e.hand_in: e.match for e in filed if decisions.on("place", e.work)}
        joining = dict(companions(placed, [each.hand_in for each in unplaced]))
        filed += [
            _filed(e, joining[e.hand_in], decisions) for e in unplaced if e.hand_in in joining
        ]
        unplaced = [each for each in unplaced if each.hand_in not in joining]
    disputed = disputes(sent, {work for work in sent if decisions.on("place", work)})
    by_student: dict[str, list[Filed]] = {}
    for own in filed:
        if own.work in disputed and not own.match.dispute:
            own = replace(own, match=replace(own.match, dispute=disputed[own.work]))
        by_student.setdefault(own.match.student.id, []).append(own)
    return Filing(by_student, unplaced)


def _filed(each: Identified, match: Match, decisions: Decisions) -> Filed:
    used = max(
        (use.binding.run for use in decisions.on("use", each.work) if use.binding), default=0
    )
    return Filed(each.hand_in, match, each.work, each.shown, used)


def _placed(each: Identified, decision: Decision, register: Register) -> Match:
    """The match that a `place` decision states."""
    submission = each.hand_in.submission
    clues = [(Role.ID, decision.student)]
    if register.versions:
        stated = [clue for clue in submission.clues if clue[0] is Role.SHEET]
        clues += [(Role.SHEET, decision.sheet)] if decision.sheet else stated
    match = identify(clues, submission.quiz, register)
    if isinstance(match, Unplaced):
        raise decision.error(match.reason)
    if register.versions or match.sheet is None or not decision.sheet:
        placed = Match(match.student, match.sheet, is_shared_sheet=register.versions)
        return _on_sheet(placed, each.hand_in, register)
    if (sheet := register.codes.get(normal_code(decision.sheet) or "")) is None:
        raise decision.error(f"no sheet of this exam has the code {quoted(decision.sheet)}.")
    return Match(match.student, sheet)
