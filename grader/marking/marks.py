"""What one answer earned."""

from problems.sheet import Record, Verdict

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
