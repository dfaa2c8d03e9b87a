"""Marking a word or a short phrase against its accepted spellings."""

from difflib import get_close_matches

from grader.marking.marks import Mark
from grader.typed import FormulaError
from problems.exam.settings import Credits
from problems.parts.text import spelling
from problems.sheet import TextPart, Verdict, WrongText

MAX_LENGTH = 500
_ALIKE = 0.75  # difflib's ratio, which one slip in a word of four letters still reaches


def mark_text(part: TextPart, typed: str, credits: Credits) -> Mark:
    """The text's mark. A near miss is unreadable, so that a person decides."""
    if len(typed) > MAX_LENGTH:
        raise FormulaError(f"it is longer than the limit of {MAX_LENGTH} characters")
    given, accepted = spelling(typed), [*map(spelling, part.accepted)]
    if given in accepted:
        return Mark(part.label, typed, Verdict.CORRECT, credits.correct * part.points)
    wrong = next((each for each in part.wrong if spelling(each.text) == given), None)
    if wrong is None and _is_near(typed, accepted):
        raise FormulaError("it is not a listed spelling: give the answer alone, and check it")
    wrong = wrong or WrongText(typed)
    verdict = Verdict.MISTAKE if wrong.mistake else Verdict.WRONG
    points = part.points * (credits.of(verdict) if wrong.credit is None else wrong.credit)
    return Mark(part.label, typed, verdict, points, mistake=wrong.mistake, feedback=wrong.feedback)


def _is_near(typed: str, accepted: list[str]) -> bool:
    """Whether the text is a slip away from an accepted spelling, or has one among other words."""
    given, words = spelling(typed), [spelling(word.strip(",;:()")) for word in typed.split()]
    within = any(each in words or (len(each) > 3 and each in given) for each in accepted)
    return within or bool(get_close_matches(given, accepted, cutoff=_ALIKE))
