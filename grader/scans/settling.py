"""Deciding which readings may be marked without a person.

A misreading seldom lands on the right answer or on a named mistake, so those are trusted. It often
lands close to them, so near misses are not. The key only ever holds a reading back: it never
chooses one.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import assert_never

from grader.marking.marks import RIGHT, Mark
from grader.marking.variant_marks import mark_script
from grader.scans.carried_forward import followed_values, may_hide_follow_through
from grader.scans.misreadings import edits_to_nearest
from grader.scans.records import BoxReading, Flag
from problems.exam.settings import Credits
from problems.sheet import (
    ChoicePart,
    FormulaPart,
    NumberPart,
    Part,
    RubricPart,
    TextPart,
    Variant,
    Verdict,
)

# By verdict: the least confidence, and the fewest edits from an answer that would earn more.
_NEEDS = {
    Verdict.CORRECT: (0.15, 0),
    Verdict.FOLLOW_THROUGH: (0.15, 0),
    Verdict.MISTAKE: (0.3, 2),
    Verdict.WRONG: (0.8, 3),
}
_RIVAL = 0.2  # a named mistake puts a right answer in doubt at this share of its probability
_DECIMAL = re.compile(r"[-+]?\d*\.?\d+")


def reasons_to_check(
    variants: Sequence[Variant],
    readings: Mapping[str, BoxReading],
    typed: Mapping[str, str],
    credits: Credits,
    accepted: Sequence[tuple[str, str]] = (),
) -> dict[str, tuple[Flag, ...]]:
    """The flags of those of a student's readings that a person must check, by label.

    `typed` has the text of every answer that counts, whether scanned, typed or corrected.
    `accepted` has the further answers that the instructor gives points for, with their labels.
    """
    script = _Script(variants, typed, credits, accepted)
    reasons = {
        part.label: reading.flags or tuple(script.flags(variant, part, reading))
        for variant in variants
        for part in variant.parts
        if (reading := readings.get(part.label))
    }
    return {label: flags for label, flags in reasons.items() if flags}


@dataclass(frozen=True)
class _Script:
    variants: Sequence[Variant]
    typed: Mapping[str, str]
    credits: Credits
    accepted: Sequence[tuple[str, str]]

    @cached_property
    def marks(self) -> dict[str, Mark]:
        return self._marks_with({})

    def _marks_with(self, changes: Mapping[str, str]) -> dict[str, Mark]:
        marks = mark_script(self.variants, {**self.typed, **changes}, self.credits)
        return {mark.label: mark for mark in marks}

    def flags(self, variant: Variant, part: Part, reading: BoxReading) -> Iterator[Flag]:
        if not reading.text:
            return
        if reading.crowded:
            yield Flag.WRITING_NEARBY
        match part:
            case ChoicePart():
                if part.several:
                    yield Flag.SEVERAL_CHOICES
                elif len(reading.text) > 1:
                    yield Flag.UNCLEAR_TICK
            case NumberPart():
                if flag := self._number_flag(variant, part, reading):
                    yield flag
            case FormulaPart() | TextPart() | RubricPart():
                yield Flag.NOT_A_NUMBER
            case _:
                assert_never(part)

    def _number_flag(self, variant: Variant, part: NumberPart, reading: BoxReading) -> Flag | None:
        mark = self.marks[part.label]
        if mark.verdict not in _NEEDS:
            return Flag.NEAR_MISS if mark.verdict is Verdict.IMPRECISE else Flag.UNCLEAR
        confidence, edits = _NEEDS[mark.verdict]
        if mark.verdict is Verdict.FOLLOW_THROUGH and mark.points < part.points:
            edits = _NEEDS[Verdict.MISTAKE][1]
        if reading.confidence < confidence:
            return Flag.UNCLEAR
        if mark.verdict is Verdict.WRONG and not _is_decimal(reading.text, part):
            return Flag.UNCLEAR
        if edits:
            # A named mistake is no likelier a misreading of follow-through than of anything else.
            wrong = mark.verdict is Verdict.WRONG
            followed = followed_values(variant, part, self.marks) if wrong else []
            earning = _earning(reading.text, part, followed)
            earning |= {text for label, text in self.accepted if label == part.label}
            is_accepted = (part.label, reading.text) in self.accepted
            if not is_accepted and edits_to_nearest(reading.text, earning) < edits:
                return Flag.NEAR_MISS
        if self._has_rival(part, reading, mark):
            return Flag.UNCLEAR
        if mark.verdict is Verdict.CORRECT:
            return None
        hides = may_hide_follow_through(variant, part, reading, self.marks)
        return Flag.FOLLOW_THROUGH if hides else None

    def _has_rival(self, part: NumberPart, reading: BoxReading, mark: Mark) -> bool:
        """Whether another reading is likely enough, and something that a student would write."""
        right = mark.verdict in RIGHT
        # The rest of the accepted range is written less often, so a slip beside it is a rival too.
        is_usual = abs((mark.value or 0) - part.answer) <= 0.5 / 10**part.places
        for other in reading.others:
            if right and other.probability < _RIVAL * reading.confidence:
                break
            instead = self._marks_with({mark.label: other.text})
            if right and instead[mark.label].verdict is Verdict.MISTAKE:
                return True
            if right and not is_usual and instead[mark.label].points < mark.points:
                return True
            if any(instead[label].points > each.points for label, each in self.marks.items()):
                return True
        return False


def _is_decimal(text: str, part: NumberPart) -> bool:
    """Not a fraction, nor what one gives when its bar is read as a 1, nor without its point."""
    return bool(_DECIMAL.fullmatch(text)) and ("." in text or part.integer)


def _earning(text: str, part: NumberPart, followed: Sequence[float]) -> set[str]:
    """Ways to write the answers that earn credit, with about as many places as the text."""
    paid = [band for band in part.table if band.credit > 0]
    written = len(text.partition(".")[2])
    values = (part.answer, float(part.accept.low), float(part.accept.high), *followed)
    targets = {part.exact} if part.exact else set()
    for value in values:
        for places in {part.places, *range(max(0, written - 1), written + 2)}:
            target = f"{value:.{places}f}"
            exact = places >= part.places or abs(float(target) - value) < 10**-part.places
            if exact or any(float(each.low) <= float(target) <= float(each.high) for each in paid):
                targets |= {target, re.sub(r"^(-?)0\.", r"\1.", target)}
    return targets
