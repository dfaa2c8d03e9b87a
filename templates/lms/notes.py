"""Notes for the instructor: one line for each thing in an exam that an LMS cannot do."""

from collections.abc import Collection, Iterator

from problems.sheet import ChoicePart, FormulaPart, NumberPart, Part, TextPart, Verdict
from templates.lms.pools import Quiz
from templates.lms.scale import digits
from templates.wording import listed

_VERDICT_PHRASES = {
    Verdict.IMPRECISE: "a right value rounded too far",
    Verdict.MISTAKE: "a named mistake",
    Verdict.WRONG: "a wrong answer",
    Verdict.BLANK: "a blank",
    Verdict.UNREADABLE: "an unreadable answer",
}


def common_notes(
    quiz: Quiz, system: str, credited: Collection[Verdict] = (), *, shuffles: bool = False
) -> Iterator[str]:
    """Notes for any system. `credited` has the verdicts, besides `correct`, that it can reward."""
    parts = _parts(quiz)
    if quiz.alone and len(parts) > len(quiz.job.key.exam.slots):
        yield (
            f"{system} cannot keep parts together, so each stands alone, with numbers of its own "
            "and no follow-through."
        )
    elif any(isinstance(part, NumberPart) and part.follow for part in parts):
        yield f"{system} gives no follow-through credit for work from a wrong earlier answer."
    if any(isinstance(part, FormulaPart) for part in parts):
        yield f"{system} cannot mark a formula, so each formula part is asked as a choice."
    if any(isinstance(part, TextPart) for part in parts):
        yield f"In {system}, each part that is answered by a word is asked as a choice."
    if any(pool.example.essay for pool in quiz.pools):
        yield "Each written part is an essay question with numbers of its own, marked by a person."
    if quiz.job.key.exam.shuffle and not shuffles:
        yield f"{system} keeps the problems in order, unless you turn on its own shuffling."
    yield from _credit_notes(quiz, system, credited)


def instructions_note(quiz: Quiz) -> Iterator[str]:
    if quiz.job.key.exam.instructions:
        yield "The file has no place for the exam's instructions: paste them into the quiz."


def marks_list(quiz: Quiz) -> str:
    """Each pool's marks, such as "2, 5 and 3, in order", for an LMS where they are set by hand."""
    marks = [digits(pool.points) for pool in quiz.pools]
    return f"{marks[0]} each" if len(set(marks)) == 1 else f"{listed(marks)}, in order"


def has_ticks(quiz: Quiz) -> bool:
    """Whether any part asks for all the choices that apply."""
    return any(isinstance(part, ChoicePart) and part.several for part in _parts(quiz))


def _credit_notes(quiz: Quiz, system: str, credited: Collection[Verdict]) -> Iterator[str]:
    credits = quiz.scale.credits
    rounded = any(isinstance(part, NumberPart) and not part.integer for part in _parts(quiz))
    for verdict, answer in _VERDICT_PHRASES.items():
        credit = credits.of(verdict)
        if not credit or (verdict is Verdict.IMPRECISE and not rounded):
            continue
        if verdict not in credited:
            yield f"{system} gives nothing for {answer}, where the exam gives {credit:.0%}."
        elif credit > credits.correct:
            yield f"{system} gives no more for {answer} than for a correct one."
        elif verdict in (Verdict.MISTAKE, Verdict.WRONG) and has_ticks(quiz):
            yield f"{system} gives nothing for {answer} where several choices can be ticked."
    bands = (b for part in _parts(quiz) if isinstance(part, NumberPart) for b in part.mistakes)
    if Verdict.MISTAKE not in credited and any(band.credit > credits.mistake for band in bands):
        yield f"{system} gives nothing for a named mistake that has a credit of its own."
    if credits.correct < 1:
        yield f"A correct answer earns {credits.correct:.0%} here, so the quiz's total is as much."


def _parts(quiz: Quiz) -> list[Part]:
    return list(quiz.job.key.sheets[0].parts())
