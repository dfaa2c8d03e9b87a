"""A student's attempts: their hand-ins, grouped by the questions that they answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from grader.answers.paper_points import is_points, points_name
from grader.answers.submission import Submission
from grader.ledger.collation import Counted, Work, collate
from grader.ledger.entries import digest
from grader.ledger.papers import Paper, quiz_paper, sheet_paper
from grader.ledger.timestamps import Clock
from grader.review.decisions.points import read_points
from grader.review.scripts.garbled_answers import shifted
from grader.scans.booklets import Booklet, assemble
from grader.scans.rescans import Scanned
from grader.students.filing import Filed
from problems.sheet import Record, RubricPart, Sheet

_CUT_SHORT = (
    "Moodle left it out of the download, as it does with whatever follows a '<'. "
    "See the attempt in Moodle."
)


class AnswerKeys(Record, frozen=True):
    """The digests by which decisions are bound to one part's answer."""

    answer: str
    marked: str  # the answer, with any points that it was given on paper
    # Of a written part: a tick's key for each size that the rubric has had, today's last.
    by_rubric_size: dict[int, str] = {}

    def of(self, verb: str) -> str:
        """The key to which a new decision with this verb is bound."""
        if verb == "tick" and self.by_rubric_size:
            return self.by_rubric_size[max(self.by_rubric_size)]
        return self.marked if verb == "mark" else self.answer


@dataclass(frozen=True, eq=False)
class Attempt:
    """All of a student's work on one sheet, or one attempt at an LMS quiz."""

    paper: Paper
    work: Work
    counted: Mapping[str, Counted]  # by label
    booklet: Booklet = field(default_factory=Booklet)  # the scanned pages among the work
    on_paper: Mapping[str, Counted] = field(default_factory=dict)  # points given, by label

    @cached_property
    def paper_points(self) -> dict[str, float | None]:
        """The points given on paper, by label. None where the cell is not possible points."""
        found: dict[str, float | None] = {}
        for label, each in self.on_paper.items():
            is_damaged = any(map(is_points, each.answer.origin.submission.doubts))
            part = self.paper.parts[label]
            found[label] = None if is_damaged else read_points(each.answer.typed, part)
        return found

    @cached_property
    def scanned(self) -> dict[str, Scanned]:
        """The box of each part for which no typed answer counts, by label."""
        typed = {k for k, each in self.counted.items() if not each.answer.origin.submission.page}
        boxes = {label: self.booklet.box(label) for label in self.paper.parts if label not in typed}
        return {label: box for label, box in boxes.items() if box}

    @cached_property
    def typed(self) -> dict[str, str]:
        """The text to mark, typed or scanned, by label."""
        answers = {label: each.answer.typed for label, each in self.counted.items()}
        return (
            dict.fromkeys(self._cut_short(), "")
            | answers
            | {label: box.text for label, box in self.scanned.items() if box.text}
        )

    @cached_property
    def origins(self) -> dict[str, Filed]:
        """The hand-ins that some answer counts from, by their `work` key."""
        return {each.answer.origin.work: each.answer.origin for each in self.counted.values()}

    @cached_property
    def shifted(self) -> dict[str, str]:
        """The faults of the answers that a split cell pushed along their row, by label."""
        parts = {name: self.paper.parts[label] for name, label in self.paper.labels.items()}
        return self._counting(lambda submission: shifted(submission, parts))

    @cached_property
    def faults(self) -> dict[str, str]:
        """Why an answer cannot be marked as it stands, by label."""
        doubted = self._counting(attrgetter("doubts"))
        misread = {label: why for label, why in doubted.items() if label not in self.cut_essays}
        return dict.fromkeys(self._cut_short(), _CUT_SHORT) | self.shifted | misread

    @cached_property
    def cut_essays(self) -> dict[str, str]:
        """Why a written answer in a quiz's download may not be whole, by label."""
        doubted = self._counting(attrgetter("doubts")) if self.paper.asked else {}
        parts = self.paper.parts
        return {
            label: why for label, why in doubted.items() if isinstance(parts[label], RubricPart)
        }

    def _counting(self, faults: Callable[[Submission], Mapping[str, str]]) -> dict[str, str]:
        """The `faults` of the hand-ins, by label, but only of the answers that count."""
        found = {}
        for origin in self.origins.values():
            for name, fault in faults(origin.submission).items():
                counted = self.counted.get(label := self.paper.labels.get(name, ""))
                if counted and counted.answer.origin.work == origin.work:
                    found[label] = fault
        return found

    def _cut_short(self) -> Iterator[str]:
        """The parts that Moodle's download lost. It lists even blank parts, unless all are."""
        if not self.paper.asked:
            return
        listed = {self.paper.labels.get(name) for name in self.work[-1].submission.answers}
        for variant in self.paper.variants:
            if variant.parts[0].label in listed:
                yield from (part.label for part in variant.parts if part.label not in listed)

    def arrived(self, label: str) -> int:
        """The run that brought the part's typed answer, or 0 where it has none."""
        is_typed = label in self.counted and label not in self.scanned
        return self.counted[label].answer.run if is_typed else 0

    def keys(self, label: str) -> AnswerKeys:
        answer = self.answer_key(label)
        given = self.on_paper.get(label)
        marked = digest(answer, given.answer.typed) if given else answer
        if not isinstance(part := self.paper.parts.get(label), RubricPart):
            return AnswerKeys(answer, marked)
        printed, *grown = *part.earlier_sizes, len(part.rubric)
        return AnswerKeys(answer, marked, {printed: answer} | {n: digest(answer, n) for n in grown})

    def answer_key(self, label: str) -> str:
        """A digest of the part's answer. Stored decisions have it, so it must never change."""
        if box := self.scanned.get(label):
            return digest(self.paper.name, label, [box.first_page])
        return digest(self.paper.name, label, self.typed.get(label, ""))


def attempts(
    work: Work, sheets: Sequence[Sheet], codes: Mapping[str, int], clock: Clock
) -> list[Attempt]:
    """An attempt for each sheet that the student answered, and for each sitting of a quiz."""
    groups: dict[object, list[Filed]] = {}
    for each in _without_void_points(work):
        groups.setdefault(_attempt_id(each), []).append(each)
    found = []
    for group in groups.values():
        if (index := group[0].match.sheet) is None:
            paper = quiz_paper(group[0].submission.quiz, sheets, codes)
            found.append(_quiz_attempt(group, paper, clock))
        else:
            found.append(_sheet_attempt(group, sheet_paper(sheets[index], index), clock))
    return _with_points_on_quizzes(found)


def _sheet_attempt(work: Work, paper: Paper, clock: Clock) -> Attempt:
    booklet = assemble(work)
    answering = [*(each for each in work if not each.submission.page), *booklet.counting]
    if booklet.counting:
        answering.sort(key=lambda each: each.hand_in.run)
    counted, on_paper = collate(answering, paper.labels, clock), _on_paper(work, paper, clock)
    answers = [each for each in work if not _has_only_points(each)]
    return Attempt(paper, answers or work, counted, booklet, on_paper)


def _quiz_attempt(downloads: Work, paper: Paper, clock: Clock) -> Attempt:
    """One sitting of a quiz. A whole download of it counts over any that may be cut.

    Moodle's downloads space an essay's lines differently. An answer with the same words keeps the
    text and the run of its first download, so that decisions about it stand.
    """
    whole = [each for each in downloads if not each.submission.doubts] or downloads
    counted = collate(whole, paper.labels, clock)
    firsts = collate(downloads[:1], paper.labels, clock) if len(downloads) > 1 else {}
    for label in counted.keys() & firsts.keys():
        first, own = firsts[label].answer, counted[label].answer
        if first.typed.split() == own.typed.split():
            counted[label] = replace(counted[label], answer=replace(first, origin=own.origin))
    return Attempt(paper, whole, counted)


def _attempt_id(filed: Filed) -> object:
    """What the hand-ins of one attempt share: the sheet, or a quiz's variants and time."""
    if filed.match.sheet is not None:
        return filed.match.sheet
    return filed.submission.quiz, filed.submission.timestamp or tuple(filed.hand_in.given.items())


def _without_void_points(work: Work) -> Iterator[Filed]:
    """The work, without rows of points that are unsealed or whose version was corrected since."""
    sheets: dict[str, set[int | None]] = {}  # by file
    for each in work:
        if each.hand_in.is_current:
            sheets.setdefault(each.hand_in.file, set()).add(each.match.sheet)
    for each in work:
        is_corrected = each.match.sheet not in sheets.get(each.hand_in.file, [each.match.sheet])
        if not ((each.submission.unsealed or is_corrected) and _has_only_points(each)):
            yield each


def _has_only_points(filed: Filed) -> bool:
    return filed.hand_in.has_points and all(map(is_points, filed.hand_in.given))


def _on_paper(work: Work, paper: Paper, clock: Clock) -> dict[str, Counted]:
    """The cell of points that counts for each part, by label."""
    work = [each for each in work if not each.submission.unsealed]
    if not any(each.hand_in.has_points for each in work):
        return {}
    return collate(work, {points_name(name): label for name, label in paper.labels.items()}, clock)


def _with_points_on_quizzes(several: list[Attempt]) -> list[Attempt]:
    """The attempts, with points on paper moved to the quiz if the student sat only that."""
    sheets = [each for each in several if not each.paper.asked]
    if len(sheets) != 1 or len(several) == 1 or not all(map(_has_only_points, sheets[0].work)):
        return several
    labels, given = sheets[0].paper.own_labels, sheets[0].on_paper
    on_paper = {in_exam: given[label] for in_exam, label in labels.items() if label in given}
    return [
        replace(each, on_paper={k: v for k, v in on_paper.items() if k in each.paper.parts})
        for each in several
        if each.paper.asked
    ]
