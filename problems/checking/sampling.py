"""Drawing a problem many times, and counting what comes out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import assert_never

from problems.checking.estimates import estimate_answers, estimate_variants
from problems.checking.report import Count, FaultError, Findings, Rejection
from problems.checking.trial_draws import attempt, corners, without_repeats
from problems.drawing import MAX_DRAWS
from problems.errors import UserError
from problems.file.definitions import Scope
from problems.file.draw_space import SEEDS, Row
from problems.file.location import LocatedError
from problems.formula.rounding import fixed
from problems.problem import Problem
from problems.seeded_random import Stream
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, TextPart, Variant

MAX_LISTED = 5000  # draws, up to which every one is built and the counts are exact
_SAMPLE = 200  # variants behind an estimate
_MOST_VALUES = 1000  # of one axis, up to which each is tried
_SMALL_CLASS = 30


class VariantSample:
    def __init__(self, problem: Problem, stream: Stream, wanted: int) -> None:
        self._problem, self._stream, self._wanted = problem, stream, wanted
        self._exact = problem.listable.size <= max(MAX_LISTED, wanted)
        self._draws = self._built = 0
        self._rejected: Counter[str] = Counter()
        self._rejection_at: dict[tuple[str, ...], LocatedError] = {}  # by TOML keys
        self._answers: dict[str, tuple[str, ...]] = {}  # by the variant's numbers
        self._repeats: Counter[tuple[str, ...]] = Counter()  # of each variant
        self._questions: dict[object, Variant] = {}
        self._mistakes: defaultdict[str, set[str | None]] = defaultdict(set)  # seen, by part
        self._verified: dict[str, bool] = {}

    def variants(self) -> Iterator[tuple[Scope, Variant]]:
        """The variants that are counted, and then those at the edges, which would bias counts."""
        for rows, counted in ((self._counted_draws(), True), (self._edge_draws(), False)):
            for row in rows:
                values = self._problem.scope(row)
                outcome = attempt(self._problem, values, self._stream)
                if counted:
                    self._count(outcome)
                if isinstance(outcome, Variant):
                    self._note(outcome)
                    yield values, outcome

    def _counted_draws(self) -> Iterable[Row]:
        space, stream = self._problem.space, self._stream
        if self._exact:
            return (space.draw(stream) | row for row in stream.shuffled(self._problem.listable))
        draws = (space.draw(stream) for _ in range(max(MAX_DRAWS, 20 * self._wanted)))
        return takewhile(lambda _: self._built < max(_SAMPLE, self._wanted), draws)

    def _edge_draws(self) -> Iterator[Row]:
        """The corners, each value of each axis, and then more if the space is small."""
        space = self._problem.space
        rows = without_repeats(space, self._stream)
        each = islice(rows, min(max(map(len, space.axes), default=0), _MOST_VALUES))
        more = takewhile(lambda _: self._built < self._wanted, islice(rows, MAX_DRAWS))
        return chain(corners(space), each, more)

    def _count(self, outcome: Variant | LocatedError) -> None:
        self._draws += 1
        if isinstance(outcome, LocatedError):
            self._rejected[str(outcome)] += 1
            self._rejection_at[outcome.keys] = outcome
        else:
            self._repeats[(outcome.numbers,)] += 1
            self._answers[outcome.numbers] = tuple(map(_answer, outcome.parts))

    def _note(self, variant: Variant) -> None:
        self._built += 1
        for part in variant.parts:
            self._mistakes[part.name] |= _mistake_names(part)
            if not isinstance(part, RubricPart):  # it has no key to verify
                self._verified[part.name] = isinstance(part, NumberPart) and bool(part.quantity)
        question = (variant.stem, *(part.ask for part in variant.parts), variant.figures)
        same_text = self._questions.setdefault(question, variant)
        for part, other in zip(variant.parts, same_text.parts, strict=True):
            if isinstance(part, NumberPart) and isinstance(other, NumberPart):
                self._compare(part, other, variant, same_text)

    def _compare(
        self, part: NumberPart, other: NumberPart, variant: Variant, same_text: Variant
    ) -> None:
        if not other.accept.low <= part.answer <= other.accept.high:
            reason = (
                f"the question reads the same when {same_text.numbers}, but the answer is then "
                f"{_answer(other)}. Show every value that the answer needs."
            )
            raise FaultError(self._problem.location.at("parts", part.name).error(reason), variant)

    def findings(self, rendered: int, swept: int, other_notes: list[str]) -> Findings:
        variants, answers = self._counts()
        notes = [*other_notes, *self._unseen_mistakes()]
        if variants.count < _SMALL_CLASS:
            notes.append(f"In a class of more than {variants.count}, students will share variants.")
        return Findings(
            drawn=self._built,
            rendered=rendered,
            swept=swept,
            variants=variants,
            answers=answers,
            rejected=tuple(
                Rejection(reason, count / self._draws)
                for reason, count in self._rejected.most_common()
            ),
            verified=tuple(name for name, verified in self._verified.items() if verified),
            unverified=tuple(name for name, verified in self._verified.items() if not verified),
            notes=tuple(notes),
        )

    def _counts(self) -> tuple[Count, Count]:
        sharing = Counter(self._answers.values())
        if self._exact:
            return Count(len(self._answers), "exact"), Count(len(sharing), "exact")
        if self._problem.space.seeded:  # it cannot be counted, so go by how often variants repeat
            variants = estimate_answers(SEEDS, self._repeats)
        else:
            accepted = 1 - self._rejected.total() / self._draws
            variants = estimate_variants(self._problem, accepted, sharing)
        return variants, estimate_answers(variants.count, sharing)

    def _unseen_mistakes(self) -> Iterator[str]:
        """Notes on mistakes that no variant has. One that always overlaps the key is a fault."""
        for formula in self._problem.definitions.everything:
            match formula.location.keys:
                case ("parts", part, "mistakes", name, "answer") if (
                    name not in self._mistakes[part]
                ):
                    if reason := self._rejection_at.get(formula.location.keys):
                        raise UserError(f"{reason} That is so whenever it applies: mend it.")
                    yield f"{formula.location.label()}: it applied to no variant drawn."


def _answer(part: Part) -> str:
    match part:
        case NumberPart():
            return fixed(part.answer, part.places)
        case ChoicePart():
            return "; ".join(sorted(choice.text for choice in part.choices if choice.right))
        case FormulaPart() | TextPart():
            return part.answer
        case RubricPart():
            return ""
        case _:
            assert_never(part)


def _mistake_names(part: Part) -> set[str | None]:
    match part:
        case NumberPart() | FormulaPart():
            return {each.mistake for each in part.mistakes}
        case ChoicePart():
            return {each.mistake for each in part.choices}
        case TextPart():
            return {each.mistake for each in part.wrong}
        case RubricPart():
            return set()
        case _:
            assert_never(part)
