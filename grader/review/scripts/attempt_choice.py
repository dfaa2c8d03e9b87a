"""Which of a student's attempts counts."""

from collections.abc import Sequence

from grader.ledger.collation import Answer, latest
from grader.ledger.timestamps import Clock
from grader.review.scripts.attempts import Attempt


def last_of(several: Sequence[Attempt], clock: Clock) -> tuple[Attempt, Attempt | None]:
    """The latest attempt, and another that might count instead.

    That is one which cannot be shown to be earlier, or a sheet with over twice the answers: a
    short correction may only have named the wrong version.
    """
    counted = latest([_as_answer(*each) for each in enumerate(several)], clock)
    last = several[int(counted.answer.typed)]
    if counted.rival:
        return last, several[int(counted.rival.typed)]
    is_chosen = counted.answer.origin.used or last.paper.asked
    fuller = (each for each in several if len(each.counted) > 2 * len(last.counted))
    return last, None if is_chosen else next(fuller, None)


def _as_answer(index: int, attempt: Attempt) -> Answer:
    """An attempt is as late as its last hand-in that is not carried over in a changed file."""
    versions = {(each.hand_in.arrival, each.work) for each in attempt.work}
    first_runs = {each.work: each.hand_in.run for each in reversed(attempt.work)}
    news = (each for each in attempt.work if (each.hand_in.follows, each.work) not in versions)
    answers = []
    for each in news:
        run, first = each.hand_in.run, first_runs[each.work]
        if each.submission.timestamp:
            answers.append(Answer(str(index), each, first))
        else:
            answers.append(
                Answer(str(index), each, run, first < run and each.hand_in.follows is None)
            )
    return max(answers, key=lambda each: (each.origin.used, each.run))
