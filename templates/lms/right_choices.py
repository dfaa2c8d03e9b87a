"""Refusing to export a choice part that a rekey has left without exactly one right choice."""

from collections.abc import Iterable

from problems.errors import UserError
from problems.sheet import ChoicePart, Part

_ADVICE = (
    "For a quiz that students have sat, give its download to `riskdrill grade`. For a new quiz, "
    "generate another exam from the mended file."
)


def refuse_no_right_choice(code: str, parts: Iterable[Part]) -> None:
    """Whoever drew the question `code` would lose the part's points."""
    for part in parts:
        if isinstance(part, ChoicePart) and not part.answer:
            raise UserError(
                f"Since the key was mended, no choice is right in part {part.letter} of variant "
                f"{code}. {_ADVICE}"
            )


def refuse_two_right_choices(code: str, part: Part, system: str) -> None:
    """Refuse a "choose one" part with two right choices, which this system cannot mark."""
    if isinstance(part, ChoicePart) and not part.several and len(part.answer) > 1:
        raise UserError(
            f"Since the key was mended, more than one choice is right in variant {code}, and "
            f"{system} takes only one. {_ADVICE}"
        )
