"""What a class's marks say about the exam, and about what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import correlation, fmean, median, pstdev

from grader.marks import Mark
from grader.results import Script
from problems.sheet import Part, Record, Sheet, Variant, Verdict

FEWEST_TO_CORRELATE = 10
BANDS = 10

# A part's problem and name, which are the same on every sheet even where its label is not.
PartId = tuple[int, str]


class Scores(Record, frozen=True):
    """Every figure is a share of the full marks."""

    mean: float
    median: float
    sd: float
    low: float
    high: float
    bands: tuple[int, ...]  # students in each tenth; full marks count in the last


class Item(Record, frozen=True):
    """One part, over all the students who were set it."""

    label: str  # as on an unshuffled sheet
    title: str  # its problem's
    ask: str  # as one sheet has it
    students: int
    facility: float  # the mean share of its points that was earned
    discrimination: float | None  # the correlation of that share with the rest of the score
    verdicts: dict[Verdict, int]
    dropped: bool


class Mistake(Record, frozen=True):
    name: str
    students: int
    labels: tuple[str, ...]  # the commonest first
    ask: str  # the first of those, as one student had it
    feedback: str  # what that student was told


class Analysis(Record, frozen=True):
    scores: Scores | None
    items: tuple[Item, ...]
    mistakes: tuple[Mistake, ...]  # the most widespread first


class _Answer(Record, frozen=True):
    student: int
    mark: Mark
    ask: str  # kept only beside a named mistake
    share: float
    rest: float | None  # the student's share of the other parts' points
    dropped: bool


def analyse(sheets: Sequence[Sheet], scripts: Sequence[Script]) -> Analysis:
    answers: dict[PartId, list[_Answer]] = defaultdict(list)
    examples: dict[PartId, tuple[Variant, Part]] = {}
    for student, script in enumerate(scripts):
        parts = [(variant, part) for variant in script.variants(sheets) for part in variant.parts]
        for (variant, part), mark in zip(parts, script.marks, strict=True):
            examples.setdefault((variant.slot, part.name), (variant, part))
            answers[variant.slot, part.name].append(_answer(student, script, part, mark))
    order = sorted(examples, key=lambda part_id: (part_id[0], examples[part_id][1].letter))
    items = [(_item(*examples[part_id], answers[part_id]), answers[part_id]) for part_id in order]
    return Analysis(_scores(scripts), tuple(item for item, _ in items), _mistakes(items))


def _answer(student: int, script: Script, part: Part, mark: Mark) -> _Answer:
    dropped = mark.label in script.dropped
    earned, possible = script.score, script.max
    if not dropped:
        earned, possible = earned - mark.points, possible - part.points
    share = mark.points / part.points if part.points else float(mark.verdict == Verdict.CORRECT)
    rest = earned / possible if possible > 1e-9 else None
    return _Answer(student, mark, part.ask if mark.mistake else "", share, rest, dropped)


def _scores(scripts: Iterable[Script]) -> Scores | None:
    shares = [script.score / script.max for script in scripts if script.max]
    if not shares:
        return None
    counts = Counter(min(int(share * BANDS + 1e-9), BANDS - 1) for share in shares)
    bands = tuple(counts[band] for band in range(BANDS))
    return Scores(fmean(shares), median(shares), pstdev(shares), min(shares), max(shares), bands)


def _item(variant: Variant, part: Part, answers: Sequence[_Answer]) -> Item:
    return Item(
        label=f"{variant.slot + 1}{part.letter}",
        title=variant.title,
        ask=part.ask,
        students=len(answers),
        facility=fmean(answer.share for answer in answers),
        discrimination=_discrimination(answers),
        verdicts=dict(Counter(answer.mark.verdict for answer in answers)),
        dropped=all(answer.dropped for answer in answers),
    )


def _discrimination(answers: Sequence[_Answer]) -> float | None:
    # Rounded, so that float noise in equal shares is not taken for spread.
    pairs = [(round(a.share, 9), round(a.rest, 9)) for a in answers if a.rest is not None]
    shares, rests = [share for share, _ in pairs], [rest for _, rest in pairs]
    if len(pairs) < FEWEST_TO_CORRELATE or len(set(shares)) == 1 or len(set(rests)) == 1:
        return None
    return correlation(shares, rests)


def _mistakes(items: Iterable[tuple[Item, Sequence[_Answer]]]) -> tuple[Mistake, ...]:
    made: dict[str, list[tuple[str, _Answer]]] = defaultdict(list)
    for item, answers in items:
        for answer in answers:
            if answer.mark.mistake:
                made[answer.mark.mistake].append((item.label, answer))
    mistakes = (_mistake(name, cases) for name, cases in made.items())
    return tuple(sorted(mistakes, key=lambda mistake: (-mistake.students, mistake.name)))


def _mistake(name: str, cases: Sequence[tuple[str, _Answer]]) -> Mistake:
    labels = tuple(label for label, _ in Counter(label for label, _ in cases).most_common())
    example = next(answer for label, answer in cases if label == labels[0])
    students = len({answer.student for _, answer in cases})
    return Mistake(name, students, labels, example.ask, example.mark.feedback)
