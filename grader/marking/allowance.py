"""How much follow-through a script has earned.

Work from a near miss or a named mistake always counts. Any other wrong answer is far off, and
within one problem a slip that large looks like an invention. So a lone far-off answer is followed
through. Of several, one is followed through for every two correct answers in the script.
"""

from collections.abc import Container, Iterator, Sequence
from math import ceil

from grader.marking.follow_through import Basis
from grader.marking.marks import RIGHT, Mark
from problems.sheet import NumberPart, Variant, Verdict

NEAR_SHARE = 0.15  # of the effect
CORRECT_FOR_EACH = 2  # correct answers, which earn follow-through from one far-off answer
FAR_OFF = (
    "This follows from an earlier answer of yours that is far off. Where you work on from several "
    "such answers, one is followed through for every two answers that are correct."
)
SUSPECT = (
    "This follows from an earlier answer of yours, but it is impossible or needs no working, so it "
    "earns nothing unless that was your only slip."
)
_NO_SLIP = (*RIGHT, Verdict.IMPRECISE, Verdict.PENDING)


def near_reach(variant: Variant, part: NumberPart) -> float:
    """How far from the key a near miss can be."""
    if part.effect is not None:
        return NEAR_SHARE * part.effect
    # A version 1 key does not store the effect.
    numbers = (each for each in variant.parts if isinstance(each, NumberPart))
    optimism = next((each.answer for each in numbers if each.quantity == "optimism"), 0)
    on_its_scale = optimism and part.quantity and not part.probability
    return NEAR_SHARE * abs(optimism if on_its_scale else part.answer)


def refusals(
    marks: Sequence[Mark], bases: Sequence[Basis | None], credited: Container[str]
) -> Iterator[str]:
    """For each mark, why its follow-through does not count, or "" if it does or it has none."""
    verdicts = [Verdict.CORRECT if mark.label in credited else mark.verdict for mark in marks]
    correct = verdicts.count(Verdict.CORRECT)
    one_slip = correct > 0 and sum(verdict not in _NO_SLIP for verdict in verdicts) <= 1
    far_off = {label for basis in bases if basis for label in basis.far_off}
    allowed = 1 if len(far_off) == 1 else ceil(correct / CORRECT_FOR_EACH)
    followed: frozenset[str] = frozenset()
    for basis in bases:
        if basis is None:
            yield ""
        elif basis.suspect and not one_slip:
            yield SUSPECT
        elif len(followed | basis.far_off) > allowed:
            yield FAR_OFF
        else:
            followed |= basis.far_off
            yield ""
