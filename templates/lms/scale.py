"""Credits and ranges in the terms that an LMS uses."""

from dataclasses import dataclass
from decimal import Decimal
from operator import mul

from problems.errors import UserError
from problems.exam.settings import Credits
from problems.formula.rounding import trimmed
from problems.sheet import Band, Choice, ChoicePart, Part, RubricPart


@dataclass(frozen=True)
class Scale:
    """An LMS gives a right answer 100%, so a part is worth what a right answer earns."""

    credits: Credits

    def __post_init__(self) -> None:
        if not self.credits.correct:
            raise UserError(
                "This exam gives a correct answer no credit, which no quiz can express. "
                "Raise `correct` under [credits] in the exam file."
            )

    def worth(self, *parts: Part) -> float:
        """The points that right answers to these parts earn. No credit scales a written part."""
        shares = (1 if isinstance(part, RubricPart) else self.credits.correct for part in parts)
        return round(sum(map(mul, shares, (part.points for part in parts))), 9)

    def share(self, credit: float) -> float:
        """A credit as a fraction of a right answer's, which is at most 1."""
        correct = self.credits.correct
        return credit / correct if credit < correct else 1

    def points(self, part: Part, credit: float) -> float:
        return self.worth(part) * self.share(credit)

    def of_choice(self, part: ChoicePart, choice: Choice) -> float:
        """The fraction that a choice earns, which is negative for a wrong tick among several."""
        if part.several:
            return part.weight(choice)
        if choice.right:
            return 1
        return self.share(self.credits.mistake if choice.mistake else self.credits.wrong)


def centre_and_margin(band: Band) -> tuple[Decimal, Decimal]:
    """A band's range, exactly, for a system that takes a value and a tolerance."""
    margin = (band.high - band.low) / 2
    return band.low + margin, margin


def digits(number: float, places: int = 9) -> str:
    """A number as an importer reads it: with no exponent and no trailing zero."""
    return trimmed(number, places)
