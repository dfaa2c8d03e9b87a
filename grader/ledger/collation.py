"""One set of answers from a student's submissions: for each part, the latest that is not blank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.answers.submission import quoted, sample
from grader.ledger.papers import Paper
from grader.review.decisions import suggested
from grader.review.traps import shifted
from grader.students.filing import Filed
from grader.students.matching import Match

Work = Sequence[Filed[Match]]  # one student's, the latest last

_CUT_SHORT = (
    "Moodle left it out of the download, as it does with whatever follows a '<'. "
    "See the attempt in Moodle."
)


@dataclass(frozen=True)
class Answer:
    typed: str
    origin: Filed[Match]
    doubt: str = ""  # why it cannot be marked as it stands


def without_copies(work: Work) -> Work:
    """A second download of a form repeats the first. Its old rows are no new submissions.

    Answers that it has once more than the first had are a student going back to them.
    """
    times: Counter[object] = Counter()
    firsts: dict[object, Filed[Match]] = {}
    for each in work:
        content = (_questions(each), *each.submission.given.items())
        times[each.file, content] += 1
        firsts.setdefault((content, times[each.file, content]), each)
    return list(firsts.values())


def _questions(filed: Filed[Match]) -> object:
    return filed.submission.quiz or filed.match.sheet


def collate(work: Work, paper: Paper) -> dict[str, Answer]:
    """The answers by label. A submission to other questions than the latest one's has none."""
    parts = {name: paper.parts[label] for name, label in paper.labels.items()}
    answers = {}
    for each in work:
        if _questions(each) == _questions(work[-1]):
            doubts = shifted(each.submission, parts) | each.submission.doubts
            given = each.submission.given
            for name in given.keys() & parts:
                answers[paper.labels[name]] = Answer(given[name], each, doubts.get(name, ""))
    return dict(_cut_short(work[-1], paper)) | answers if paper.asked else answers


def _cut_short(attempt: Filed[Match], paper: Paper) -> Iterator[tuple[str, Answer]]:
    """Moodle lists even the unanswered parts of a question, unless all of them are."""
    listed = attempt.submission.answers
    for name, label in paper.labels.items():
        if name not in listed and f"{name[:-1]}a" in listed and name not in attempt.submission.quiz:
            yield label, Answer("", attempt, _CUT_SHORT)


def never_offered(work: Work, paper: Paper) -> list[str]:
    """The parts for which no submission has so much as an empty cell or line."""
    offered = {paper.labels.get(name) for each in work for name in each.submission.answers}
    return [label for label in paper.parts if label not in offered]


def objections(work: Work, paper: Paper) -> Iterator[tuple[Filed[Match], str]]:
    """What the instructor should know about these submissions."""
    if len(paper.asked) < len(set(work[-1].submission.quiz)):
        yield work[-1], "Not marked: the variants that are not in this exam's key."
    given = work[-1].submission.given
    if not paper.asked and (strays := [quoted(name) for name in given if name not in paper.labels]):
        yield work[-1], f"Not marked, since the sheet has no such part: {sample(strays)}."
    if len(work) > 1 and not _are_pieces(work):
        before, last = work[-2:]
        extent = " for every part that it answers" if _questions(before) == _questions(last) else ""
        reason = (
            f"{len(work)} submissions. The latest, {last.ref}, counts{extent}; the one before is "
            f"{before.ref}. To agree: {suggested('noted', last.ref)}. "
            f"To go back: {suggested('withdraw', last.ref, last.match.student.id)}."
        )
        yield last, reason


def _are_pieces(work: Work) -> bool:
    """Whether they are one submission, as in a workbook with a worksheet for each problem."""
    labels = [label for each in work for label in each.submission.answers]
    return len(labels) == len(set(labels)) and len({(e.file, _questions(e)) for e in work}) == 1
