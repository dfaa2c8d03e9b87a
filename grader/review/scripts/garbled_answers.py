"""Answers that a spreadsheet, a comma or a skipped cell changed on their way here."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, permutations
from typing import assert_never

from grader.answers.submission import Submission
from grader.marking.marks import Mark
from grader.typed import FormulaError, read_number
from grader.typed.dates import DATE, MONTHS
from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, RubricPart, TextPart

_DAY_ZERO = date(1899, 12, 30)  # a date is stored as the days since then
_BEFORE_COMMA = re.compile(r".*(?<![.\d])\d+")
_AFTER_COMMA = re.compile(r"\d+(?![.\d/]).{0,20}")
_RIGHT, _FORESEEN = 2, 1  # the fit of the right answer, and of a named mistake or a near miss
_SHIFTED = (
    "A comma seems to have split a cell and shifted the rest of the row, so the answers from here "
    "on are not marked. Write it with a point or in quotes, and grade the file again."
)


def spreadsheet_damage(part: Part, typed: str) -> str:
    """How a spreadsheet may have changed an answer that is not right, if there is a sign of it."""
    found = _change(part, typed) if isinstance(part, NumberPart) and len(typed) < 40 else None
    if found is None:
        return ""
    how, was = found
    return f"A spreadsheet seems to have {how}." + (f" It would be right as {was}." if was else "")


def _change(part: NumberPart, typed: str) -> tuple[str, str] | None:
    """What the spreadsheet did, and the right answer that it may have started from, if any."""
    if DATE.fullmatch(typed):
        months = [n for n, names in enumerate(MONTHS, 1) if re.search(names, typed.lower())]
        numbers = [*months, *(int(digits) % 100 for digits in re.findall(r"\d+", typed)[:3])]
        return "turned it into a date", _right(part, _sources(numbers))
    if not re.fullmatch(r"-?[0-9]{4,9}", typed):
        return None
    if was := _right(part, [f"{typed[:-3]}.{typed[-3:]}"]):
        return "taken its decimal mark for a thousands mark", was
    if len(typed) == 5:
        day = _DAY_ZERO + timedelta(int(typed))
        if was := _right(part, _sources([day.month, day.day, day.year % 100])):
            return "turned it into a date, shown as a number", was
    return None


def _sources(numbers: list[int]) -> list[str]:
    """The texts that could have become this date: 7/27 or, in some languages, 3.5 and 3.05."""
    pairs = list(permutations(numbers, 2))
    return [form.format(*pair) for form in ("{}/{}", "{}.{}", "{}.{:02}") for pair in pairs]


def _right(part: NumberPart, texts: list[str]) -> str:
    """The first of the texts that is the right answer, if any is."""
    return next((text for text in texts if _fit(part, text) == _RIGHT), "")


@lru_cache(maxsize=256)
def _values(text: str) -> tuple[Decimal, ...]:
    """The text's readings, as decimals: they compare with a band's ends faster than fractions."""
    try:
        fractions = [reading.value for reading in read_number(text)]
    except FormulaError:
        return ()
    return tuple(Decimal(value.numerator) / value.denominator for value in fractions)


def shifted(submission: Submission, parts: dict[str, Part]) -> dict[str, str]:
    """The fault of each answer that an unquoted `94,358` may have pushed along its row, by label.

    Blanks at the row's end can hide the extra cell, so its length proves nothing either way. The
    row is shifted if the key recognises more of it with two cells joined again; or, where it is
    too long, no less.
    """
    if submission.spill is None:
        return {}
    labels = list(submission.answers)
    cells = [*submission.answers.values(), submission.spill]
    row = [parts.get(label) for label in labels]
    splits = [i for i, part in enumerate(row) if _could_be_one(part, cells[i], cells[i + 1])]
    if not splits and not (submission.overlong and submission.spill):
        return {}
    gains = list(_gains(row, cells, splits or [-1, *range(len(labels))]))
    # One later cell that fits better may be chance, unless the joined cells fit as well.
    if not any(gain >= (0 if submission.overlong else 1 if fits else 2) for _, fits, gain in gains):
        return {}
    first = max(0, min(split for split, _, gain in gains if gain >= 0))
    return dict.fromkeys(labels[first:], _SHIFTED)


def out_of_step(marks: Sequence[Mark], parts: Sequence[Part]) -> str:
    """The evidence, if two wrong answers fit the parts beside them, as after a skipped cell."""
    for index, (first, second) in enumerate(pairwise(marks)):
        if first.points or second.points or first.value is None or second.value is None:
            continue
        for start, side in ((index + 1, "after"), (index - 1, "before")):
            beside = parts[start : start + 2] if start >= 0 else ()
            if len(beside) == 2 and all(map(_accepts, beside, (first.value, second.value))):
                return (
                    f"The answers to {first.label} and {second.label} earn nothing, but each is "
                    f"right for the part {side} it. If they are misplaced, correct the file."
                )
    return ""


def _accepts(part: Part, value: float) -> bool:
    accept = part.accept if isinstance(part, NumberPart) else None
    return accept is not None and float(accept.low) <= value <= float(accept.high)


def _could_be_one(part: Part | None, left: str, right: str) -> bool:
    """Whether two cells could be one answer, split at its comma."""
    if isinstance(part, ChoicePart):
        return part.several and len(left) == len(right) == 1
    return right[:1].isdigit() and all(
        (_BEFORE_COMMA.fullmatch(left[-40:]), _AFTER_COMMA.fullmatch(right))
    )


def _gains(
    row: Sequence[Part | None], cells: list[str], splits: list[int]
) -> Iterator[tuple[int, int, int]]:
    """Each split, the fit of its cells once joined, and what undoing it adds to the row's fit.

    -1 is a split before all the answers, such as in a name.
    """
    stay = [_fit(part, cell) for part, cell in zip(row, cells, strict=False)]
    move = [_fit(part, cell) for part, cell in zip(row, cells[1:], strict=True)]
    for split in splits:
        joined = _fit(row[split], f"{cells[split]},{cells[split + 1]}") if split >= 0 else 0
        yield split, joined, joined + sum(move[split + 1 :]) - sum(stay[max(split, 0) :])


def _fit(part: Part | None, text: str) -> int:
    """How well the key recognises the text: `_RIGHT`, `_FORESEEN` or 0."""
    match part:
        case ChoicePart():
            return _RIGHT * (text.replace(",", "").upper() == part.answer)
        case NumberPart():
            values = _values(text) if text else ()
            bands = (band for band in part.table if any(band.low <= v <= band.high for v in values))
            return max((_RIGHT if band is part.accept else _FORESEEN for band in bands), default=0)
        case FormulaPart() | TextPart() | RubricPart() | None:
            return 0
        case _:
            assert_never(part)
