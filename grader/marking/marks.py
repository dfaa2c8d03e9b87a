"""What one answer earned."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from problems.sheet import Record, Verdict

if TYPE_CHECKING:  # it loads the answer reader, which practice needs only after its first question
    from grader.marking.follow_through import Basis, Carried

RIGHT = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)


class Mark(Record, frozen=True):
    label: str
    typed: str
    verdict: Verdict
    points: float
    value: float | None = None  # the number that the text was read as
    read_as: str = ""  # plain text: "100 − 10/√π = 94.3581", or "A, C"
    mistake: str | None = None
    feedback: str = ""  # Markdown from the problem, never holding anything that a student typed
    reason: str = ""  # plain text: why it was unreadable, or what the instructor decided
    written: str | None = None  # the student's own text, where a `read` decision replaced it
    # Of a marked written part: each rubric item's points, and whether it is ticked.
    rubric: tuple[tuple[float, bool], ...] = ()
    comments: tuple[str, ...] = ()  # plain text, from the markers to the student
    decided: bool = False  # a person set its points, by a decision or on paper

    @property
    def is_empty(self) -> bool:
        """Whether there is no answer, and nobody has decided anything about the part."""
        return self.verdict is Verdict.BLANK and not self.decided and self.written is None


class Marked(NamedTuple):
    """A mark, with what follow-through needs to know of it."""

    mark: Mark
    carried: "Carried | None" = None  # what later parts may work from
    basis: "Basis | None" = None  # where it earned follow-through


def followed(mark: Mark, points: float) -> Mark:
    """The same answer, credited as follow-through. A named mistake keeps its name and feedback."""
    feedback = mark.feedback if mark.mistake else ""
    return replace(mark, verdict=Verdict.FOLLOW_THROUGH, points=points, feedback=feedback)


def rests_on(mark: Mark, basis: "Basis | None", *, near: bool = False) -> frozenset[str]:
    """The far-off answers that work from this one would rest on."""
    if near or mark.mistake:
        return frozenset()
    if basis is not None:
        return basis.far_off
    return frozenset([mark.label] if mark.verdict is Verdict.WRONG else [])
