"""Each stored submission with its owner, once the instructor's decisions are taken into account."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Generic, TypeVar

from msgspec.structs import replace

from grader.answers.submission import Source, Submission
from grader.review.decisions import Decision, Decisions
from grader.students.headings import Role
from grader.students.matching import Match, Unplaced, identify
from grader.students.register import Register

Outcome = TypeVar("Outcome", bound=Match | Unplaced, covariant=True)


@dataclass(frozen=True, eq=False)
class Filed(Generic[Outcome]):
    file: str
    place: str  # empty for a whole file, and for a submission that its file no longer holds
    submission: Submission
    match: Outcome
    earlier: bool

    @property
    def ref(self) -> str:
        """What the review list and the decisions call it."""
        return _ref(self.file, self.place)


def _ref(file: str, place: str) -> str:
    return f"{file}:{place}" if place else file


def names_of(file: str, place: str = "") -> list[str]:
    """Everything that a decision may call a submission: itself, its file, or a folder above."""
    steps = file.split("/")
    return [_ref(file, place), *("/".join(steps[:depth]) for depth in range(1, len(steps) + 1))]


@dataclass(frozen=True)
class Clerk:
    register: Register
    decisions: Decisions

    def file(self, source: Source) -> Iterator[Filed[Match | Unplaced]]:
        for earlier, submissions in ((True, source.earlier), (False, source.submissions)):
            for submission in submissions:
                place = "" if earlier else submission.place
                match = identify(submission, self.register)
                placement = None if earlier else self.placement(source.name, place)
                if placement and not (isinstance(match, Match) and match.is_certain):
                    match = self._placed(submission, placement)
                yield Filed(source.name, place, submission, match, earlier)

    def file_all(self, sources: Iterable[Source]) -> list[Filed[Match | Unplaced]]:
        """Every submission, the latest last: by run of `grade`, then by file name, then by row."""
        in_order = sorted(sources, key=lambda source: _natural(source.name))
        filed = [each for source in in_order for each in self.file(source)]
        return sorted(filed, key=lambda each: each.submission.run)

    def withdrawal(self, filed: Filed[Match | Unplaced]) -> Decision | None:
        student = filed.match.student.id if isinstance(filed.match, Match) else ""
        about = self.decisions.about("withdraw", *names_of(filed.file, filed.place))
        return next((decision for decision in about if decision.student in ("", student)), None)

    def placement(self, file: str, place: str) -> Decision | None:
        return next(reversed(self.decisions.about("place", *names_of(file, place))), None)

    def _placed(self, submission: Submission, decision: Decision) -> Match:
        stated = [(Role.SHEET, decision.version)] if decision.version else []
        if self.register.versions and not stated:
            stated = [(role, text) for role, text in submission.clues if role is Role.SHEET]
        clues = ((Role.ID, decision.student), *stated)
        match = identify(replace(submission, clues=clues), self.register)
        if isinstance(match, Unplaced):
            raise decision.error(match.reason)
        return Match(match.student, match.sheet)


def _natural(name: str) -> tuple[list[tuple[str, int]], str]:
    """`a.txt`, then `a (2).txt`, then `a (10).txt`."""
    stem = name.removesuffix(PurePosixPath(name).suffix).casefold()
    pieces = re.findall(r"(?=.)(\D*)(\d{0,18})", stem)
    return [(text, int(digits or -1)) for text, digits in pieces], name
