"""Statistics of a class's marks: the scores, each part's item analysis, and common mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean, median, pstdev
from sys import intern

from grader.marking.marks import Mark
from grader.results import Script
from grader.statistics.right_answers import PartId
from problems.sheet import Part, Record, RubricPart, Variant, Verdict

FEWEST_TO_CORRELATE = 10
BANDS = 10
_NOISE = 1e-9  # of floating-point sums


class Scores(Record, frozen=True):
    """The class's scores, each as a share of the full marks."""

    mean: float
    median: float
    sd: float
    low: float
    high: float
    bands: tuple[int, ...]  # students in each tenth; full marks count in the last


class Missed(Record, frozen=True):
    """One item of a written part's rubric."""

    text: str  # as one sheet has it
    students: int  # who did not earn it
    marked: int  # of how many whose answers were ticked


class Item(Record, frozen=True):
    """One part, over all the students who were set it."""

    label: str  # as on an unshuffled sheet
    title: str  # its problem's
    ask: str  # as one sheet has it
    facility: float  # the mean share of its points that was earned
    discrimination: float | None  # the correlation of that share with the rest of the score
    verdicts: dict[Verdict, int]
    dropped: bool
    rubric: tuple[Missed, ...] = ()


class Mistake(Record, frozen=True):
    """One named mistake, over the whole class."""

    name: str
    students: int
    labels: tuple[str, ...]  # the commonest first
    ask: str  # the first of those, as one student had it
    feedback: str  # what that student was told


class Analysis(Record, frozen=True):
    scores: Scores | None
    items: tuple[Item, ...]
    mistakes: tuple[Mistake, ...]  # the most widespread first


class Answer(Record, frozen=True):
    """All that the analysis needs of one mark, so that it reads no sheet itself."""

    part: PartId
    letter: str
    title: str
    ask: str
    verdict: Verdict
    mistake: str | None
    feedback: str
    share: float  # of the part's points
    rest: float | None  # the student's share of the other parts' points
    dropped: bool
    rubric: tuple[tuple[str, bool], ...] = ()  # each item's text, and whether it was ticked


def answers(script: Script, variants: Iterable[Variant]) -> list[Answer]:
    parts = [(variant, part) for variant in variants for part in variant.parts]
    return [_answer(script, *pair, mark) for pair, mark in zip(parts, script.marks, strict=True)]


def analyse(scripts: Sequence[Script], answered: Iterable[Sequence[Answer]]) -> Analysis:
    """The class's statistics. `answered` has the `answers` of each script."""
    by_part: dict[PartId, list[Answer]] = defaultdict(list)
    by_mistake: dict[str, list[Answer]] = defaultdict(list)
    for own in answered:
        for answer in own:
            by_part[answer.part].append(answer)
            if answer.mistake:
                by_mistake[answer.mistake].append(answer)
    parts = sorted(by_part.values(), key=lambda each: (each[0].part[0], each[0].letter))
    counts = commonest_mistakes(scripts)
    mistakes = tuple(_mistake(name, students, by_mistake[name]) for name, students in counts)
    return Analysis(_scores(scripts), tuple(map(_item, parts)), mistakes)


def commonest_mistakes(scripts: Iterable[Script]) -> list[tuple[str, int]]:
    """Each named mistake with the number of students who made it, the most widespread first."""
    made = ({mark.mistake for mark in script.marks if mark.mistake} for script in scripts)
    students = Counter(name for names in made for name in names)
    return sorted(students.items(), key=lambda each: (-each[1], each[0]))


def _answer(script: Script, variant: Variant, part: Part, mark: Mark) -> Answer:
    dropped = mark.label in script.dropped
    earned, possible = script.score, script.max
    points = mark.points
    if dropped:
        points = dict(zip(script.dropped, script.dropped_points, strict=False)).get(mark.label, 0)
    else:
        earned, possible = earned - points, possible - part.points
    items = part.rubric if isinstance(part, RubricPart) else ()
    # Most texts are the same on every sheet, and so are kept once.
    return Answer(
        part=(variant.slot, intern(part.name)),
        letter=part.letter,
        title=intern(variant.title),
        ask=intern(part.ask),
        verdict=mark.verdict,
        mistake=mark.mistake,
        feedback=mark.feedback,
        share=points / part.points if part.points else mark.verdict == Verdict.CORRECT,
        rest=earned / possible if possible > _NOISE else None,
        dropped=dropped,
        rubric=tuple((item.text, on) for item, (_, on) in zip(items, mark.rubric, strict=False)),
    )


def _scores(scripts: Iterable[Script]) -> Scores | None:
    shares = [script.score / script.max for script in scripts if script.max]
    if not shares:
        return None
    counts = Counter(min(int(share * BANDS + _NOISE), BANDS - 1) for share in shares)
    bands = tuple(counts[band] for band in range(BANDS))
    return Scores(fmean(shares), median(shares), pstdev(shares), min(shares), max(shares), bands)


def _label(answer: Answer) -> str:
    return f"{answer.part[0] + 1}{answer.letter}"


def _item(given: Sequence[Answer]) -> Item:
    return Item(
        label=_label(given[0]),
        title=given[0].title,
        ask=given[0].ask,
        facility=fmean(answer.share for answer in given),
        discrimination=_discrimination(given),
        verdicts=dict(Counter(answer.verdict for answer in given)),
        dropped=all(answer.dropped for answer in given),
        rubric=tuple(map(_missed, zip(*(a.rubric for a in given if a.rubric), strict=True))),
    )


def _missed(ticks: Sequence[tuple[str, bool]]) -> Missed:
    return Missed(ticks[0][0], sum(not is_ticked for _, is_ticked in ticks), len(ticks))


def _discrimination(given: Sequence[Answer]) -> float | None:
    shares = [answer.share for answer in given if answer.rest is not None]
    rests = [answer.rest for answer in given if answer.rest is not None]
    if len(shares) < FEWEST_TO_CORRELATE or any(max(x) - min(x) < _NOISE for x in (shares, rests)):
        return None
    return correlation(shares, rests)


def _mistake(name: str, students: int, cases: Sequence[Answer]) -> Mistake:
    labels = tuple(label for label, _ in Counter(map(_label, cases)).most_common())
    example = next(answer for answer in cases if _label(answer) == labels[0])
    return Mistake(name, students, labels, example.ask, example.feedback)
