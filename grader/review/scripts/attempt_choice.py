"""Which of a student's attempts counts."""

from collections.abc import Mapping, Sequence

from grader.ledger.collation import Answer, latest
from grader.ledger.timestamps import Clock
from grader.review.scripts.attempts import Attempt
from grader.review.scripts.marker import MarkedPaper


def choose_attempt(
    marked: Mapping[Attempt, MarkedPaper], rule: str, clock: Clock
) -> tuple[Attempt, Attempt | None]:
    """The attempt that counts, and a rival that might count instead.

    `rule` chooses among attempts at a quiz, and a make-up replaces the student's earlier sheet.
    Of the attempts that remain, the latest counts.
    """
    if len(marked) == 1:
        return next(iter(marked)), None
    quizzes = [each for each in marked if each.paper.asked]
    if len(quizzes) > 1 and rule == "best":
        quizzes = [max(reversed(quizzes), key=lambda each: marked[each].score)]
    while len(quizzes) > 1 and rule == "first":
        quizzes.remove(_latest(quizzes, clock)[0])
    on_sheets = [each for each in marked if not each.paper.asked]
    on_sheets.sort(key=lambda each: each.paper.sheet or 0)
    last_sheets = {each.paper.owner: each for each in on_sheets}.values()
    return _latest([*last_sheets, *quizzes], clock)


def _latest(several: Sequence[Attempt], clock: Clock) -> tuple[Attempt, Attempt | None]:
    """The latest attempt, and a rival.

    A rival is an attempt that cannot be shown to be earlier, or a sheet with over twice the
    answers: a short correction may only have named the wrong version.
    """
    counted = latest([_as_answer(*each) for each in enumerate(several)], clock)
    last = several[int(counted.answer.typed)]
    if counted.rival:
        return last, several[int(counted.rival.typed)]
    is_chosen = counted.answer.origin.used or last.paper.asked
    fuller = (each for each in several if len(each.counted) > 2 * len(last.counted))
    return last, None if is_chosen else next(fuller, None)


def _as_answer(index: int, attempt: Attempt) -> Answer:
    """The attempt as an answer whose text is its index, so that `latest` can order it.

    An attempt is as late as its last hand-in that is not merely carried over in a changed file.
    """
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
