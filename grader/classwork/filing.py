"""Sorting the inbox by student, and choosing among a student's submissions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader.answers.submission import Submission
from grader.classwork.decisions import Decision, Decisions, suggested
from grader.classwork.inbox import Inbox, Source
from grader.classwork.matching import Match, Register, Unplaced
from grader.headings import Role
from grader.results import Review


@dataclass(frozen=True)
class Filed:
    """A submission, where it came from, and whose it is."""

    file: str
    submission: Submission
    match: Match | Unplaced
    earlier: bool = False  # its file no longer holds it
    withdrawal: Decision | None = None

    @property
    def ref(self) -> str:
        """What the review list and the decisions call it."""
        place = "" if self.earlier else self.submission.place
        return f"{self.file}:{place}" if place else self.file

    def review(self, reason: str, label: str | None = None) -> Review:
        student = self.match.student.id if isinstance(self.match, Match) else None
        where = f"Row {self.submission.place}: " if self.ref != self.file else ""
        return Review(self.file, student, label, where + reason)


def named_sources(inbox: Inbox) -> dict[str, Source]:
    """Each source by its short name, or by its path where two share one, in order of name."""
    taken = Counter(source.name for source in inbox.values())
    names = {s.name if taken[s.name] == 1 else path: s for path, s in inbox.items()}
    return {name: names[name] for name in sorted(names, key=_natural)}


def _natural(name: str) -> tuple[list[tuple[str, int]], str]:
    """`a.txt`, then `a (2).txt`, then `a (10).txt`."""
    stem = name.removesuffix(PurePosixPath(name).suffix).casefold()
    pieces = re.findall(r"(?=.)(\D*)(\d{0,18})", stem)
    return [(text, int(digits or -1)) for text, digits in pieces], name


def names_of(ref: str, file: str) -> list[str]:
    """Everything that a decision may call a submission: itself, its file, or a folder above."""
    folders = file.split("/")
    return [ref, *("/".join(folders[:depth]) for depth in range(1, len(folders) + 1))]


def file_all(sources: dict[str, Source], register: Register, decisions: Decisions) -> list[Filed]:
    """Every submission, the latest last: by run of `grade`, then by file name, then by row."""
    filed = [
        _filed(Filed(name, submission, Unplaced(""), earlier), register, decisions)
        for name, source in sources.items()
        for earlier, submissions in ((True, source.earlier), (False, source.submissions))
        for submission in submissions
    ]
    return sorted(filed, key=lambda each: each.submission.run)


def _filed(found: Filed, register: Register, decisions: Decisions) -> Filed:
    submission, names = found.submission, names_of(found.ref, found.file)
    placements = decisions.about("place", *names)
    match = (
        _placed(submission, placements[-1], register) if placements else register.match(submission)
    )
    student = match.student.id if isinstance(match, Match) else ""
    withdrawals = (d for d in decisions.about("withdraw", *names) if d.student in ("", student))
    return Filed(found.file, submission, match, found.earlier, next(withdrawals, None))


def _placed(submission: Submission, decision: Decision, register: Register) -> Match:
    stated = [(Role.SHEET, decision.version)] if decision.version else []
    if register.versions and not stated:
        stated = [(role, text) for role, text in submission.clues if role is Role.SHEET]
    match = register.match(replace(submission, clues=((Role.ID, decision.student), *stated)))
    if isinstance(match, Unplaced):
        raise decision.error(match.reason)
    return Match(match.student, match.sheet)


def counting(work: Sequence[Filed]) -> list[Filed]:
    """A student's submissions without copies of earlier ones, as a second download brings."""
    kept: list[Filed] = []
    files: dict[object, str] = {}
    for each in work:
        content = (_questions(each), frozenset(each.submission.given.items()))
        if files.setdefault(content, each.file) == each.file:
            kept.append(each)
    return kept


def latest_answers(work: Sequence[Filed]) -> dict[str, Filed]:
    """Where each answer comes from: the latest submission, to the same questions, that has one."""
    alike = [each for each in work if _questions(each) == _questions(work[-1])]
    return {label: each for each in alike for label in each.submission.given}


def _questions(filed: Filed) -> object:
    return filed.submission.quiz or (isinstance(filed.match, Match) and filed.match.sheet)


def repeats(work: Sequence[Filed], student: str) -> Iterator[str]:
    """What to say of several submissions, unless they are pieces of one, as worksheets can be."""
    labels = [label for each in work for label in each.submission.given]
    pieces = len(labels) == len(set(labels)) and len({(e.file, _questions(e)) for e in work}) == 1
    if len(work) > 1 and not pieces:
        *earlier, last = work
        same = _questions(earlier[-1]) == _questions(last)
        yield (
            f"{len(work)} submissions. The latest, {last.ref}, counts"
            f"{' for every part that it answers' if same else ''}; the one before is "
            f"{earlier[-1].ref}. To agree: {suggested('noted', last.ref)}. "
            f"To go back: {suggested('withdraw', last.ref, student)}."
        )
