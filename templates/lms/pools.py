"""An exam as an LMS quiz: pools, from each of which a student gets one question at random."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, count, islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryFile

from grader.answers.variant_codes import variant_code
from problems.sheet import (
    AskedPart,
    Choice,
    ChoicePart,
    NumberPart,
    Record,
    RubricPart,
    Sheet,
    Variant,
)
from templates.job import Job
from templates.lms.right_choices import refuse_no_right_choice
from templates.lms.scale import Scale
from templates.lms.titles import as_typed, one_line

_VARIANTS_PER_BATCH = 200  # rounded up to whole sheets
_MAX_VARIANTS_IN_MEMORY = 5000  # some tens of megabytes

QuizPart = AskedPart | RubricPart


class Question(Record, frozen=True):
    """A question in a pool: one variant of a problem, or one part of that variant."""

    code: str  # "K7QF2M-1", or "K7QF2M-1a", by which `grade` finds the variant in the key
    variant: Variant
    parts: tuple[QuizPart, ...]
    alone: bool  # whether this is a single part, as a written part always is
    pool: int  # the pool's index in `Quiz.pools`
    serial: int  # the question's number in the whole quiz, from 1

    @property
    def title(self) -> str:
        return one_line(self.variant.title)

    @property
    def texts(self) -> list[str]:
        """All the Markdown that a student reads before answering."""
        asks, choices = (part.ask for part in self.parts), (each.text for each in self.choices)
        return [self.variant.stem, *asks, *choices]

    @property
    def choices(self) -> list[Choice]:
        return [c for part in self.parts if isinstance(part, ChoicePart) for c in part.choices]

    @property
    def has_number(self) -> bool:
        return NumberPart in map(type, self.parts)

    @property
    def essay(self) -> RubricPart | None:
        return part if isinstance(part := self.parts[0], RubricPart) else None


class Pool(Record, frozen=True):
    label: str  # "1", or "1a"
    points: float
    example: Question  # the first sheet's

    @property
    def name(self) -> str:
        return f"{self.label}. {self.example.title}"


RenderedPools = Sequence[tuple[Pool, Iterator[str]]]


@dataclass(frozen=True)
class Quiz:
    job: Job
    path: Path  # the file to write
    alone: bool  # whether each part is a question of its own

    @property
    def title(self) -> str:
        return as_typed(self.job.key.exam.title)

    @property
    def code(self) -> str:
        """The first sheet's code, which keeps two exams with one title apart in an LMS."""
        return self.job.key.entries[0].code

    @cached_property
    def overrides(self) -> Path:
        return self.job.folder.templates

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.job.key.exam.credits)

    @cached_property
    def pools(self) -> list[Pool]:
        # Systems sort pools by name, so the numbers have one width.
        width = len(str(len(self.job.key.exam.slots)))
        return [
            Pool(
                f"{each.variant.slot + 1:0{width}}{each.parts[0].letter if each.alone else ''}",
                self.scale.worth(*each.parts),
                each,
            )
            for each in self._questions(self.job.key.sheets[0], count(1))
        ]

    @property
    def points(self) -> float:
        return sum(pool.points for pool in self.pools)

    def questions(self) -> Iterator[Question]:
        """Every question, sheet by sheet."""
        serials = count(1)
        for sheet in self.job.key.sheets:
            yield from self._questions(sheet, serials)
            self.job.advance(1)

    @contextmanager
    def filled(self, write: "Write") -> Iterator[RenderedPools]:
        """Each pool with its questions as text.

        The key is stored by sheet and a quiz is written by pool, so a large class's questions are
        sorted through a temporary file.
        """
        if len(self.job.key.sheets) * len(self.job.key.exam.slots) <= _MAX_VARIANTS_IN_MEMORY:
            by_pool = zip(self.pools, zip(*self._batches(), strict=True), strict=True)
            yield [
                (pool, chain.from_iterable(map(partial(write, self), batches)))
                for pool, batches in by_pool
            ]
            return
        spans = [array("q") for _ in self.pools]  # offset, length, offset, length, …

        def read(numbers: Sequence[int]) -> Iterator[str]:
            for start, length in zip(numbers[::2], numbers[1::2], strict=True):
                spool.seek(start)
                yield spool.read(length).decode()

        with TemporaryFile(dir=self.path.parent) as spool:
            for batch in self._batches():
                for numbers, questions in zip(spans, batch, strict=True):
                    for text in write(self, questions):
                        numbers.extend((spool.tell(), spool.write(text.encode())))
            yield list(zip(self.pools, map(read, spans), strict=True))

    def _batches(self) -> Iterator[list[list[Question]]]:
        """The questions of a few sheets at a time, by pool."""
        questions, pools = self.questions(), len(self.pools)
        sheets = ceil(_VARIANTS_PER_BATCH / len(self.job.key.exam.slots))
        while batch := list(islice(questions, sheets * pools)):
            yield [batch[index::pools] for index in range(pools)]

    def _questions(self, sheet: Sheet, serials: Iterator[int]) -> Iterator[Question]:
        """One sheet's questions, one for each pool in order."""
        pools = count()
        for variant in sorted(sheet.problems, key=lambda each: each.slot):
            asked = variant.asked
            written = [part for part in variant.parts if isinstance(part, RubricPart)]
            if asked and not self.alone:
                code = variant_code(sheet.code, variant.number, asked if written else ())
                refuse_no_right_choice(code, asked)
                yield Question(code, variant, asked, False, next(pools), next(serials))
            separate: list[QuizPart] = [*asked, *written] if self.alone else [*written]
            for part in sorted(separate, key=lambda each: each.letter):
                code = variant_code(sheet.code, variant.number, [part])
                refuse_no_right_choice(code, [part])
                yield Question(code, variant, (part,), True, next(pools), next(serials))


# Renders a batch of one pool's questions in some format.
Write = Callable[[Quiz, Sequence[Question]], Iterable[str]]


def one_by_one(write: Callable[[Quiz, Question], str]) -> Write:
    return lambda quiz, questions: [write(quiz, question) for question in questions]
