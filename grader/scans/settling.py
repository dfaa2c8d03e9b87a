"""Deciding which readings may be marked without a person.

A misreading seldom lands on the right answer or on a named mistake, so those are trusted. It often
lands close to them, so near misses are not. The key only ever holds a reading back: it never
chooses one.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import assert_never

from grader.marking.marks import RIGHT, Mark
from grader.marking.variant_marks import mark_script
from grader.scans.follow_through import followed_values, may_hide_follow_through
from grader.scans.misreadings import decimals, edits_to_nearest, one_edit_away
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

# The least probability of a reading that is settled, by its verdict. No other verdict is settled.
_LEAST_PROBABILITY = {
    Verdict.CORRECT: 0.15,
    Verdict.FOLLOW_THROUGH: 0.15,
    Verdict.MISTAKE: 0.3,
    Verdict.WRONG: 0.5,
}
# The fewest edits from a settled reading to an answer that would earn more.
_EDITS_IF_EXPLAINED, _EDITS_IF_WRONG = 2, 3
_LIKELY_SHARE = 0.2  # of a right reading's probability, at which another reading is a rival


def reasons_to_check(
    variants: Sequence[Variant],
    readings: Mapping[str, BoxReading],
    typed: Mapping[str, str],
    credits: Credits,
    accepted: Sequence[tuple[str, str]] = (),
) -> dict[str, tuple[Flag, ...]]:
    """The flags of each of a student's readings that a person must check, by label.

    `typed` has the text of every answer that counts, whether scanned, typed or corrected.
    `accepted` has the labels and texts of further answers that the instructor gives points for.
    """
    script = _ScannedScript(variants, typed, credits, accepted)
    reasons = {
        part.label: reading.flags or script.flags(variant, part, reading)
        for variant in variants
        for part in variant.parts
        if (reading := readings.get(part.label))
    }
    return {label: flags for label, flags in reasons.items() if flags}


@dataclass(frozen=True)
class _ScannedScript:
    """One student's answers as they were read, to compare each reading with the key."""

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

    def flags(self, variant: Variant, part: Part, reading: BoxReading) -> tuple[Flag, ...]:
        """Why a reading that has no flag from its picture must still be checked."""
        if not reading.text:
            return ()
        nearby = Flag.WRITING_NEARBY if reading.crowded else None
        return tuple(filter(None, (nearby, self._part_flag(variant, part, reading))))

    def _part_flag(self, variant: Variant, part: Part, reading: BoxReading) -> Flag | None:
        match part:
            case ChoicePart():
                if part.several:
                    return Flag.SEVERAL_CHOICES
                return Flag.UNCLEAR_TICK if len(reading.text) > 1 else None
            case NumberPart():
                return self._number_flag(variant, part, reading)
            case FormulaPart() | TextPart() | RubricPart():
                return Flag.NOT_A_NUMBER
            case _:
                assert_never(part)

    def _number_flag(self, variant: Variant, part: NumberPart, reading: BoxReading) -> Flag | None:
        verdict = self.marks[part.label].verdict
        if verdict is Verdict.IMPRECISE:
            return Flag.NEAR_MISS
        if verdict not in _LEAST_PROBABILITY or reading.confidence < _LEAST_PROBABILITY[verdict]:
            return Flag.UNCLEAR
        if verdict is Verdict.WRONG and not _is_decimal(reading.text, part):
            return Flag.UNCLEAR
        if self._is_near_miss(variant, part, reading.text):
            return Flag.NEAR_MISS
        if self._has_rival(part, reading):
            return Flag.UNCLEAR
        if verdict is not Verdict.CORRECT and may_hide_follow_through(
            variant, part, reading, self.marks
        ):
            return Flag.FOLLOW_THROUGH
        return None

    def _is_near_miss(self, variant: Variant, part: NumberPart, text: str) -> bool:
        """Whether the text earns less than full points, and is a few edits from one that earns."""
        mark = self.marks[part.label]
        accepted = {answer for label, answer in self.accepted if label == part.label}
        if mark.verdict is Verdict.CORRECT or mark.points >= part.points or text in accepted:
            return False
        from_key = _earning_texts(text, part, ()) | accepted
        earning = _earning_texts(text, part, followed_values(variant, part, self.marks)) | accepted
        # A misreading seldom lands on a named mistake, or on follow-through that is refused.
        if mark.verdict is not Verdict.WRONG or text in earning:
            return edits_to_nearest(text, from_key) < _EDITS_IF_EXPLAINED
        better = [band for band in part.table if band.credit * part.points > mark.points]
        return edits_to_nearest(text, earning) < _EDITS_IF_WRONG or any(
            band.low <= value <= band.high
            for value in decimals(one_edit_away(text))
            for band in better
        )

    def _has_rival(self, part: NumberPart, reading: BoxReading) -> bool:
        """Whether another reading of the box would change a mark, and may be what was written."""
        mark = self.marks[part.label]
        is_right = mark.verdict in RIGHT
        # Few students write the rest of the accepted range, so a misread slip is likelier there.
        is_usual = abs((mark.value or 0) - part.answer) <= 0.5 / 10**part.places
        is_trusted = is_right and (is_usual or mark.verdict is Verdict.FOLLOW_THROUGH)
        least = _LIKELY_SHARE * reading.confidence if is_trusted else 0
        for other in (each for each in reading.others if each.probability >= least):
            instead = self._marks_with({mark.label: other.text})
            if is_right and instead[mark.label].verdict is Verdict.MISTAKE:
                return True
            if is_right and not is_usual and instead[mark.label].points < mark.points:
                return True
            if any(instead[label].points > each.points for label, each in self.marks.items()):
                return True
        return False


def _is_decimal(text: str, part: NumberPart) -> bool:
    """False for a fraction, and for digits alone, whose point or fraction bar may be misread."""
    return "." in text or (part.integer and "/" not in text)


def _earning_texts(text: str, part: NumberPart, followed: Sequence[float]) -> set[str]:
    """Ways to write the answers that earn credit, with about as many places as the text."""
    paid = [band for band in part.table if band.credit > 0]
    written_places = len(text.partition(".")[2])
    texts = {part.exact} if part.exact else set()
    for value in (part.answer, float(part.accept.low), float(part.accept.high), *followed):
        for places in {part.places, *range(max(0, written_places - 1), written_places + 2)}:
            rounded = f"{value:.{places}f}"
            is_precise = places >= part.places or abs(float(rounded) - value) < 10**-part.places
            if is_precise or any(float(b.low) <= float(rounded) <= float(b.high) for b in paid):
                texts |= {rounded, re.sub(r"^(-?)0\.", r"\1.", rounded)}
    return texts
